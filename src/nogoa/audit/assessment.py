"""Scores and explains every direct annotation of one release."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nogoa.audit.precedents import Precedents
from nogoa.audit.reasons import closest_genes, reasons
from nogoa.audit.texts import joined
from nogoa.releases.provenance import provenance
from nogoa.releases.release import Release
from nogoa.study.backtest import RankedList
from nogoa.study.learned.episode import Episode, PastEpisode, combine, hashed
from nogoa.study.learned.history import History
from nogoa.study.learned.ranker import Ranking, rank
from nogoa.vocabulary import BRANCHES, go_id

CUT_PRECISION = 0.5
# A shorter list can be half right by luck.
_CUT_MIN_LENGTH = 10


@dataclass(frozen=True)
class Assessment:
    """`rows` has each GAF row's `line`, its provenance, and its `annotation`, a position in `annotations`."""

    annotations: pd.DataFrame
    rows: pd.DataFrame
    ranking: Ranking

    @property
    def cuts(self) -> dict[str, float | None]:
        """The lowest probability down to which half were withdrawn in validation, for each set that may be removed."""
        validated = self.ranking.validated
        cuts = {}
        for name, table in {"all": validated, "unprotected": validated[~validated["experimental"]]}.items():
            ranked = RankedList(-table["probability"].to_numpy(), table["withdrawn"].to_numpy())
            cut = ranked.widest_cut(CUT_PRECISION, _CUT_MIN_LENGTH)
            cuts[name] = None if cut is None else -cut
        return cuts


def assess(
    release: Release,
    episode: Episode,
    gene_key: str,
    pairs: Iterable[PastEpisode],
    previous: Release | None,
    settings: Mapping[str, Any],
    threads: int = 1,
    broken_rules: pd.DataFrame | None = None,
) -> Assessment:
    """`pairs` are the history, oldest first, and `previous` is the release before this one."""
    precedents = Precedents()
    history = History(precedents.watch(pairs), settings)
    nogoa = history.nogoa(episode)
    ranking = rank(episode, nogoa, history, settings["seed"])

    positions, annotation = (episode.rows[name].to_numpy() for name in ("position", "annotation"))
    origins = provenance(release.rows).iloc[positions].reset_index(drop=True)
    table = _identify(release, episode, gene_key, threads)
    for name, column in {
        "evidence": "code",
        "reference": "reference",
        "source": "source",
        "assigned_by": "assigned_by",
    }.items():
        table[name] = joined(annotation, origins[column], len(table), "|")
    table["score"], table["nogoa"] = episode.direct(ranking.scores), episode.direct(nogoa)
    table["probability"] = 1 - table["score"] if ranking.learned else np.nan
    table["reason"] = reasons(episode, origins, table.pop("agreement"), precedents, broken_rules)
    table["experimental"] = episode.experimental
    table["new"] = ""
    if previous:
        known = _known_keys(previous, release, gene_key, settings["exclude_evidence"])
        table["new"] = np.where(episode.annotations["key"].isin(known), "no", "yes")
    rows = origins.assign(annotation=annotation, line=release.rows["line"].to_numpy()[positions])
    return Assessment(table, rows, ranking)


def _identify(release: Release, episode: Episode, gene_key: str, threads: int) -> pd.DataFrame:
    parts = []
    for branch in episode.branches:
        symbols, genes = release.symbols(gene_key, branch.genes), branch.cell_genes[branch.direct_cells]
        names = {"gene": pd.array(branch.genes, str)[genes], "symbol": pd.array(symbols, str)[genes]}
        parts.append(closest_genes(branch, symbols, threads).assign(**names))
    terms, term_of = np.unique(episode.annotations["term"], return_inverse=True)
    return pd.concat(parts, ignore_index=True).assign(
        term=pd.array(list(map(go_id, terms)), str)[term_of],
        term_name=pd.array(release.ontology.names_of(terms), str)[term_of],
        branch=pd.array(BRANCHES, str)[episode.annotations["branch"].to_numpy()],
    )


def _known_keys(
    previous: Release, release: Release, gene_key: str, exclude_evidence: Collection[str]
) -> np.ndarray:
    """The previous release's annotations, on today's terms, so that a merged term is not new."""
    genes, gene_of_row = previous.genes(gene_key)
    usable = previous.usable_rows(exclude_evidence)
    terms = release.ontology.resolve(previous.ontology.hierarchy.terms[previous.terms[usable]])
    return combine(hashed(genes)[gene_of_row[usable]], release.ontology.hierarchy.terms[terms])[terms >= 0]
