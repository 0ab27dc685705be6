"""Terms that should not be used: obsolete, unknown, too general, or about to go."""

import re

import numpy as np
import pandas as pd

from nogoa.audit.checks.declaring import NOT_APPLICABLE, Coverage, Need, Subject, check, hits
from nogoa.releases.matrices import find_sorted
from nogoa.releases.ontology import UNKNOWN, Ontology
from nogoa.vocabulary import go_id

_NEVER, _NEVER_BY_HAND = "gocheck_do_not_annotate", "gocheck_do_not_manually_annotate"
_GOING = "gocheck_obsoletion_candidate"


@check("GORULE:0000020", "warning", "Obsolete or merged term", "{old}{place} {fate}.", cause="{old}")
def retired_term(subject: Subject) -> pd.DataFrame:
    """An obsolete or merged term, with its replacement. GO ids in with/from and in extensions count too."""
    ontology = subject.ontology
    mentions = [
        hits(own := find_sorted(ontology.retired, subject.numbers) >= 0, old=subject.numbers[own], place="")
    ]
    for column, place in (("with_from", " in with/from"), ("extension", " in the extension")):
        rows = np.flatnonzero(subject.contains(column, r"\bGO:\d{7}\b"))
        cited = [
            (row, int(number))
            for row, text in zip(rows.tolist(), subject.texts(column, rows), strict=True)
            for number in re.findall(r"\bGO:(\d{7})\b", text)
        ]
        mentions.append(pd.DataFrame(cited, columns=["row", "old"], dtype=int).assign(place=place))
    found = pd.concat(mentions)
    found = found[found["old"].isin(ontology.retired)]
    fates = {number: _fate(ontology, number) for number in found["old"].unique().tolist()}
    return found.assign(old=found["old"].map(go_id), fate=found["old"].map(fates))


def _fate(ontology: Ontology, number: int) -> str:
    obsolete = ontology.obsolete
    name = obsolete.names.get(number)
    if name is None:
        successor = _described(ontology, [number])
        return f"has been merged into {successor}" if successor else "has been merged into an obsolete term"
    fate = f"is obsolete ('{name.removeprefix('obsolete ')}')"
    if replacements := _described(ontology, obsolete.replacements(number)):
        return f"{fate}, and is replaced by {replacements}"
    candidates = _described(ontology, obsolete.consider(number))
    return f"{fate}; consider {candidates}" if candidates else f"{fate}, and has no replacement"


def _described(ontology: Ontology, numbers: list[int]) -> str:
    terms = ontology.resolve(np.array(numbers, np.int64))
    return " or ".join(
        f"{go_id(ontology.hierarchy.terms[term])} '{ontology.names[term]}'" for term in terms[terms >= 0]
    )


@check(
    "unknown_term",
    "warning",
    "Unknown term",
    "{term} is not in the ontology, which may be older than the file.",
)
def unknown_term(subject: Subject) -> pd.DataFrame:
    """A term that the ontology lacks."""
    return hits(subject.terms == UNKNOWN)


def _needs_subset(*names: str) -> Need:
    def need(subject: Subject) -> Coverage:
        if any(subject.ontology.subset(name).any() for name in names):
            return Coverage()
        return Coverage(NOT_APPLICABLE, f"the ontology marks no term {names[0]}")

    return need


@check(
    "GORULE:0000008",
    "warning",
    "Term too general",
    "GO asks that '{name}' not be used for annotation{manner}; choose a term below it.",
    needs=_needs_subset(_NEVER, _NEVER_BY_HAND),
)
def too_general(subject: Subject) -> pd.DataFrame:
    """A term that GO marks as not for annotation or, unless the evidence is IEA, as not for manual annotation."""
    never = subject.on(subject.ontology.subset(_NEVER))
    manual = subject.on(subject.ontology.subset(_NEVER_BY_HAND)) & ~subject.is_in("code", ["IEA", ""])
    # The roots are in these subsets in some releases, and ND belongs on the roots.
    found = (never | manual) & ~subject.is_in("code", ["ND"]) & ~subject.release.implied
    return hits(found, manner=np.where(never[found], "", " by a curator"))


@check(
    "GORULE:0000065",
    "warning",
    "Term about to go",
    "GO plans to make '{name}' obsolete.",
    needs=_needs_subset(_GOING),
)
def obsoletion_candidate(subject: Subject) -> pd.DataFrame:
    """A term that GO plans to make obsolete."""
    return hits(subject.on(subject.ontology.subset(_GOING)) & ~subject.release.implied)


CHECKS = (retired_term, unknown_term, too_general, obsoletion_candidate)
