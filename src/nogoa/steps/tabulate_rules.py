"""Stored parts to the four tables of the association rules."""

from nogoa.associations.removals import REMOVAL_COLUMNS
from nogoa.report.tables import write_table
from nogoa.steps.parts import gather


def tabulate_rules(
    removal_parts: list[str],
    strength_parts: list[str],
    taxa_parts: list[str],
    coverage_parts: list[str],
    removals: str,
    strength: str,
    taxa: str,
    coverage: str,
) -> None:
    write_table(removals, gather(removal_parts, REMOVAL_COLUMNS))
    for path, parts in {strength: strength_parts, taxa: taxa_parts, coverage: coverage_parts}.items():
        write_table(path, gather(parts))
