"""The compared pairs to the table of their sizes."""

import pandas as pd

from nogoa.report.tables import write_table
from nogoa.steps.stored_branch import load_checked
from nogoa.study.statistics import branch_statistics


def tabulate_statistics(
    branches: list[str], outcomes: list[str], table: str, labels: list[dict[str, str]]
) -> None:
    sizes = [
        label | {"branch": branch.name} | branch_statistics(branch, noisy)
        for label, (branch, noisy) in zip(labels, map(load_checked, branches, outcomes), strict=True)
    ]
    write_table(table, pd.DataFrame(sizes))
