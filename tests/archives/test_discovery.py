"""`nogoa releases` against a mirror on loopback."""

import gzip

import pytest
from examples import write
from mirror import GO_LISTING, GOA, apache_listing, s3_listing
from servers import WEB_PAGE, Reply, serve

from nogoa.cli.main import main
from nogoa.formats.sheet import read_sheet

FILES = {
    "gene_association.goa_mouse.99.gz": "2012-07-09",
    "gene_association.goa_mouse.142.gz": "2016-04-11",
    "gene_association.goa_mouse.143.gz": "2016-05-09",
    "gene_association.goa_ref_mouse.142.gz": "2016-04-11",
    "gene_association.goa_ref_mouse.143.gz": "2016-05-09",
    "goa_mouse.gaf.144.gz": "2016-06-07",
    "goa_mouse.gaf.146.gz": "2016-09-17",
    "goa_mouse.gpa.145.gz": "2016-07-05",
    "goa_mouse_isoform.gaf.145.gz": "2016-07-05",
}
FOLDERS = ["2012-07-01", "2016-04-01", "2016-05-01", "2016-06-01", "2016-09-01", "2016-10-01", "current"]


@pytest.fixture
def archive(tmp_path):
    write(tmp_path / GOA / "old/MOUSE/index.html", apache_listing(FILES))
    write(tmp_path / GOA / "current_release_numbers.txt", "human\t161\t2016-10-03\nmouse\t147\t2016-10-03\n")
    write(tmp_path / GO_LISTING / "index.html", s3_listing(FOLDERS[3:]))
    with serve(tmp_path) as server:

        def releases(*options, species="mouse"):
            server.replies[f"{GO_LISTING}/"].clear()
            server.script(f"{GO_LISTING}/", Reply(body=s3_listing(FOLDERS[:3], token="next").encode()))
            return main(
                ["releases", species, "--mirror", server.url(), "--sheet", str(tmp_path / "s.tsv"), *options]
            )

        releases.server = server
        yield releases


def test_each_release_is_listed_once_with_its_nearest_ontology(archive, capsys, tmp_path):
    assert archive() == 0
    rows = listed(capsys)
    assert [(row[3].rpartition("/")[2], row[4].partition(".org/")[2]) for row in rows] == [
        ("gene_association.goa_mouse.99.gz", "2012-07-01/ontology/go.obo"),
        ("gene_association.goa_ref_mouse.142.gz", "2016-04-01/ontology/go-basic.obo"),
        ("gene_association.goa_ref_mouse.143.gz", "2016-05-01/ontology/go-basic.obo"),
        ("goa_mouse.gaf.144.gz", "2016-06-01/ontology/go-basic.obo"),
        ("goa_mouse.gaf.146.gz", "2016-10-01/ontology/go-basic.obo"),
        ("goa_mouse.gaf.gz", "2016-10-01/ontology/go-basic.obo"),
    ]
    assert not (tmp_path / "s.tsv").exists()


def test_a_range_starts_a_sheet_and_newer_ones_extend_it_once(archive, tmp_path):
    assert archive("--from", "2016-01-01", "--to", "2016-06-30", "--add", "--gene-key", "symbol") == 0
    assert len(read_sheet(tmp_path / "s.tsv")[0].releases) == 3
    for options in (["--newer"], ["--newer"], ["--from", "2016-01-01"]):
        assert archive(*options, "--add") == 0
        (period,) = read_sheet(tmp_path / "s.tsv")
        assert (period.name, period.gene_key, len(period.releases)) == ("2016", "symbol", 5)
    assert all(row.gaf.address.startswith("https://ftp.ebi.ac.uk/") for row in period.releases)


def test_a_spreadsheets_sheet_keeps_its_bytes_and_layout(archive, tmp_path):
    typed = (
        "\ufeffMy study\r\nDate;Species;Notes;Period;GAF;OBO\r\n15.09.2016;Mouse;é;mine;a.gaf;a.obo".encode()
    )
    write(tmp_path / "s.tsv", typed)
    assert archive("--newer", "--add") == 0
    assert (tmp_path / "s.tsv").read_bytes().startswith(typed + b"\r\n2016-10-03;Mouse;;mine;https://")
    assert len(read_sheet(tmp_path / "s.tsv")[0].releases) == 2


def test_a_wrong_species_or_a_web_page_is_an_error_with_the_address(archive, capsys):
    assert archive(species="muose") == 2
    assert "old/MUOSE/: the server answered 404" in capsys.readouterr().err
    archive.server.script(f"{GOA}/old/MOUSE/", WEB_PAGE)
    assert archive() == 2
    assert "old/MOUSE/: the answer lists no GAF of mouse" in capsys.readouterr().err


def listed(capsys):
    return [line.split("\t") for line in capsys.readouterr().out.splitlines()[1:]]


@pytest.mark.parametrize(
    ("numbers", "header", "newest"),
    [
        ("147\t2016-10-03", "2016-10-01", ["147", "2016-10-03"]),
        ("146\t2016-09-17", "2016-11-28", ["147", "2016-11-28"]),
        ("147\t2016-10-03", "2016-12-12", ["148", "2016-12-12"]),
        ("146\t2016-09-17", "2016-09-15", ["146", "2016-09-17"]),
    ],
)
def test_the_current_files_header_overrules_a_list_that_lags(
    archive, capsys, tmp_path, numbers, header, newest
):
    write(tmp_path / GOA / "current_release_numbers.txt", f"mouse\t{numbers}\n")
    write(
        tmp_path / GOA / "MOUSE/goa_mouse.gaf.gz",
        gzip.compress(f"!date-generated: {header} 10:00\n".encode()),
    )
    assert archive() == 0
    assert listed(capsys)[-1][:2] == newest


def test_gos_index_serves_when_its_bucket_is_closed(archive, capsys, tmp_path):
    (tmp_path / GO_LISTING / "index.html").unlink()
    assert archive() == 2
    write(tmp_path / "release.geneontology.org/index.html", '<a href="/2016-09-01/index.html">2016-09-01</a>')
    assert archive() == 0
    assert "/2016-09-01/" in listed(capsys)[-1][4]
