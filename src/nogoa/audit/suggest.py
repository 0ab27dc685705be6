"""`nogoa.suggest`. It is here because suggestions heed the audit, which their own package may not import."""

from typing import Any

import numpy as np
import pandas as pd

from nogoa.atomic import StrPath
from nogoa.audit.api import run_audit
from nogoa.audit.request import ReleaseFiles, Request
from nogoa.knowledge import load_knowledge
from nogoa.missing.suggesting import Suggester
from nogoa.missing.variants import SUGGESTION_KEYS
from nogoa.releases.ontology import Ontology
from nogoa.settings import Settings, checked_gene_key, defaults, from_arguments


def suggest(
    annotations: StrPath | pd.DataFrame,
    ontology: StrPath | Ontology,
    *,
    to_confirm: bool = False,
    knowledge: StrPath | None = None,
    gene_key: str = "id",
    **settings: Any,
) -> pd.DataFrame:
    """Suggest informative annotations that curators are likely to add, best first. One release is enough.

    Args:
        annotations: An annotation file, or a data frame from `read_annotations`.
        ontology: The OBO file of the same date.
        to_confirm: Give the annotations that the file has only as IEA, in place of those that it lacks.
        knowledge: A folder of GO's knowledge files. Without it, taxon constraints are not applied.
        gene_key: What identifies a gene: "id" or "symbol".
        settings: Any of exclude_evidence, seed and the audit's suspect_share, and of these keys under
            `missing` in config.yaml: suggest_with, list_length, min_genes, rank, rank_candidates,
            held_out_share, clusters, topics, plsa_passes and plsa_tolerance.

    Returns:
        The table of suggestions.tsv, or of to_confirm.tsv, with the columns that docs/missing.md lists.

    Example:
        >>> table = suggest("yeast.gaf.gz", "go.obo", knowledge="go-knowledge")  # doctest: +SKIP
        >>> table[["symbol", "term_name", "reason", "supporting_genes"]].head(30)  # doctest: +SKIP
    """
    chosen, gene_key = from_arguments(settings, SUGGESTION_KEYS), checked_gene_key(gene_key)
    request = Request(
        ReleaseFiles(annotations, ontology), knowledge=load_knowledge(knowledge), gene_key=gene_key
    )
    return audited_suggester(request, chosen)[0].suggestions(electronic=to_confirm)


def audited_suggester(request: Request, settings: Settings) -> tuple[Suggester, int]:
    """The suggester of `request.newest`, and the number of suspect annotations that it keeps clear of.

    Rows that a curator judged wrong are distrusted too. Of `settings`, it needs the `SUGGESTION_KEYS`.
    """
    audit = run_audit(
        request, defaults().changed(settings.as_config("exclude_evidence", "audit.suspect_share"))
    )
    rows, suspects = audit.inventory.rows, audit.review.index[audit.review["suspect"]]
    distrusted = np.array(audit.decisions.rows == "wrong")
    distrusted[rows["row"][rows["annotation"].isin(suspects)]] = True
    return Suggester(audit.release, request.gene_key, settings, distrusted, request.knowledge), len(suspects)
