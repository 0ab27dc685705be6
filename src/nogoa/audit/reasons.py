"""For each annotation, facts that a curator can check."""

import numpy as np
import pandas as pd

from nogoa.audit.precedents import Precedents
from nogoa.audit.texts import clauses, joined
from nogoa.noise.neighbours import nearest_genes
from nogoa.releases.branch import Branch
from nogoa.study.learned.episode import Episode, combine, hashed

CLOSEST = 12
_CLOSEST_NAMED = 3
# A record is quoted from this many withdrawals, and this share of its annotations.
_WORTH_QUOTING = {"source": (2, 0.1), "term": (2, 0.1), "code_key": (5, 0.01)}


def closest_genes(branch: Branch, symbols: np.ndarray, threads: int) -> pd.DataFrame:
    """For each direct annotation, the first few `closest_genes`, and a sentence on their `agreement`."""
    nearest = nearest_genes(branch.annotations, CLOSEST, threads)
    genes, terms = branch.cell_genes[branch.direct_cells], branch.cell_terms[branch.direct_cells]
    asked = nearest.shape[1]
    agreeing = sum(
        (branch.find(others[genes], terms) >= 0 for others in nearest.T), np.zeros(len(genes), int)
    )
    sentences = [_agreement(count, asked) for count in range(asked + 1)]
    named = nearest[:, :_CLOSEST_NAMED]
    groups = np.repeat(np.arange(len(named)), named.shape[1])
    names = joined(groups, pd.Series(symbols[named.ravel()], dtype=str), len(named), " ")
    return pd.DataFrame({"agreement": pd.array(sentences, str)[agreeing], "closest_genes": names[genes]})


def reasons(
    episode: Episode,
    origins: pd.DataFrame,
    agreement: pd.Series,
    precedents: Precedents,
    broken_rules: pd.DataFrame | None = None,
) -> pd.Series:
    """`origins` are the provenance of the episode's rows."""
    rows, count = episode.rows, len(episode.annotations)
    source = origins["source"].astype(str)
    subjects = {
        "source": "annotations from " + source.where(source != "", origins["reference"].astype(str)),
        "term": pd.Series("annotations to this term", rows.index),
        "code_key": origins["code"].astype(str) + " annotations",
    }
    records = clauses(*(_record(episode, precedents, *entry) for entry in subjects.items()), separator=", ")
    came_back = np.bincount(rows["annotation"], precedents.counts(episode, "key")["withdrawn"], count) > 0
    lone = np.diff(episode.below.indptr) == 1
    hedged = np.bincount(rows["annotation"], ~rows["hedged"], count) == 0
    rule = _broken_rule(episode, broken_rules)
    certain = rule.str.startswith("certain")
    return clauses(
        rule.where(certain, ""),
        pd.Series(np.where(episode.annotations["denied"], "a NOT row contradicts it", "")),
        agreement,
        records.where(records == "", f"withdrawn since {precedents.since}: " + records),
        rule.mask(certain, ""),
        pd.Series(np.where(came_back, "it was withdrawn before, and came back", "")),
        pd.Series(np.where(hedged, "the gene only contributes to it or colocalizes with it", "")),
        pd.Series(np.where(lone & ~episode.experimental, "it rests on one non-experimental row", "")),
    )


def _broken_rule(episode: Episode, broken: pd.DataFrame | None) -> pd.Series:
    """`broken` has the `reason` of each `gene` and `term` that is behind an exception."""
    if broken is None:
        return pd.Series("", episode.annotations.index)
    by_key = broken["reason"].set_axis(combine(hashed(broken["gene"].to_numpy()), broken["term"]))
    return by_key.reindex(episode.annotations["key"], fill_value="").reset_index(drop=True)


def _agreement(count: int, asked: int) -> str:
    if not asked:
        return "there is no other gene to compare it with"
    some = {0: "none", asked: "all"}.get(count, f"only {count}" if count <= asked // 4 else count)
    return f"{some} of its {asked} closest genes {'has' if count <= 1 else 'have'} this term"


def _record(episode: Episode, precedents: Precedents, kind: str, subjects: pd.Series) -> pd.Series:
    """The worst record among each annotation's rows."""
    counts = precedents.counts(episode, kind).assign(annotation=episode.rows["annotation"], subject=subjects)
    counts["share"] = counts["withdrawn"] / counts["annotations"].clip(lower=1)
    fewest, least_share = _WORTH_QUOTING[kind]
    quoted = counts[(counts["withdrawn"] >= fewest) & (counts["share"] >= least_share)]
    quoted = quoted.sort_values("share", kind="stable").drop_duplicates("annotation", keep="last")
    sentences = [
        f"{withdrawn:,} of {annotations:,} {subject} ({share:.0%})"
        for annotations, withdrawn, _, subject, share in quoted.itertuples(index=False)
    ]
    return pd.Series(sentences, quoted["annotation"].to_numpy(), str).reindex(
        episode.annotations.index, fill_value=""
    )
