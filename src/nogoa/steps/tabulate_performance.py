"""All branches' evaluations to the performance tables."""

from nogoa.report.tables import write_table
from nogoa.steps.parts import gather
from nogoa.study.performance import REFERENCE
from nogoa.study.significance import wilcoxon_table


def tabulate_performance(
    performance_parts: list[str],
    difference_parts: list[str],
    performance: str,
    differences: str,
    wilcoxon: str,
) -> None:
    table = gather(performance_parts)
    write_table(performance, table)
    write_table(differences, gather(difference_parts))
    write_table(wilcoxon, wilcoxon_table(table, REFERENCE))
