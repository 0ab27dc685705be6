"""What the models are told about each signal. A signal that is not listed here is an error."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Signal:
    """More of it never makes withdrawal less likely (`direction` 1), never more likely (-1), or may do either (0).

    The linear model takes the logarithm of a `count`, plus 1, and of a small `share`; a `log` as it is.
    """

    direction: Literal[-1, 0, 1]
    scale: Literal["count", "share", "log"] = "count"


_REASSURING, _WORRYING, _EITHER, _RISK = Signal(-1), Signal(1), Signal(0), Signal(1, "log")

SIGNALS = {
    # How well the annotation fits its gene and its term.
    "nogoa": _REASSURING,
    "votes": _REASSURING,
    "relative_votes": _REASSURING,
    "supporters": _REASSURING,
    "frequency": Signal(0, "share"),
    "direct_share": _EITHER,
    "depth": _EITHER,
    "descendants": _EITHER,
    "own_terms": _EITHER,
    "own_share": _EITHER,
    "gene_annotations": _EITHER,
    "branch": _EITHER,
    "denied": _WORRYING,
    # The rows behind it.
    "experiment": _REASSURING,
    "interaction": _EITHER,
    "screen": _EITHER,
    "phylogeny": _EITHER,
    "similarity": _EITHER,
    "statement": _EITHER,
    "electronic": _EITHER,
    "rows": _REASSURING,
    "distinct_code_key": _REASSURING,
    "distinct_pipeline": _REASSURING,
    "distinct_reference": _REASSURING,
    "reliability": _EITHER,
    "term_experimental": _EITHER,
    "term_electronic": _EITHER,
    "gene_experimental": _EITHER,
    # What earlier releases say.
    "risk_pipeline": _RISK,
    "risk_reference": _RISK,
    "risk_source": _RISK,
    "risk_term": _RISK,
    "risk_term_code": _RISK,
    "risk_gene": _RISK,
    "risk_joint": _RISK,
    "came_back": _WORRYING,
    "new": _EITHER,
    "gene_new": _EITHER,
    "term_new": _EITHER,
    "releases_old": _EITHER,
}
