"""The writer of result tables, against pandas' own."""

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from nogoa.formats import tsv

CELLS = st.tuples(
    st.text("ab é\"\t\n'=-@", max_size=4), st.floats(), st.integers(-(2**62), 2**62), st.booleans()
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(CELLS, max_size=7))
def test_it_writes_what_pandas_would_with_formulas_guarded(tmp_path_factory, rows):
    table = pd.DataFrame(rows, columns=["symbol", "score", "count", "is\tit"])
    table["score"] += 0.0
    table["kind"] = table["symbol"].astype("category")
    table["maybe"] = table["count"].astype("Int64").mask(table["count"] % 2 == 0)
    guarded = [("'" if text.lstrip("'")[:1] in tuple("=+-@") else "") + text for text in table["symbol"]]
    expected = table.assign(symbol=guarded, kind=guarded).to_csv(sep="\t", index=False, float_format="%.6g")
    path = tmp_path_factory.getbasetemp() / "table.tsv"
    tsv.write_tsv(path, table)
    assert path.read_bytes().decode() == expected


def test_blocks_make_one_table_that_reads_back(tmp_path, monkeypatch):
    monkeypatch.setattr(tsv, "_ROWS_AT_ONCE", 2)
    table = pd.DataFrame({"gene": ["=1", "007", "", "NA", "a\rb"], "score": [0.5, np.nan, 1e-9, 2, 3]})
    tsv.write_tsv_blocks(tmp_path / "t.tsv.gz", [table[:3], table[3:]])
    pd.testing.assert_frame_equal(tsv.read_tsv(tmp_path / "t.tsv.gz"), table, check_dtype=False)
