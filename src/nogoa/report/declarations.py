"""How a feature declares its tables and figures. The Snakefile reads declarations, so they import nothing heavy.

A function is named by text, as "module:function", and is imported only by the job that calls it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal

from nogoa.settings import Settings

# "network" is each period that has one. A "scope" is what is mined together: one species, or all.
Unit = Literal["study", "species", "scope", "period", "network", "branch", "pair"]

SPECIES = {"species": "The species, as the release sheet names it."}
PERIOD = SPECIES | {
    "period": "The run of releases, as the release sheet names it. Its last two are compared."
}
BRANCH = {"branch": "Biological process (BP), cellular component (CC) or molecular function (MF)."}
_LEADING: dict[Unit, dict[str, str]] = {
    "study": {},
    "species": SPECIES,
    "scope": SPECIES,
    "period": PERIOD,
    "network": PERIOD,
    "pair": PERIOD,
    "branch": PERIOD | BRANCH,
}
# The id of an SVG figure that holds only a sentence on why it is empty.
NOTHING_TO_DRAW = "nothing-to-draw"


def _always(settings: Settings) -> bool:
    return True


@dataclass(frozen=True)
class Stage:
    """The jobs that compute some tables: one `per` unit, each of which saves its own rows of them."""

    name: str
    per: Unit
    wanted: Callable[[Settings], bool] = field(default=_always, repr=False)


@dataclass(frozen=True)
class Summary:
    """A table that `function` computes from all the rows of another table of its stage."""

    of: str
    function: str


@dataclass(frozen=True)
class Table:
    """`columns` gives each column's meaning, in order. Those that name the stage's unit are put before them."""

    name: str
    title: str
    caption: str
    columns: Mapping[str, str]
    stage: Stage
    summary: Summary | None = None

    @property
    def meanings(self) -> dict[str, str]:
        """Every column of the finished table."""
        return ({} if self.summary else _LEADING[self.stage.per]) | dict(self.columns)


@dataclass(frozen=True)
class Figure:
    """`function` takes the table as a data frame, and returns a Matplotlib figure."""

    name: str
    title: str
    caption: str
    table: Table
    function: str
    wanted: Callable[[Settings], bool] = field(default=_always, repr=False)


@dataclass(frozen=True)
class Target:
    """What `snakemake NAME` writes. `section` makes its part of the report, which lists the `settings` keys."""

    name: str
    tables: Sequence[Table]
    figures: Sequence[Figure]
    section: str
    settings: Sequence[str]
    needs_pairs: bool = False

    def wanted_tables(self, settings: Settings) -> list[Table]:
        return [table for table in self.tables if table.stage.wanted(settings)]

    def wanted_figures(self, settings: Settings) -> list[Figure]:
        return [one for one in self.figures if one.wanted(settings) and one.table.stage.wanted(settings)]


INPUTS = Table(
    "inputs",
    "Input files",
    "Every file that was read. A GAF whose own header is dated more than 8 days from its release has a note.",
    PERIOD
    | {
        "date": "The release's date in the sheet.",
        "kind": "What the file holds, such as annotations (GAF), the ontology (OBO) or a network.",
        "address": "The file's path or URL.",
        "header_date": "The date in the file's own header.",
        "sha256": "The file's checksum.",
        "note": "Says so if the two dates differ.",
    },
    Stage("inputs", per="study"),
)


def module_of(function: str) -> str:
    return function.partition(":")[0]


def imported(function: str) -> Callable[..., Any]:
    return getattr(import_module(module_of(function)), function.partition(":")[2])
