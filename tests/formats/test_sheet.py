from datetime import date

import pytest
from examples import write
from hypothesis import given, settings
from hypothesis import strategies as st

from nogoa.errors import InputError
from nogoa.formats.sheet import read_sheet
from nogoa.pipeline.names import folder_name

CLEAN = (
    "species\tperiod\tdate\tgaf\tobo\n"
    "mouse\t2016\t2016-09-15\tdata/b.gaf\thttps://example.org/go.obo\n"
    "mouse\t2016\t2016-05-09\tdata/a.gaf\tgo.obo\n"
)


def summary(tmp_path, text):
    return [
        (period.species, period.name, period.gene_key, row.date, row.gaf, row.obo)
        for period in read_sheet(write(tmp_path / "sheet.tsv", text))
        for row in period.releases
    ]


def dated(recent, historical):
    return CLEAN.replace("2016-09-15", recent).replace("2016-05-09", historical)


def test_rows_are_sorted_and_paths_are_relative_to_the_sheet(tmp_path):
    first, second = summary(tmp_path, CLEAN)
    assert first[:4] == ("mouse", "2016", "id", date(2016, 5, 9))
    assert first[4].address == str(tmp_path.resolve() / "data/a.gaf")
    assert second[5].is_remote


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "My study\n\n" + CLEAN.replace("\nm", "\n\t\t\t\t\n# a note\nm"),
        CLEAN.replace("\t", " ; "),
        "".join('"' + line.replace("\t", '","') + '",,\n' for line in CLEAN.splitlines()),
        CLEAN.replace("species\tperiod", "Species\tPERIOD ").replace(
            "\nmouse\t2016\t2016-05", "\nMouse\t2016\t2016-05"
        ),
        CLEAN.replace("data/", "data\\"),
        CLEAN.replace("obo\n", "obo\tnotes\n", 1),
        dated("15.09.2016", "09.05.2016"),
        dated("9/15/16", "5/9/16"),
        dated("15 Sep 2016", "May 9, 2016"),
        dated("2016-09-15 00:00:00", "20160509"),
    ],
)
def test_a_sheet_from_a_spreadsheet_is_the_same_study(tmp_path, text):
    assert summary(tmp_path, text) == summary(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (dated("09/10/2016", "05/09/2016"), "line 2: .*day or its month first"),
        (dated("2016-09-15", "42499"), "line 3: '42499' is not a date"),
        (dated("2016-09-15", "2016-09-15"), "line 3: .*already has a release of 2016-09-15, on line 2"),
        (CLEAN.replace("\tobo", "\tontology"), "no column named obo"),
        (CLEAN.replace("\tobo", "\tobo\tgenekey"), "Did you mean 'gene_key'"),
        (CLEAN.replace("data/a.gaf", ""), "line 3: gaf is empty"),
        (CLEAN.replace("https", "ftp"), "line 2: obo must be"),
        (CLEAN.replace("\tobo", "\tobo\tgene_key").replace("go.obo", "go.obo\tname"), "not id or symbol"),
        (CLEAN.replace("mouse", "Möhre").encode("latin-1"), "line 2: is not UTF-8"),
        (CLEAN.replace("\nmouse", "\n#N/A", 1), "line 2: starts with #N/A"),
        (CLEAN.splitlines()[0], "lists no releases"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        summary(tmp_path, text)


@settings(derandomize=True, database=None)
@given(st.text(min_size=1, max_size=80) | st.sampled_from(["..", ".", "../x", "/etc", "a\\b", "{x}"]))
def test_any_name_is_one_folder(name):
    folder = folder_name(name)
    assert not set(folder) & set("/\\{}\0")
    assert not folder.startswith(".")
    assert 0 < len(folder.encode()) <= 150
    assert folder_name(name + "x") != folder
