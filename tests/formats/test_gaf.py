import gzip
import io
import lzma
import zipfile
from datetime import date

import pandas as pd
import pytest
from examples import BASE_ROW, gaf, row, write
from hypothesis import given, settings
from hypothesis import strategies as st

from nogoa.errors import InputError
from nogoa.formats import blocks
from nogoa.formats.annotations import read_annotation_file
from nogoa.formats.gaf import COLUMNS


def rows_of(tmp_path, content, name="a.gaf"):
    return read_annotation_file(write(tmp_path / name, content)).rows.drop(columns="line").astype(object)


def test_reads_each_column(tmp_path):
    parsed = read_annotation_file(write(tmp_path / "a.gaf", "!Generated: 2016-05-09 10:00\n" + BASE_ROW))
    assert parsed.generated == date(2016, 5, 9)
    assert parsed.rows.iloc[0].to_dict() == {
        "line": 2,
        "db": "UniProtKB",
        "id": "P00001",
        "symbol": "GENE1",
        "qualifier": "",
        "term": 5634,
        "reference": "PMID:1",
        "code": "IDA",
        "with_from": "",
        "synonyms": "SYN1",
        "taxon": "taxon:9606",
        "date": "20150101",
        "assigned_by": "UniProt",
        "aspect": "C",
        "description": "Protein one",
        "gene_type": "protein",
        "extension": "",
        "isoform": "",
        "negated": False,
    }


@pytest.mark.parametrize(
    "content",
    [
        f"{BASE_ROW}\n{BASE_ROW}",
        f"!a comment\n!gaf-version: 2.2\n{BASE_ROW}\n!between\n\n \t\n{BASE_ROW}\n",
        gaf(BASE_ROW[:-1], BASE_ROW[:-2]),
        gaf(BASE_ROW[:-2], BASE_ROW).replace("\n", "\r\n"),
        "\ufeff" + gaf(BASE_ROW, BASE_ROW.replace("GENE1", " GENE1 ")),
        gaf(BASE_ROW, BASE_ROW).encode().replace(b"GENE1", b"GENE1\xa0", 1),
        gzip.compress(gaf(BASE_ROW, BASE_ROW).encode()),
    ],
    ids=["no header", "comments", "short rows", "CRLF", "BOM and spaces", "Latin-1", "gzip by content"],
)
def test_files_as_people_save_them_read_the_same(tmp_path, content):
    pd.testing.assert_frame_equal(rows_of(tmp_path, content), rows_of(tmp_path, gaf(BASE_ROW, BASE_ROW)))


def test_negation_is_one_item_of_the_qualifier(tmp_path):
    qualifiers = ["located_in", "NOT|located_in", "NOT", "contributes_to|NOT", "cannot"]
    rows = rows_of(tmp_path, gaf(*(row("p", 1, qualifier=qualifier) for qualifier in qualifiers)))
    assert rows["negated"].tolist() == [False, True, True, True, False]


def test_odd_symbols_stay_text(tmp_path):
    symbols = ["NA", "null", "beta'COP", '"quoted', "a!b", "007"]
    assert rows_of(tmp_path, gaf(*(row("p", 1, symbol=s) for s in symbols)))["symbol"].tolist() == symbols


def test_an_unknown_code_is_kept_and_reported_once(tmp_path, caplog):
    rows = rows_of(tmp_path, gaf(row("a", 1, "HDA"), row("b", 1, "XYZ"), row("c", 1, "XYZ")))
    assert rows["code"].tolist() == ["HDA", "XYZ", "XYZ"]
    assert ["XYZ" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gaf(BASE_ROW, BASE_ROW.replace("GENE1\t", "GENE1\t\tNOT")), r"a\.gaf, line 3: column 5 is 'NOT'"),
        (gaf(BASE_ROW, BASE_ROW[:40]), r"line 3: has 6 tab-separated"),
        ("!gpa-version: 1.1\n" + BASE_ROW, "line 2: column 4 is ''"),
        (BASE_ROW.replace("GENE1\t", "GENE1\t\tNOT"), "line 1: column 5 is 'NOT'"),
        (gaf(BASE_ROW + BASE_ROW), "line 2: holds two rows"),
        (gaf(BASE_ROW[:-25] + BASE_ROW), "line 2: holds two rows"),
        (gaf(), "no annotation rows"),
        ("", "no annotation rows"),
        (gaf(BASE_ROW).encode("utf-16"), "not UTF-8"),
        (gzip.compress(gaf(*[BASE_ROW] * 100).encode())[:-12], "cut off or damaged"),
        (gaf(BASE_ROW, "x" * (blocks.MAX_LINE_BYTES + 5)), "line 3: is longer than the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_files_are_refused_by_name(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_annotation_file(write(tmp_path / "a.gaf", content))


def test_blocks_change_neither_rows_nor_line_numbers(tmp_path, monkeypatch):
    path = write(
        tmp_path / "a.gaf", gaf(*["!" + "long header " * 40], *(row(f"p{n % 7}", n) for n in range(50)))
    )
    whole = read_annotation_file(path).rows
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 300)
    pd.testing.assert_frame_equal(read_annotation_file(path).rows.astype(object), whole.astype(object))


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_FILE_BYTES", 5000)
    with pytest.raises(InputError, match="file of one species"):
        read_annotation_file(write(tmp_path / "a.gaf.gz", gzip.compress(gaf(*[BASE_ROW] * 100).encode())))


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 330), st.integers(0, 4), st.binary(max_size=3)), max_size=4))
def test_damaged_files_are_refused_or_read_as_plain_splitting_reads_them(tmp_path_factory, edits):
    content = gaf(BASE_ROW, row("b", 2), row("c", 3)).encode()
    for at, removed, added in edits:
        content = content[:at] + added + content[at + removed :]
    try:
        rows = read_annotation_file(write(tmp_path_factory.getbasetemp() / "fuzz.gaf", content)).rows
    except InputError as error:
        assert "fuzz.gaf" in str(error)
        return
    lines = content.decode("utf-8-sig", "ignore").split("\n")
    for parsed in rows.itertuples():
        cells = lines[parsed.line - 1].split("\t")
        assert (parsed.id, parsed.term) == (cells[1].strip(), int(cells[4].strip()[3:]))


