"""Fetching what a command was not given, against a mirror on loopback."""

import gzip
import os
import socket
from dataclasses import replace
from datetime import date

import pytest
from examples import gaf, obo, write
from knowledge_examples import FILES, FROG, TERMS, YEAST, line, taxdump
from mirror import GO_LISTING, GOA, mirror_name, s3_listing
from servers import WEB_PAGE, Reply, serve

from nogoa.archives import fetching
from nogoa.archives.fetching import fetch_gaf, fetch_ontology
from nogoa.archives.knowledge_files import PUBLISHED
from nogoa.cli.main import main
from nogoa.errors import InputError
from nogoa.knowledge.fetching import fetch_knowledge

RELEASES, CURRENT = "release.geneontology.org", "current.geneontology.org"
HEADER = "!go-version: http://purl.obolibrary.org/obo/go/releases/2026-01-04/extensions/go-plus.ofn\n"


def address(name, choice=0):
    return mirror_name(f"{PUBLISHED[name][choice]}/{name}")


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("NOGOA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(fetching, "POLICY", replace(fetching.POLICY, sleep=lambda _: None))
    monkeypatch.chdir(tmp_path)
    root = tmp_path / "mirror"
    for name, content in (FILES | {"taxdump.tar.gz": taxdump()}).items():
        write(root / address(name), content)
    for folder in (f"{RELEASES}/2025-10-10", f"{RELEASES}/2026-01-23", CURRENT):
        write(root / folder / "ontology/go-basic.obo", obo(f"remark: {folder}\n", *TERMS))
    write(root / GO_LISTING / "index.html", s3_listing(["2025-10-10", "2026-01-23"]))
    write(tmp_path / "a.gaf", HEADER + gaf(line("a", 4, "IEA"), line("b", 5, reference="PMID:666")))
    with serve(root) as server:
        yield server


@pytest.fixture
def dead_mirror(server):
    """A port of our own that refuses every connection."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


def test_a_file_alone_is_checked_and_then_again_with_no_network(server, dead_mirror, tmp_path, capsys):
    assert main(["check", "a.gaf", "--mirror", server.url()]) == 1
    assert "2 errors" in (first := capsys.readouterr().out)
    assert not any("taxdump" in request.name for request in server.requests)
    assert main(["check", "a.gaf", "--mirror", dead_mirror]) == 1
    assert capsys.readouterr().out == first


def test_with_an_ontology_given_nothing_is_asked_of_the_network_or_the_cache(server, tmp_path, capsys):
    fetch_knowledge([], server.url())
    server.requests.clear()
    assert (
        main(["check", "a.gaf", str(write(tmp_path / "go.obo", obo(*TERMS))), "--mirror", server.url()]) == 0
    )
    assert not server.requests
    assert "not checked; it needs retracted-publications.txt: run `nogoa knowledge" in capsys.readouterr().out


def test_no_network_at_all_ends_with_the_address_and_the_remedy(dead_mirror, tmp_path, capsys):
    assert main(["check", "a.gaf", "--mirror", dead_mirror]) == 2
    error = capsys.readouterr().err
    assert f"{dead_mirror}/{RELEASES}/2026-01-04" in error and "give an OBO file" in error
    assert main(["knowledge", "k", "--mirror", dead_mirror]) == 2
    with pytest.raises(InputError, match="give the annotation file itself"):
        fetch_gaf("mouse", dead_mirror)
    assert not [
        path for folder in ("k", "cache") for path in (tmp_path / folder).rglob("*") if path.is_file()
    ]
    assert not (tmp_path / "violations.tsv").exists()


def test_a_host_that_is_down_is_not_asked_for_each_file(server):
    for name in PUBLISHED:
        server.script(address(name), *[Reply(hang_up=True)] * 3)
    fetch_knowledge([FROG], server.url())
    assert len(server.requests) == fetching.POLICY.attempts


def test_a_missing_knowledge_file_leaves_only_its_own_check_undone(server, capsys, caplog):
    (server.folder / address("retracted-publications.txt")).unlink()
    assert main(["check", "a.gaf", "--mirror", server.url()]) == 1
    assert "cannot fetch retracted-publications.txt" in caplog.text and "404" in caplog.text
    out = capsys.readouterr().out
    assert "1 error and" in out and "Retracted paper (GORULE:0000022): not checked" in out


def test_the_ontology_is_the_named_one_else_the_nearest_else_the_current(server):
    def source(day):
        return fetch_ontology(day, server.url()).read_text().split("remark: ")[1].split()[0]

    assert source(date(2025, 10, 10)) == f"{RELEASES}/2025-10-10"
    assert len(server.requests) == 1
    assert source(date(2026, 1, 4)) == f"{RELEASES}/2026-01-23"
    assert source(None) == CURRENT
    (server.folder / GO_LISTING / "index.html").unlink()
    assert source(date(2025, 11, 1)) == CURRENT
    write(server.folder / RELEASES / "index.html", '<a href="2025-10-10/index.html">2025-10-10</a>')
    assert source(date(2025, 11, 1)) == f"{RELEASES}/2025-10-10"


def test_the_whole_taxonomy_is_fetched_only_for_a_taxon_that_needs_it(server):
    assert not (fetch_knowledge([YEAST, 0], server.url()) / "taxdump.tar.gz").exists()
    assert (fetch_knowledge([YEAST, FROG], server.url()) / "taxdump.tar.gz").exists()


def test_an_old_copy_is_renewed_and_serves_if_that_fails(server, caplog):
    path = fetch_knowledge([], server.url()) / "rules.txt"
    os.utime(path, (0, 0))
    server.script(address("rules.txt"), Reply(body=b"GO:0000001\tnot a term\n"))
    fetch_knowledge([], server.url())
    assert path.read_text() == FILES["rules.txt"] and "using the rules.txt of 19" in caplog.text
    write(server.folder / address("rules.txt"), newer := "GO:0000002\tGO:0000003\n")
    fetch_knowledge([], server.url())
    assert path.read_text() == newer


@pytest.mark.parametrize(
    ("species", "name"),
    [
        ("Mouse", f"{GOA}/MOUSE/goa_mouse.gaf.gz"),
        ("mouse", f"{CURRENT}/annotations/gaf/MOUSE-uniprot.gaf.gz"),
        ("mouse", f"{CURRENT}/annotations/mgi.gaf.gz"),
        ("pombe", f"{CURRENT}/annotations/gaf/SCHPO-mod.gaf.gz"),
        ("xenla", f"{CURRENT}/annotations/gaf/XENLA-uniprot.gaf.gz"),
    ],
)
def test_a_species_current_annotations_are_found_at_ebi_or_go(server, species, name):
    with pytest.raises(InputError, match=r"404.*species' name"):
        fetch_gaf(species, server.url())
    content = write(server.folder / name, gzip.compress(gaf(line("a", 4)).encode())).read_bytes()
    assert fetch_gaf(species, server.url()).read_bytes() == content


def test_a_folder_is_filled_and_what_it_has_is_kept_unless_asked(server, tmp_path, capsys):
    mine = write(tmp_path / "k/rules.txt", "GO:0000002\tGO:0000003\n")
    server.script(address("gorefs.yaml"), WEB_PAGE)
    (server.folder / address("ncbitaxon_import.obo")).rename(
        write(server.folder / address("ncbitaxon_import.obo", 1), "")
    )
    assert main(["knowledge", "k", "--mirror", server.url()]) == 2
    assert "could not fetch gorefs.yaml." in capsys.readouterr().err
    assert main(["knowledge", "k", "--mirror", server.url()]) == 0
    assert {path.name for path in mine.parent.iterdir()} == set(PUBLISHED)
    assert mine.read_text() != FILES["rules.txt"]
    assert main(["knowledge", "k", "--update", "--mirror", server.url()]) == 0
    assert mine.read_text() == FILES["rules.txt"]


def test_a_cache_that_cannot_be_written_is_one_clear_error(server, tmp_path, monkeypatch):
    monkeypatch.setenv("NOGOA_CACHE", str(tmp_path / "a.gaf"))
    with pytest.raises(InputError, match=r"cannot be written.*NOGOA_CACHE"):
        fetch_ontology(date(2025, 10, 10), server.url())
