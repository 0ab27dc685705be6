"""The files, tables and figures of the target `audit`. The Snakefile reads this, so it imports nothing heavy."""

from pathlib import Path

from nogoa.audit.columns import GENERAL_SETTINGS
from nogoa.report.declarations import Stage, Table, Target
from nogoa.study.outputs import backtest

PAGE, SETTINGS, ENRICHMENT = "review.html", "settings.json", "enrichment.tsv"
_TABLES = "review findings sources violations checks removed decided calibration inputs summary"
_EXPORTS = "annotations.gmt term2gene.tsv term2name.tsv topgo.map goatools.txt"
# In each species' folder. The names of its other files depend on what the audit is given.
ALWAYS_WRITTEN = [
    PAGE,
    SETTINGS,
    *(f"{name}.tsv" for name in _TABLES.split()),
    *(f"exports/{name}" for name in _EXPORTS.split()),
]

AUDIT = Table(
    "audit",
    "The audits",
    "What the audit found in each species' newest release.",
    {
        "date": "The release's date.",
        "genes": "The genes that have an annotation.",
        "annotations": "The distinct pairs of a gene and a term.",
        "errors": "Those on the list with a definite error.",
        "suspect": "Those that are marked for review, errors included.",
        "new": "Those on the list that the previous release lacked.",
        "dismissed": "Those that a curator judged right.",
        "removed": "Those that the cleaned file leaves out altogether.",
        "lines_removed": "The lines of the file that it leaves out or shortens.",
        "obsolete_rows": "The rows on an obsolete term with no single replacement, which are not ranked.",
        "unknown_rows": "The rows on a term that the ontology lacks, which are not ranked.",
        "ranking": "How far to trust the order.",
        "history": "What the probabilities were learned from.",
        "cut": "What the cleaned file leaves out.",
        "decisions": "What curators decided, and how much of it upstream has fixed.",
        "not_checked": "The checks that could not run in full, and what would enable them.",
    },
    Stage("audit", per="species"),
)
TARGET = Target(
    "audit",
    [AUDIT, *backtest.TABLES],
    backtest.FIGURES,
    section="nogoa.audit.section:section",
    settings=["releases", "methods", *GENERAL_SETTINGS, "knowledge", "audit"],
)


def split_names(suffix: str) -> list[str]:
    """Those of the cleaned and the removed file."""
    return [f"cleaned{suffix}", f"removed{suffix}"]


def curators_files(pattern: str, *folders: Path) -> list[Path]:
    """The files that are read without being named, if they lie where the command runs or writes."""
    places = dict.fromkeys(folder.resolve() for folder in folders)
    return [path for place in places for path in sorted(place.glob(pattern))]
