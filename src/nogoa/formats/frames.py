"""Annotations as the data frame that the library gives and takes."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa

from nogoa.errors import InputError
from nogoa.formats.cells import find_terms, recode
from nogoa.formats.headings import ROLES, heading
from nogoa.formats.layout import TEXT_COLUMNS
from nogoa.formats.rows import joined
from nogoa.formats.spellings import as_gaf
from nogoa.vocabulary import go_id

FRAME = "the data frame"


def gene_ids(rows: pd.DataFrame) -> pd.Series:
    """Each of the `rows`' gene, as `db:id` or, where the format names no database, as its id alone."""
    # Older files write UniProt or UniProtKB/Swiss-Prot where later ones write UniProtKB.
    databases = recode(rows["db"], lambda name: re.sub(r"^UniProt$", "UniProtKB", name.partition("/")[0]))
    return joined(databases, rows["id"], ":")


def public_frame(rows: pd.DataFrame) -> pd.DataFrame:
    """A file's `rows` with plain columns: `gene`, `term` as text, `negated`, `evidence` and the others."""
    numbers, term_of_row = np.unique(rows["term"], return_inverse=True)
    texts = {
        "gene": gene_ids(rows),
        "symbol": rows["symbol"],
        "term": pd.Series(pd.Categorical.from_codes(term_of_row, list(map(go_id, numbers.tolist())))),
    } | {"evidence" if name == "code" else name: rows[name] for name in TEXT_COLUMNS[3:]}
    frame = pd.DataFrame({name: text.cat.categories.take(text.cat.codes) for name, text in texts.items()})
    frame.insert(3, "negated", rows["negated"])
    return frame.assign(line=rows["line"])


def rows_of_frame(frame: pd.DataFrame) -> pd.DataFrame:
    """The rows that a user's `frame` stands for. It needs `gene` and `term`, and may have the other columns."""
    columns = {heading(str(name)): column for name, column in frame.reset_index(drop=True).items()}
    if missing := [name for name in ("gene", "term") if name not in columns]:
        raise InputError(f"has no column {missing[0]!r}. It needs gene and term", FRAME)
    if frame.empty:
        raise InputError("has no annotation rows", FRAME)
    rows = pd.DataFrame({"id": _texts(columns["gene"])})
    if (nameless := np.flatnonzero(rows["id"] == "")).size:
        raise InputError(f"has no gene in row {frame.index[nameless[0]]}", FRAME)
    lines = columns.get("line")
    is_numbered = lines is not None and pd.api.types.is_integer_dtype(lines) and lines.notna().all()
    rows["line"] = np.asarray(lines if is_numbered else np.arange(1, len(rows) + 1), np.int32)
    rows["term"] = _terms(_texts(columns["term"]), frame.index)
    for role, spellings in (ROLES | {"db": (), "code": (*ROLES["code"], "code")}).items():
        if name := next((name for name in spellings if name in columns), None):
            rows[role] = _texts(columns[name])
    rows["db"] = recode(rows["id"], lambda text: "".join(re.findall(r"^(\w+):.", text)))
    rows["id"] = recode(rows["id"], lambda text: re.sub(r"^\w+:(?=.)", "", text))
    return as_gaf(rows, "table")


def _texts(column: pd.Series) -> pd.Series:
    codes, values = pd.factorize(column.astype(object).map(str, na_action="ignore"), use_na_sentinel=True)
    texts = pd.Series(pd.Categorical([*(text.strip() for text in values), ""])).take(codes)
    return texts.reset_index(drop=True).cat.remove_unused_categories()


def _terms(texts: pd.Series, labels: pd.Index) -> np.ndarray:
    written = texts.cat.categories
    owners, found = find_terms(pa.array(written.tolist(), pa.utf8()))
    numbers = np.full(len(written), -1, np.int32)
    numbers[owners] = np.where(np.bincount(owners, minlength=1)[owners] == 1, found, -1)
    terms = numbers[texts.cat.codes]
    if (wrong := np.flatnonzero(terms < 0)).size:
        cause = f"has the term {texts[wrong[0]][:40]!r} in row {labels[wrong[0]]}"
        raise InputError(f"{cause}, not one GO id such as GO:0005634", FRAME)
    return terms
