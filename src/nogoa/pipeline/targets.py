"""Every target, with the tables and figures that its feature declares."""

from nogoa.associations import outputs as associations
from nogoa.audit import outputs as audit
from nogoa.keeping import RECORDS
from nogoa.missing import outputs as missing
from nogoa.report.declarations import INPUTS, Table
from nogoa.study import outputs as study

TARGETS = {feature.TARGET.name: feature.TARGET for feature in (study, audit, missing, associations)}
TABLES = {table.name: table for target in TARGETS.values() for table in [*target.tables, INPUTS]}
FIGURES = {figure.name: figure for target in TARGETS.values() for figure in target.figures}
STAGES = {table.stage.name: table.stage for table in TABLES.values()}

REPORT = "results/report/index.html"
# Under the results, each target's section as it was last made.
SECTIONS = f"{RECORDS}/sections"


def tables_of(stage: str) -> list[Table]:
    return [table for table in TABLES.values() if table.stage.name == stage]


def table_files(name: str) -> list[str]:
    """The TSV, and then its renderings."""
    return [f"results/tables/{name}.{suffix}" for suffix in ("tsv", "md", "tex")]


def figure_files(name: str) -> list[str]:
    return [f"results/figures/{name}.{suffix}" for suffix in ("svg", "png")]


def captions() -> dict[str, str]:
    """For `snakemake --report`: by path, as reStructuredText."""
    return (
        {table_files(name)[0]: f"**{one.title}.** {one.caption}" for name, one in TABLES.items()}
        | {figure_files(name)[0]: f"**{one.title}.** {one.caption}" for name, one in FIGURES.items()}
        | {REPORT: "The findings, with every table and figure, on one page."}
    )
