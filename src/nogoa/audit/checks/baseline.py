"""Tells the violations that are new from those that an earlier file had."""

import pandas as pd

from nogoa.atomic import StrPath
from nogoa.audit.checks import facts, syntax
from nogoa.audit.checks.running import VIOLATION_COLUMNS
from nogoa.errors import InputError
from nogoa.formats.blocks import text_blocks
from nogoa.formats.tsv import read_tsv

# Only their messages say which column or paper is at fault. Other messages change with the names of terms.
_TOLD_BY_MESSAGE = (syntax.broken_line.id, facts.retracted_paper.id)


def added_columns(path: StrPath) -> list[str] | None:
    """The columns that a violations.tsv has after its usual ones, or None for any other file."""
    start = next((text for _, text in text_blocks(path)), "")
    columns = start.partition("\n")[0].rstrip().split("\t")
    return (
        columns[len(VIOLATION_COLUMNS) :] if columns[: len(VIOLATION_COLUMNS)] == VIOLATION_COLUMNS else None
    )


def read_violations(path: StrPath) -> pd.DataFrame:
    """Read a violations.tsv."""
    try:
        return read_tsv(path)[VIOLATION_COLUMNS].fillna("")
    except (ValueError, KeyError) as error:
        raise InputError("is not a violations.tsv as nogoa wrote it", path) from error


def is_new(violations: pd.DataFrame, earlier: pd.DataFrame) -> pd.Series:
    """Which `violations` the `earlier` ones do not account for, wherever their lines have moved.

    Each earlier violation accounts for one with the same gene, term, check and severity.

    >>> checked.violations[is_new(checked.violations, read_violations("last-month/violations.tsv"))]
    """
    return pd.Series(~_identities(violations).isin(_identities(earlier)), violations.index)


def _identities(violations: pd.DataFrame) -> pd.MultiIndex:
    keys = violations[["gene", "term", "check", "severity", "message"]].astype(str)
    keys["message"] = keys["message"].where(keys["check"].isin(_TOLD_BY_MESSAGE), "")
    return pd.MultiIndex.from_frame(keys.assign(repeat=keys.groupby(list(keys.columns)).cumcount()))
