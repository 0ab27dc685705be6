"""The lists that a curator reads: of exceptions, and of the annotations behind them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from nogoa.associations.blame import Blame, mined_reasons
from nogoa.associations.exceptions import rule_ids, sides_of
from nogoa.associations.genes import GeneRecords
from nogoa.vocabulary import go_id

# A general term can rest on hundreds of annotations.
MOST_BEHIND = 12
_BLOCK = 50_000


def forbidden(genes: GeneRecords, given: pd.DataFrame) -> np.ndarray:
    """Whether each annotation breaks a taxon constraint. `given` is what `breaches` returns."""
    return np.isin(np.arange(len(genes.annotations)), given["annotation"][given["kind"] == "taxon"])


def flagged_annotations(genes: GeneRecords, given: pd.DataFrame, blamed: Sequence[Blame]) -> pd.DataFrame:
    """Each direct annotation behind an exception, with its strongest broken rule: certain, given, then mined."""
    parts = [given.sort_values("kind", ascending=False, kind="stable")]
    for one in blamed:
        mined, rules = _most_blamed_first(genes, mined_reasons(genes, one)), one.broken.rules
        parts.append(mined.assign(kind=rules.kind, rule=rule_ids(rules).array[mined["rule"].to_numpy()]))
    best = pd.concat(parts, ignore_index=True).drop_duplicates("annotation").reset_index(drop=True)
    annotations = genes.annotations.iloc[best["annotation"]].reset_index(drop=True)
    return pd.concat(
        [
            _owners(genes, annotations["record"].to_numpy()),
            annotations[["term", "term_name", "evidence"]],
            best.assign(certain=best["kind"] == "taxon")[["kind", "certain", "rule", "reason", "blame"]],
        ],
        axis=1,
    )


def _most_blamed_first(genes: GeneRecords, mined: pd.DataFrame) -> pd.DataFrame:
    """Every blamed gene has a line before any has a second. The lines with no blame follow, rule by rule."""
    mined = mined.sort_values(["blame", "rule"], ascending=[False, True])
    records = genes.annotations["record"].to_numpy()[mined["annotation"]]
    turn = mined.groupby(records).cumcount().where(mined["blame"] > 0, len(mined))
    return mined.iloc[np.argsort(turn.to_numpy(), kind="stable")]


def exception_lists(
    genes: GeneRecords, given: pd.DataFrame, blamed: Sequence[Blame]
) -> Iterator[pd.DataFrame]:
    """Each gene with each rule that it breaks, in blocks."""
    annotations = genes.annotations
    ids = pd.Series([go_id(term) for term in annotations["term"].tolist()], dtype=str)
    labels = (ids + " (" + annotations["evidence"] + ")").to_numpy(object)
    yield _given_exceptions(genes, given, labels)
    impossible = forbidden(genes, given)
    for one in blamed:
        broken, certain = one.broken, one.undone_without(impossible)
        left, right = sides_of(broken.rules, genes.records.items["name"])
        statements, numbers = (left + " => " + right).array, rule_ids(broken.rules).array
        for start in range(0, len(broken.rule), _BLOCK):
            block = slice(start, start + _BLOCK)
            behind, rule = one.behind(block), broken.rule[block]
            yield _owners(genes, broken.record[block]).assign(
                kind=broken.rules.kind,
                certain=certain[block],
                rule=numbers[rule],
                statement=statements[rule],
                annotations=np.diff(behind.indptr),
                behind=_shortlists(labels[behind.indices].tolist(), behind.indptr.tolist()),
            )


def _given_exceptions(genes: GeneRecords, given: pd.DataFrame, labels: np.ndarray) -> pd.DataFrame:
    keys = ["kind", "rule", "reason", "record"]
    rows = given.assign(record=genes.annotations["record"].to_numpy()[given["annotation"]])
    rows = rows.sort_values([*keys, "annotation"], ascending=[False, True, True, True, True])
    starts = np.append(np.flatnonzero(~rows.duplicated(keys)), len(rows))
    first = rows.iloc[starts[:-1]].reset_index(drop=True)
    return _owners(genes, first["record"].to_numpy()).assign(
        kind=first["kind"],
        certain=first["kind"] == "taxon",
        rule=first["rule"],
        statement=first["reason"].str.removeprefix("certain: "),
        annotations=np.diff(starts),
        behind=_shortlists(labels[rows["annotation"]].tolist(), starts.tolist()),
    )


def _shortlists(labels: list[str], starts: list[int]) -> pd.Series:
    spans = pairwise(starts)
    return pd.Series(
        [
            ", ".join(labels[start : min(end, start + MOST_BEHIND)]) + ", ..." * (end - start > MOST_BEHIND)
            for start, end in spans
        ],
        dtype=str,
    )


def _owners(genes: GeneRecords, records: np.ndarray) -> pd.DataFrame:
    return genes.genes[["species", "gene", "symbol"]].iloc[records].reset_index(drop=True)
