"""The list that a curator works through: definite errors first, by finding, and then the ranker's order."""

import math

import numpy as np
import pandas as pd

from nogoa.audit.checks import Checked
from nogoa.audit.texts import joined, sentences, term_ids
from nogoa.releases.inventory import Inventory
from nogoa.vocabulary import BRANCHES

_FROM_ROWS = {"evidence": "code", "reference": "reference", "source": "source", "assigned_by": "assigned_by"}


def describe_annotations(inventory: Inventory, chosen: pd.Index) -> pd.DataFrame:
    """The gene and term of each `chosen` annotation by name, and what its rows say."""
    ontology, annotations = inventory.ontology, inventory.annotations.take(chosen)
    genes, terms = inventory.genes[["gene", "symbol", "description"]], annotations["term"].to_numpy()
    places = chosen.get_indexer(inventory.rows["annotation"])
    rows, places = inventory.rows.loc[places >= 0, list(_FROM_ROWS.values())], places[places >= 0]
    return (
        genes.take(annotations["gene"])
        .set_axis(chosen)
        .assign(
            term=term_ids(ontology.hierarchy.terms[terms]),
            term_name=pd.array(ontology.names, str)[terms],
            branch=pd.array(BRANCHES, str)[ontology.branches[terms]],
            **{name: joined(places, rows[column], len(chosen), "|") for name, column in _FROM_ROWS.items()},
        )
    )


def add_violations(
    table: pd.DataFrame, checked: Checked, inventory: Inventory, origins: pd.Categorical
) -> pd.DataFrame:
    """Add each annotation's `severity` and `checks`, and the finding, origin and message of its first error.

    An error gives the cause, the lowest score and the start of the reason. A warning ends the reason.
    `origins` has one for each row of the file.
    """
    violations = checked.violations.merge(inventory.rows[["row", "annotation"]])
    is_error = violations["severity"] == "error"
    errors, warnings = violations[is_error], violations[~is_error]
    ordered = pd.concat([errors, warnings])
    severity = np.zeros(len(table), np.int8)
    severity[warnings["annotation"]], severity[errors["annotation"]] = 1, 2
    first = errors.drop_duplicates("annotation").merge(checked.summary).set_index("annotation")
    titles = first["title"].str[:1].str.lower() + first["title"].str[1:]

    def messages(chosen: pd.DataFrame) -> pd.Series:
        return pd.Series(joined(chosen["annotation"], chosen["message"], len(table), " "))

    return table.assign(
        severity=pd.array(["", "warning", "error"], str)[severity],
        score=table["score"].mask(severity == 2, 0),
        cause=titles.reindex(table.index).fillna(table["cause"]).astype(str),
        checks=joined(ordered["annotation"], ordered["check"], len(table), "|"),
        error_finding=first["finding"].astype(str).reindex(table.index, fill_value=""),
        error_origin=pd.Series(origins[first["row"].to_numpy()], first.index),
        error_message=first["message"].astype("category"),
        reason=sentences(messages(errors), table["reason"], table["facts"], messages(warnings)),
    )


def put_in_order(table: pd.DataFrame, listed: pd.Series, suspect_share: float) -> pd.DataFrame:
    """The `listed` lines with their `rank`. `suspect` are the errors, the removed, and the worst share of the rest.

    Findings of errors go by their lines' median `order`. One that the ranker trusts is often a true statement
    with the wrong term or paper, and can wait. Otherwise the ranker's `order` holds.
    """
    is_error = (listed & (table["severity"] == "error")).to_numpy()
    by_finding = table.loc[is_error, ["error_finding", "order"]].groupby("error_finding")["order"]
    usual, lead = np.full(len(table), np.inf), np.zeros(len(table))
    usual[is_error], lead[is_error] = by_finding.transform("median"), by_finding.transform("min")
    order = np.lexsort([table["order"], lead, usual])
    review = table.take(order[listed.to_numpy()[order]])
    ranks = np.arange(1, len(review) + 1)
    head = is_error.sum() + math.ceil(suspect_share * len(review))
    return review.assign(rank=ranks, suspect=(ranks <= head) | review["removed"])
