"""The periods that have a network to the tables of function prediction."""

from nogoa.report.tables import write_table
from nogoa.steps.parts import gather
from nogoa.study.function_prediction import cleaning_tests


def tabulate_function(
    metric_parts: list[str], match_parts: list[str], metrics: str, tests: str, networks: str
) -> None:
    table = gather(metric_parts, "species period branch annotations metric value genes cells_removed")
    write_table(metrics, table)
    write_table(tests, cleaning_tests(table))
    write_table(
        networks, gather(match_parts, "species period network_genes matched_genes matched_share interactions")
    )
