"""Writes the manual's page of tables from their declarations: python -m nogoa.pipeline.manual"""

from nogoa.atomic import write_text
from nogoa.pipeline.targets import TARGETS
from nogoa.report.declarations import INPUTS, Table
from nogoa.settings import WORKFLOW_FOLDER

PAGE = WORKFLOW_FOLDER / "docs/tables.md"
_OPENING = """# Tables

Each of these is written to `results/tables/` as TSV, Markdown and LaTeX. [Outputs](outputs.md) lists the other files.
This page is made from the tables' declarations by `python -m nogoa.pipeline.manual`.
"""


def tables_page() -> str:
    groups = {f"The target `{name}`": target.tables for name, target in TARGETS.items()} | {
        "Every target": [INPUTS]
    }
    return _OPENING + "".join(
        f"\n## {heading}\n" + "".join(map(_described, tables)) for heading, tables in groups.items()
    )


def _described(table: Table) -> str:
    rows = "".join(f"| `{column}` | {meaning} |\n" for column, meaning in table.meanings.items())
    return (
        f"\n### `{table.name}`\n\n{table.title}. {table.caption}\n\n| Column | Meaning |\n|---|---|\n{rows}"
    )


if __name__ == "__main__":
    write_text(PAGE, tables_page())
