"""The suspects grouped by what they share, so that one wrong mapping or one broken constraint is one line."""

import numpy as np
import pandas as pd

from nogoa.audit.texts import joined

_GENES_SHOWN = 10


def number_findings(review: pd.DataFrame, supports: pd.DataFrame) -> tuple[np.ndarray, pd.DataFrame]:
    """The `finding` of each line of `review` (0 unless it is suspect), and a table with a line for each finding.

    `supports` has each distinct `annotation`, an index of `review`, and `origin` of its rows. An error's finding
    is its check's. Any other suspect joins those that got its term from the same origin. If it has several
    origins, it takes the one that gave the term to most suspects.
    """
    suspects = review[review["suspect"]]
    backed = supports[supports["annotation"].isin(suspects.index)].join(suspects["term"], on="annotation")
    backed["company"] = backed.groupby(["origin", "term"], observed=True)["term"].transform("size")
    backed = backed.sort_values("company", ascending=False, kind="stable").drop_duplicates("annotation")
    is_error = suspects["severity"] == "error"
    suspects = suspects.assign(
        origin=suspects["error_origin"].where(is_error, backed.set_index("annotation")["origin"]).astype(str),
        message=suspects["error_message"].astype(str).where(is_error, ""),
    )
    keys = suspects["error_finding"].where(is_error, "\t" + suspects["origin"] + "\t" + suspects["term"])
    numbers = pd.factorize(keys)[0] + 1

    grouped = suspects.groupby(numbers)
    table = grouped[
        ["rank", "severity", "checks", "origin", "term", "term_name", "cause", "message", "queue"]
    ].first()
    for columns in (["origin"], ["term", "term_name"]):
        table.loc[grouped[columns[0]].nunique() > 1, columns] = ""
    table["suspect"] = grouped.size()
    given = supports[supports["origin"].isin(table["origin"].unique())].join(review["term"], on="annotation")
    sizes = given.astype({"origin": str}).groupby(["origin", "term"]).size().rename("annotations")
    table["annotations"] = table.join(sizes, on=["origin", "term"])["annotations"].astype("Int64")
    table["genes"] = joined(numbers - 1, _names(suspects), len(table), " ")
    finding = np.zeros(len(review), int)
    finding[review["suspect"]] = numbers
    return finding, table.rename(columns={"checks": "check"}).rename_axis("finding")


def group_by_origin(review: pd.DataFrame, supports: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """Origins and assigning groups with a suspect. First come those with many that make up much of their work."""
    groups = rows[["annotation", "assigned_by"]].drop_duplicates()
    tables = [
        _summarise(review, members.set_axis(["annotation", "name"], axis=1)).assign(kind=kind)
        for kind, members in {"source": supports, "assigned_by": groups}.items()
    ]
    table = pd.concat(tables).reset_index().assign(suspect_share=lambda t: t["suspect"] / t["annotations"])
    weight = table["suspect"] * table["suspect_share"]
    return table.iloc[(-weight).argsort(kind="stable")]


def _summarise(review: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    suspected = members["name"][members["annotation"].isin(review.index[review["suspect"]])]
    members = members[members["name"].isin(set(suspected) - {""})].join(
        review[["probability", "suspect"]], on="annotation", how="inner"
    )
    grouped = members.groupby("name", observed=True)
    table = pd.DataFrame(
        {
            "annotations": grouped.size(),
            "suspect": grouped["suspect"].sum(),
            "expected_withdrawals": grouped["probability"].sum(min_count=1),
        }
    )
    suspects = members[members["suspect"]].astype({"name": str})
    named = review.loc[review["suspect"], ["rank", "gene", "symbol", "term", "term_name"]]
    suspects = suspects.join(named, on="annotation").sort_values("rank")
    commonest = (
        suspects.groupby(["name", "term", "term_name"]).size().sort_values(ascending=False, kind="stable")
    )
    commonest = commonest.reset_index().drop_duplicates("name").set_index("name")[["term", "term_name"]]
    shown = suspects.drop_duplicates(["name", "gene"]).groupby("name").head(_GENES_SHOWN)
    groups, names = pd.factorize(shown["name"])
    genes = pd.Series(joined(groups, _names(shown), len(names), " "), names, name="genes")
    return (
        table.set_axis(table.index.astype(str)).join(commonest, how="inner").join(genes).rename_axis("name")
    )


def _names(lines: pd.DataFrame) -> pd.Series:
    return lines["symbol"].where(lines["symbol"] != "", lines["gene"])