def test_every_real_gaf_matches_plain_splitting(shared_data):
    paths = [*shared_data.glob("small/*.gaf.gz"), *shared_data.glob("raw/*.gaf.gz")]
    assert len(paths) > 10
    for path in paths:
        text = gzip.decompress(path.read_bytes()).decode(errors="ignore")
        lines = [line for line in text.split("\n") if line.strip() and not line.startswith("!")]
        rows = read_annotation_file(path).rows
        assert len(rows) == len(lines)
        for name in COLUMNS.keys() - {"term"}:
            assert rows[name].iloc[::97].tolist() == [
                f"{line}\t\t".split("\t")[COLUMNS[name]].strip() for line in lines[::97]
            ]


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_zip_of_one_file_is_read(tmp_path):
    content = zipped(**{"a.gaf.gz": gzip.compress(gaf(BASE_ROW).encode()), "__MACOSX/._a.gaf.gz": b"\0\5"})
    assert rows_of(tmp_path, content, "a.zip")["id"].tolist() == ["P00001"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.zip", zipped(a="", b=""), r"holds 2 files \(a, b\)"),
        ("a.zip", zipped(a=gaf(BASE_ROW))[:-30], "cut off or damaged"),
        ("a.xlsx", zipped(**{"[Content_Types].xml": ""}), "is a workbook. Save it as"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(50), "is a workbook. Save it as"),
        ("a.xz", lzma.compress(b"a" * 99)[:30] + bytes(40), "cut off or damaged"),
    ],
    ids=["two files", "cut zip", "xlsx", "xls", "xz"],
)
def test_packed_files_are_told_what_to_do(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        rows_of(tmp_path, content, name)


@pytest.mark.parametrize("start", ["", "#", "!#"])
def test_a_line_of_column_names_is_passed_over(tmp_path, start):
    names = start + "DB\tGeneID\tSymbol\tQualifier\tGO_ID" + "\tother" * 12
    assert rows_of(tmp_path, gaf(names, BASE_ROW))["id"].tolist() == ["P00001"]


def test_odd_rows_are_counted_and_broken_ones_can_be_kept(tmp_path):
    rows = [row("a", 1, "NO_MAPPING"), row("", 1, symbol="x"), row("b", 1, "")]
    file = read_annotation_file(write(tmp_path / "a.gaf", gaf(*rows)))
    assert file.rows["code"].tolist() == ["NO_MAPPING", ""]
    assert [note[:32] for note in file.notes] == [
        "1 line(s) with no gene id were p",
        "2 row(s) have evidence that is n",
    ]
    path = write(tmp_path / "b.gaf", gaf(*rows, BASE_ROW.replace("GO:0", "GO"), "UniProtKB\tc"))
    broken = read_annotation_file(path, keep_broken=True).broken
    assert broken[["line", "gene"]].values.tolist() == [
        [3, "UniProtKB"],
        [5, "UniProtKB:P00001"],
        [6, "UniProtKB:c"],
    ]


@pytest.mark.parametrize(
    "header",
    [
        "!Date Generated by GOC: 2017-01-14\n!Source header:\n!Generated: 2016-12-01 08:00",
        "!GOC Validation Date: 02/17/2017 $\n!Submission Date: 1/14/2017",
        "!Date: 01/14/2017",
        "!Date: 2017/01/14",
        "!generated-by: SGD\n!date-generated: 20170114",
    ],
)
def test_the_first_date_line_dates_the_file(tmp_path, header):
    assert read_annotation_file(write(tmp_path / "a.gaf", gaf(header, BASE_ROW))).generated == date(
        2017, 1, 14
    )


@pytest.mark.parametrize(
    ("written", "day"), [("", None), ("20245230", None), ("2024-01-15", date(2024, 1, 15))]
)
def test_a_file_needs_no_date(tmp_path, written, day):
    assert read_annotation_file(write(tmp_path / "a.gaf", BASE_ROW.replace("20150101", written))).day == day
