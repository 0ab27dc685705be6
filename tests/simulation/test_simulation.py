import csv
import gzip
from collections import Counter, defaultdict
from itertools import combinations, pairwise

import pytest
from goatools.obo_parser import GODag

from nogoa.errors import InputError
from nogoa.simulation.archive import Simulation, write_archive

GENE, QUALIFIER, TERM, CODE, SOURCE, ASPECT, NAME, SYNONYM, GROUP = 1, 3, 4, 6, 7, 8, 9, 10, 14


def read_text(path):
    return gzip.decompress(path.read_bytes()).decode() if path.suffix == ".gz" else path.read_text()


def split_rows(text):
    return [line.split("\t") for line in text.splitlines() if line[0] not in "!#"]


def annotations(rows):
    return {(row[GENE], row[TERM]) for row in rows if "NOT" not in row[QUALIFIER] and row[CODE] != "ND"}


def withdrawn_share(earlier, later):
    genes = {row[GENE] for row in later}
    compared = annotations(row for row in earlier if row[GENE] in genes)
    return len(compared - annotations(later)) / len(compared)


def files(folder):
    return {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_archive(tmp_path_factory.mktemp("simulated")).parent


@pytest.fixture(scope="module")
def sheet(folder):
    return list(csv.DictReader(read_text(folder / "releases.tsv").splitlines(), delimiter="\t"))


@pytest.fixture(scope="module")
def gafs(folder, sheet):
    """Four releases of the first species, then four of the second."""
    return [split_rows(read_text(folder / row["gaf"])) for row in sheet]


def test_the_sheet_names_every_file_and_each_says_it_is_simulated(folder, sheet):
    named = {row[column] for row in sheet for column in ("gaf", "obo", "network")} - {""}
    assert named | {"releases.tsv"} == {name.as_posix() for name in files(folder)}
    assert [index for index, row in enumerate(sheet) if row["network"]] == [2]
    assert all("Simulated by nogoa" in read_text(folder / name)[:200] for name in named)


def test_a_seed_fixes_the_bytes_and_a_second_call_touches_nothing(folder, tmp_path):
    def contents(root):
        return {name: path.read_bytes() for name, path in files(root).items()}

    def times():
        return {name: path.stat().st_mtime_ns for name, path in files(tmp_path).items()}

    write_archive(tmp_path)
    assert contents(tmp_path) == contents(folder)
    before = times()
    write_archive(tmp_path)
    assert times() == before
    write_archive(tmp_path, seed=1)
    assert contents(tmp_path) != contents(folder)


def test_rows_are_valid_in_both_gaf_versions(gafs):
    assert {len(row) for rows in gafs for row in rows} == {17}
    assert {row[QUALIFIER] for row in gafs[0]} == {"", "NOT"}
    assert {"enables", "NOT|involved_in"} <= {row[QUALIFIER] for row in gafs[3]}
    assert {"IEA", "IBA", "IDA", "ND"} <= {row[CODE] for row in gafs[0]}
    assert {"InterPro", "UniProtKB-KW", "PANTHER"} <= {row[SOURCE].split(":")[0] for row in gafs[0]}


def test_an_independent_reader_finds_every_annotated_term_in_its_branch(folder, sheet, gafs, tmp_path):
    namespaces = {"P": "biological_process", "C": "cellular_component", "F": "molecular_function"}
    obo = tmp_path / "go.obo"
    for release, rows in zip(sheet[:4], gafs[:4], strict=True):
        obo.write_text(read_text(folder / release["obo"]))
        dag = GODag(str(obo), optional_attrs={"relationship"}, load_obsolete=True, prt=None)
        assert all(dag[row[TERM]].namespace == namespaces[row[ASPECT]] for row in rows)
        roots = {term.id for term in dag.values() if not term.parents and not term.is_obsolete}
        assert roots == {"GO:0008150", "GO:0005575", "GO:0003674"}


def test_terms_are_added_merged_and_made_obsolete(folder, sheet):
    def tagged(text, tag):
        return {line.split()[1] for line in text.splitlines() if line.startswith(f"{tag}:")}

    for earlier, later in pairwise(read_text(folder / row["obo"]) for row in sheet[:4]):
        assert tagged(later, "id") - tagged(earlier, "id")
        assert tagged(later, "alt_id") & tagged(earlier, "id")
        assert all(later.count(tag) > earlier.count(tag) for tag in ("replaced_by:", "consider:"))
        assert tagged(later, "relationship") == {"part_of", "regulates"}


def test_each_release_withdraws_and_adds_a_few_percent(gafs):
    for earlier, later in pairwise(gafs[4:]):
        assert 0.035 < withdrawn_share(earlier, later) < 0.065
        assert 0.03 < withdrawn_share(later, earlier) < 0.1
    first, last = ({row[GENE] for row in rows} for rows in (gafs[4], gafs[7]))
    assert first - last and last - first


def test_electronic_annotations_are_withdrawn_more_than_experimental_ones(gafs):
    iea, ida = ([row for row in gafs[4] if row[CODE] == code] for code in ("IEA", "IDA"))
    assert withdrawn_share(iea, gafs[7]) > 2 * withdrawn_share(ida, gafs[7])


def test_only_the_first_species_loses_a_whole_group_in_its_last_pair(gafs):
    screen = [annotations(row for row in rows if row[GROUP] == "SimScreen") for rows in gafs]
    assert len(screen[2] - annotations(gafs[3])) >= 60
    assert not any(screen[3:])


def test_there_are_twins_and_terms_that_nearly_always_or_never_meet(gafs):
    terms_of, genes_of = defaultdict(set), defaultdict(set)
    for gene, term in annotations(gafs[4]):
        terms_of[gene].add(term)
        genes_of[term].add(gene)
    assert sum(count > 1 for count in Counter(map(frozenset, terms_of.values())).values()) >= 10
    common = [genes for genes in genes_of.values() if len(genes) > 50]
    overlaps = [len(one & other) / len(one) for one, other in combinations(common, 2)]
    assert any(0.95 < overlap < 1 for overlap in overlaps)
    assert any(0 < overlap < 0.03 for overlap in overlaps)


def test_the_network_mostly_links_genes_of_one_family(folder, sheet, gafs):
    family = {row[SYNONYM]: row[NAME] for rows in gafs[:4] for row in rows}
    edges = split_rows(read_text(folder / sheet[2]["network"]))
    assert 0.7 < sum(family[one] == family[other] for one, other in edges) / len(edges) < 0.95


@pytest.mark.parametrize("releases", [1, 2, 12])
def test_the_smallest_simulation_gives_a_text_for_each_date(releases):
    dates = [f"2015-{month + 1:02d}-05" for month in range(releases)]
    simulation = Simulation(dates, genes=20, terms=100)
    for date, obo, gaf in zip(dates, simulation.obo_texts(), simulation.gaf_texts("cow"), strict=True):
        assert f"data-version: releases/{date}" in obo
        assert f"!Generated: {date}" in gaf
        assert split_rows(gaf)


def test_too_small_a_simulation_is_refused(tmp_path):
    with pytest.raises(InputError, match="100 terms"):
        write_archive(tmp_path, terms=10)
