"""Mines the rules of one or several releases, and lists what breaks them."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from nogoa.associations.blame import blame
from nogoa.associations.exceptions import rule_table
from nogoa.associations.genes import Genome, gene_records, read_genome
from nogoa.associations.knowledge import breaches
from nogoa.associations.lists import exception_lists, flagged_annotations, forbidden
from nogoa.associations.summaries import coverage_table, strength_table, taxon_table
from nogoa.associations.thresholds import KINDS, Thresholds
from nogoa.atomic import StrPath
from nogoa.frames import stack
from nogoa.knowledge import Knowledge, load_knowledge
from nogoa.releases.release import read_release
from nogoa.settings import GIVEN_FILES, Settings, checked_gene_key, defaults, from_arguments, validated
from nogoa.values import choice
from nogoa.vocabulary import go_id

log = logging.getLogger(__name__)


def mine_rules(
    annotations: StrPath | pd.DataFrame,
    ontology: StrPath,
    *,
    table: str = "rules",
    gene_key: str = "id",
    **settings: Any,
) -> pd.DataFrame:
    """Find the strong association rules among one species' terms, and the genes that break them.

    Args:
        annotations: An annotation file, or a data frame from `read_annotations`.
        ontology: The OBO file of the same date.
        table: What to return. "rules" has the negative and then the positive rules, as in negative_rules.tsv.
            "exceptions" has a row for each gene and each rule that it breaks, and "flagged" one for each
            annotation behind an exception.
        gene_key: What identifies a gene: "id" or "symbol".
        settings: Any of exclude_evidence, branches and knowledge, and of the keys under `associations` in config.yaml
            but pool.

    Example:
        >>> mine_rules("yeast.gaf.gz", "go.obo", max_items=2).query("exceptions > 0")  # doctest: +SKIP
    """
    table = validated("table", choice(["rules", "exceptions", "flagged"]), table)
    own = [f"associations.{key}" for key in defaults().associations.as_config() if key != "pool"]
    chosen, gene_key = (
        from_arguments(settings, ["exclude_evidence", "branches", "knowledge", *own]),
        checked_gene_key(gene_key),
    )
    release = read_release(annotations, ontology)
    species = Path(release.source).name.partition(".")[0]
    genome = read_genome(release, species, gene_key, chosen.exclude_evidence, chosen.branches)
    mined = MinedRules([genome], chosen)
    if table == "flagged":
        return mined.flagged().drop(columns="species")
    return (
        stack(map(mined.rules, KINDS))
        if table == "rules"
        else stack(mined.exceptions()).drop(columns="species")
    )


class MinedRules:
    """The rules of these genomes taken together, with the breaches of the rules that the settings give."""

    def __init__(self, genomes: Sequence[Genome], settings: Settings):
        tables = settings.associations.as_config(*GIVEN_FILES)
        knowledge = load_knowledge(settings.knowledge, **tables)
        lineages = knowledge.lineages(genome.taxon for genome in genomes)
        self._genes = gene_records(genomes, lineages)
        self._thresholds = Thresholds.of(settings.associations).scaled(len(self._genes.genes))
        log.debug("%d records, %d items, %s", *self._genes.records.matrix.shape, self._thresholds)
        self._blamed = [blame(self._genes, kind, self._thresholds) for kind in KINDS]
        self._breaches = _all_breaches(genomes, knowledge)
        self._taxa_checked = bool(knowledge.constraints and lineages)

    def rules(self, kind: str) -> pd.DataFrame:
        return rule_table(self._blamed[KINDS.index(kind)].broken.rules, self._genes.records.items)

    def exceptions(self) -> Iterator[pd.DataFrame]:
        """In blocks, since there may be millions."""
        return exception_lists(self._genes, self._breaches, self._blamed)

    def flagged(self) -> pd.DataFrame:
        table = flagged_annotations(self._genes, self._breaches, self._blamed)
        return table.assign(term=table["term"].map(go_id).astype(str))

    def by_strength(self) -> pd.DataFrame:
        return stack(strength_table(one.broken.rules) for one in self._blamed)

    def settled_by_taxon(self) -> pd.DataFrame:
        return taxon_table(self._blamed[0], forbidden(self._genes, self._breaches), self._taxa_checked)

    def coverage(self) -> pd.DataFrame:
        table = coverage_table(self._blamed, len(self._genes.genes), self._breaches)
        return table.assign(leverage_count=round(self._thresholds.negative_leverage or 0))


def _all_breaches(genomes: Sequence[Genome], knowledge: Knowledge) -> pd.DataFrame:
    parts, first = [], 0
    for genome in genomes:
        part = breaches(genome, knowledge)
        parts.append(part.assign(annotation=part["annotation"] + first))
        first += len(genome.annotations)
    return stack(parts)
