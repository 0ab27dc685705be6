"""Quotes, commas and marks in the files that people type."""

import pandas as pd
import pytest
from examples import write

from nogoa.formats.curation import read_gene_list
from nogoa.formats.item_table import read_item_lines, read_item_table
from nogoa.formats.sheet import read_sheet
from nogoa.formats.typed_table import read_typed_table
from nogoa.releases.gene_names import match_names


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"never closed', '"never closed'),
        ('"nuclear" says the paper', '"nuclear" says the paper'),
        ('5" end', '5" end'),
        ('"a, b"', "a, b"),
        ('"say ""no"""', 'say "no"'),
        ('"two\nlines"', "two\nlines"),
        ('"a\ttab"', "a\ttab"),
    ],
)
def test_no_note_swallows_later_rows(tmp_path, written, meant):
    path = write(tmp_path / "a.tsv", f'gene\tnote\na\t{written}\nb\tplain\nc\tit is 3"\n')
    notes = {cells["gene"]: cells["note"] for _, cells in read_typed_table(path, ["gene"])}
    assert notes == {"a": meant, "b": "plain", "c": 'it is 3"'}


@pytest.mark.parametrize("ditto", ['"', '""""'])
def test_ditto_marks_repeat_the_cell_above(tmp_path, ditto):
    rows = ["mouse\t2016\t2016-01-01\ta\tgo", "~\t~\t2016-02-01\tb\t~", "~\t~\t2016-03-01\tc\t~"]
    text = "species\tperiod\tdate\tgaf\tobo\n" + "\n".join(rows).replace("~", ditto)
    (period,) = read_sheet(write(tmp_path / "sheet.tsv", text))
    assert (period.species, [row.obo.address[-3:] for row in period.releases]) == ("mouse", ["/go"] * 3)


def test_a_sheet_says_how_to_read_each_file(tmp_path):
    text = "species,period,date,gaf,obo,Taxon,gene column,gpi\nx,1,2016-01-01,a,go,9606,Entry,a.gpi\n"
    (release,) = read_sheet(write(tmp_path / "sheet.csv", text))[0].releases
    assert dict(release.gaf.options) == {"taxon": "9606", "gene_column": "Entry", "gpi": f"{tmp_path}/a.gpi"}


@pytest.mark.parametrize(
    "text",
    [
        "ARG5,6\nCDC28\nYAL024C\n",
        "ARG5,6, CDC28,YAL024C",
        '# genes\n"ARG5,6",1.5\nCDC28,0.25\nYAL024C,2\n',
        "ARG5,6\t1,5\nCDC28\t2\nYAL024C\t3\n",
    ],
)
def test_a_symbol_may_hold_a_comma(tmp_path, text):
    assert read_gene_list(write(tmp_path / "genes", text)) == ["ARG5,6", "CDC28", "YAL024C"]


def test_a_column_of_small_numbers_is_not_part_of_the_symbols(tmp_path):
    assert read_gene_list(write(tmp_path / "genes", "A1,2\nB2,1\nC3,4\nD,4\n")) == ["A1", "B2", "C3", "D"]


def test_a_numbered_record_is_not_a_comment(tmp_path):
    assert read_item_table(write(tmp_path / "a", "record,item\n# note\n#1001,tea\n")) == (["#1001"], ["tea"])
    assert read_item_lines(write(tmp_path / "b", "# note\n#1,tea\n"))[1] == ["#1", "tea"]


def test_a_synonym_names_a_gene_that_nothing_better_names():
    genes = pd.DataFrame(
        {"gene": ["S:1", "S:2"], "symbol": ["LTE1", "MSI2"], "synonyms": ["YAL024C|MSI2|both", "both"]}
    )
    found = match_names(genes, ["yal024c", "MSI2", "both", "1"])
    assert sorted(found.itertuples(index=False, name=None)) == [
        ("1", "S:1"),
        ("MSI2", "S:2"),
        ("yal024c", "S:1"),
    ]
