"""Turns a tidy table into the cells that Markdown, LaTeX and HTML all show."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
from pandas.api.types import is_bool_dtype, is_integer_dtype, is_numeric_dtype

_HEADINGS = {
    "f1": "F1",
    "p_value": "p",
    "t_test_p": "t-test p",
    "sha256": "SHA-256",
    "nogoa": "NoGOA",
    "fdr": "FDR",
    "cmp": "Already electronic",
    "uany": "Later annotated",
    "ucur": "Later curated",
    **{name: name.upper() for name in ("auc", "ac", "ap", "ar", "nac")},
}
_GO_ID = re.compile(r"GO:\d{7}")
_QUICKGO = "https://www.ebi.ac.uk/QuickGO/term/"
_SETTINGS = ("alpha", "theta", "tau", "lambda", "setting", "weight")


@dataclass(frozen=True)
class Cell:
    """`number` is what a column of numbers sorts by. A link of "#name" leads to the cell with that `anchor`."""

    text: str
    number: float | None = None
    bold: bool = False
    link: str = ""
    anchor: str = ""


@dataclass(frozen=True)
class Display:
    """`meanings` are by heading. `file` links to the whole table, which has `total` rows if these are only a part."""

    title: str
    caption: str
    headings: list[str]
    numeric: list[bool]
    rows: list[tuple[Cell, ...]]
    meanings: dict[str, str] = field(default_factory=dict)
    file: str = ""
    total: int = 0

    def with_column(self, heading: str, change: Callable[[Cell], Cell]) -> "Display":
        """The same table, with each cell of one column changed."""
        at = self.headings.index(heading)
        return replace(self, rows=[(*row[:at], change(row[at]), *row[at + 1 :]) for row in self.rows])


def display(
    table: pd.DataFrame, title: str, caption: str, meanings: Mapping[str, str] | None = None
) -> Display:
    """Columns `x`, `x_mean`, `x_sd` and `x_best` show as one: mean ± sd, the best in bold."""
    merged = [name for name in table if f"{name}_sd" in table]
    shown = [name for name in table if name.rpartition("_")[0] not in merged]
    columns = [_mean_cells(table, name) if name in merged else _cells(table[name], name) for name in shown]
    return Display(
        title,
        caption,
        headings=[_heading(name) for name in shown],
        numeric=[is_numeric_dtype(table[name]) and not is_bool_dtype(table[name]) for name in shown],
        rows=list(zip(*columns, strict=True)),
        meanings={_heading(name): meaning for name, meaning in (meanings or {}).items() if name in shown},
    )


def _heading(name: str) -> str:
    words = _HEADINGS.get(name) or " ".join(_HEADINGS.get(word, word) for word in name.split("_"))
    return words if name in _HEADINGS else words[0].upper() + words[1:]


def _mean_cells(table: pd.DataFrame, name: str) -> list[Cell]:
    parts = table[[f"{name}_mean", f"{name}_sd", f"{name}_best"]].itertuples(index=False)
    return [
        Cell("n/a") if pd.isna(mean) else Cell(f"{mean:.4f} ± {sd:.4f}", mean, best)
        for mean, sd, best in parts
    ]


def _cells(column: pd.Series, name: str) -> list[Cell]:
    if is_bool_dtype(column):
        return [Cell("yes" if value else "no") for value in column]
    if not is_numeric_dtype(column):
        texts = ["" if pd.isna(value) else str(value) for value in column]
        return [Cell(text, link=_QUICKGO + text if _GO_ID.fullmatch(text) else "") for text in texts]
    decimals = _decimals(column.dropna())
    return [
        Cell("n/a") if pd.isna(value) else Cell(_number(value, name, decimals), value) for value in column
    ]


def _decimals(values: pd.Series) -> int:
    """About four digits of the largest. Counts read back as floats when one of them is missing."""
    if is_integer_dtype(values) or values.empty:
        return 0
    largest = values.abs().max()
    if largest >= 1000 or (largest > 1 and (values % 1 == 0).all()):
        return 0
    if largest >= 100:
        return 1
    return 2 if largest >= 10 or (largest > 1 and (values.round(2) == values).all()) else 4


def _number(value: Any, name: str, decimals: int) -> str:
    if name in _SETTINGS:
        return f"{value:g}"
    if name in ("p_value", "t_test_p"):
        return f"{value:.2g}" if value >= 1e-15 else "< 1e-15"
    return f"{value:,.{decimals}f}"


def side_by_side(table: Display, across: str, values: list[str], keep: list[str]) -> Display:
    """Give each entry of the column `across` a column of its own, as the tables of Yu et al. (2017) do.

    A row is one combination of the `keep` columns and one of the `values`.
    """
    position = table.headings.index
    rows: dict[tuple[Cell, ...], dict[str, Cell]] = {}
    for row in table.rows:
        for value in values:
            key = (*(row[position(name)] for name in keep), *([Cell(value)] if len(values) > 1 else []))
            rows.setdefault(key, {})[row[position(across)].text] = row[position(value)]
    columns = list(dict.fromkeys(row[position(across)].text for row in table.rows))
    leading = [*keep, *(["Metric"] if len(values) > 1 else [])]
    meanings = {name: table.meanings[name] for name in [*keep, *values] if name in table.meanings}
    if len(values) > 1:
        meanings["Metric"] = "The measure that the row gives."
    each = f"Each further column is one {across.lower()}."
    return replace(
        table,
        caption=f"{table.caption} {each}".strip(),
        headings=[*leading, *columns],
        numeric=[False] * len(leading) + [True] * len(columns),
        rows=[(*key, *(cells.get(column, Cell("")) for column in columns)) for key, cells in rows.items()],
        meanings=meanings,
    )
