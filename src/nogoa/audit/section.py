"""The audit: what to check in each newest release, and how such lists fared before."""

from nogoa.report.display import side_by_side
from nogoa.report.results import Results, Section, Topic, listed


def section(results: Results) -> Section:
    return Section("The audit", _track_record(results), [_backtest(results)])


def _track_record(results: Results) -> list[str]:
    table = results.table("backtest")
    shares = table.groupby("method")["precision_at_100"].mean().dropna()
    quoted = [f"{shares[name]:.0%} of {name}'s" for name in ("Learned", "NoGOA") if name in shares]
    if not quoted:
        return []
    return [
        f"In the back-test, the next release withdrew on average {listed(quoted)} 100 most suspect annotations "
        f"of a branch, against {table['base_rate'].mean():.1%} of all. So read a list as what to check first, "
        "not as a list of errors."
    ]


def _backtest(results: Results) -> Topic:
    # The paper's best method and ours are listed last, and matter most.
    newest_first = results.table("backtest")[::-1].sort_values(["species", "period", "branch"], kind="stable")
    values = ["Average precision", "Precision at 100"]
    compared = side_by_side(
        results.shown("backtest", newest_first),
        "Method",
        values,
        ["Species", "Period", "Branch", "Base rate"],
    )
    text = "Each period's historical release is ranked as the audit would have ranked it then."
    return Topic(
        "How such lists fared",
        [text],
        results.pictures("precision_by_length", "calibration"),
        [compared],
    )
