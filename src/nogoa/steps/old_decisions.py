"""Which annotations stay off the list, and which leave the cleaned file."""

import logging
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nogoa.errors import InputError
from nogoa.releases.gene_names import match_names
from nogoa.releases.ontology import Ontology
from nogoa.vocabulary import go_id

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cut:
    """With neither bound set, it is the widest cut that validation supports."""

    remove_below_nogoa: float | None = None
    remove_above_probability: float | None = None
    remove_experimental: bool = False


def is_dismissed(review: pd.DataFrame, dismissed: pd.DataFrame, ontology: Ontology) -> np.ndarray:
    """A decision follows its term through later merges."""
    positions = ontology.resolve(dismissed["term"].to_numpy(int))
    live = dismissed.assign(term=[go_id(number) for number in ontology.hierarchy.terms[positions]])[
        positions >= 0
    ]
    named = live.rename(columns={"gene": "name"}).merge(match_names(review, live["gene"].tolist()))
    listed, decided = (
        pd.MultiIndex.from_frame(table[["gene", "term"]].astype(str)) for table in (review, named)
    )
    if unused := sorted(set(dismissed["line"]) - set(named["line"][decided.isin(listed)])):
        lines = ", ".join(map(str, unused[:20]))
        log.warning("%d dismissed annotations are not in this release (line %s)", len(unused), lines)
    return listed.isin(decided)


def removals(review: pd.DataFrame, cut: Cut, validated: dict[str, float | None]) -> tuple[np.ndarray, str]:
    """Which annotations the cut takes, and a sentence that says what the cut is.

    `validated` holds the probabilities that validation supports, for "all" and for "unprotected" annotations.
    """
    has_probability = review["probability"].notna().any()
    bounds = []
    if cut.remove_below_nogoa is not None:
        bounds.append(
            (review["nogoa"] < cut.remove_below_nogoa, f"a NoGOA score below {cut.remove_below_nogoa:g}")
        )
    if cut.remove_above_probability is not None:
        if not has_probability and len(review):
            raise InputError(
                "remove_above_probability is set, but there is too little history for probabilities"
            )
        bound = cut.remove_above_probability
        bounds.append((review["probability"] > bound, f"a probability above {bound:g}"))
    if not bounds:
        widest = validated.get("all" if cut.remove_experimental else "unprotected")
        if widest is None:
            cause = "at no cut were half of the flagged annotations withdrawn in validation"
            return np.zeros(
                len(review), bool
            ), f"Nothing is removed: {cause if has_probability else 'no cut could be validated'}."
        text = f"a probability of {widest:.3g} or more, the widest cut at which half were withdrawn in validation"
        bounds.append((review["probability"] >= widest, text))
    chosen = np.all([mask for mask, _ in bounds], axis=0) & (
        cut.remove_experimental | ~review["experimental"].to_numpy()
    )
    spared = "" if cut.remove_experimental else " Those with experimental evidence are kept."
    return (
        chosen,
        f"Removed are {chosen.sum():,} annotations with {' and '.join(text for _, text in bounds)}.{spared}",
    )
