"""What a check is, and the file as a check sees it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nogoa.formats.annotations import AnnotationFile
from nogoa.formats.frames import FRAME
from nogoa.knowledge import Knowledge
from nogoa.knowledge.taxon_limits import TaxonLimits
from nogoa.releases.ontology import Ontology
from nogoa.releases.release import Release

Severity = Literal["error", "warning"]
CHECKED, PARTLY_CHECKED, NOT_CHECKED, NOT_APPLICABLE = (
    "checked",
    "partly checked",
    "not checked",
    "not applicable",
)
HOW_TO_ENABLE = "run `nogoa knowledge go-knowledge`, then add `--knowledge go-knowledge`"


class Coverage(NamedTuple):
    """How far a check could run, and why not further."""

    status: str = CHECKED
    note: str = ""


class Subject:
    """The `rows` of a file, with their `terms` as positions in the ontology (negative if not live)."""

    def __init__(self, file: AnnotationFile, ontology: Ontology, knowledge: Knowledge):
        self.file, self.ontology, self.knowledge, self.rows = file, ontology, knowledge, file.rows
        self.release = Release(file.rows, ontology, file.path)
        self.numbers = self.rows["term"].to_numpy()
        self.terms = self.release.terms
        self.negated = self.rows["negated"].to_numpy()
        self.asserted = (self.terms >= 0) & ~self.negated
        self.results: dict[Callable, Any] = {}

    @cached_property
    def genes(self) -> tuple[np.ndarray, np.ndarray]:
        """The genes' ids, and each row's position among them. A symbol can cover several products."""
        return self.release.genes("id")

    @cached_property
    def relations(self) -> pd.Categorical:
        """Each row's qualifier without its NOT."""
        qualifiers = self.rows["qualifier"].cat
        bare = qualifiers.categories.str.replace(r"(?i)^NOT\s*(\|\s*|$)|\s*\|\s*NOT$", "", regex=True)
        codes, relations = pd.factorize(bare)
        return pd.Categorical.from_codes(codes[qualifiers.codes], relations)

    @cached_property
    def taxon_limits(self) -> TaxonLimits:
        return self.knowledge.taxon_limits(self.ontology)

    def is_in(self, column: str, values: Collection[str]) -> np.ndarray:
        """A mask of the rows whose `column` is one of the `values`."""
        cells = self.rows[column].cat
        return cells.categories.isin(values)[cells.codes]

    def blank(self, column: str) -> np.ndarray:
        return self.is_in(column, [""])

    def has(self, column: str) -> bool:
        """False for a column that was dropped from a data frame, and so is blank through no fault of the file."""
        return self.file.path != FRAME or not self.blank(column).all()

    def contains(self, column: str, pattern: str) -> np.ndarray:
        """A mask of the rows in whose `column` the pattern is found. Each distinct text is searched once."""
        cells = self.rows[column].cat
        found = pc.match_substring_regex(pa.array(cells.categories, pa.large_string()), pattern)
        return np.asarray(found, bool)[cells.codes]

    def texts(self, column: str, rows: np.ndarray) -> list[str]:
        """The cells of the chosen rows."""
        cells = self.rows[column].array
        return cells.categories.take(cells.codes[rows]).tolist()

    def on(self, terms: np.ndarray) -> np.ndarray:
        """The rows whose term is in a mask over the ontology."""
        return (self.terms >= 0) & terms[self.terms.clip(0)]

    def kinds_of(self, *numbers: int) -> np.ndarray:
        """The rows on one of these GO numbers or, by is_a, on a kind of one."""
        return self.on(np.any([self.ontology.kinds_of(number) for number in numbers], axis=0))


Result = TypeVar("Result")


def shared(work: Callable[[Subject], Result]) -> Callable[[Subject], Result]:
    """For work that several checks need: it is done once for each file."""

    @wraps(work)
    def once(subject: Subject) -> Result:
        if work not in subject.results:
            subject.results[work] = work(subject)
        return subject.results[work]

    return once


def hits(rows: np.ndarray, **details: object) -> pd.DataFrame:
    """What a check returns: the `rows`, as a mask or as positions, and the `details` for its message."""
    return pd.DataFrame({"row": np.flatnonzero(rows) if rows.dtype == bool else rows, **details})


Finder = Callable[[Subject], pd.DataFrame]
Need = Callable[[Subject], Coverage]


@dataclass(frozen=True)
class Check:
    """`finds` is the manual's sentence. Violations with the same `cause` are one finding.

    `message` and `cause` are filled from the details that `find` returns, and from each row's
    `term` (its id), `name` (the term's) and `code` (the evidence).
    """

    id: str
    severity: Severity
    title: str
    finds: str
    message: str
    cause: str
    needs: Need
    find: Finder


def check(
    id: str,
    severity: Severity,
    title: str,
    message: str,
    cause: str = "{term}",
    needs: Need = lambda _: Coverage(),
) -> Callable[[Finder], Check]:
    """Declare a check. The first paragraph of the function's docstring says what it finds."""

    def declare(find: Finder) -> Check:
        finds = " ".join((find.__doc__ or "").split("\n\n")[0].split())
        return Check(id, severity, title, finds, message, cause, needs, find)

    return declare


def needs_file(name: str, present: object) -> Coverage:
    """For a check that stands on a knowledge file."""
    return Coverage() if present else Coverage(NOT_CHECKED, f"it needs {name}: {HOW_TO_ENABLE}")
