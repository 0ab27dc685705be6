import gzip
import zipfile

import pytest
from examples import release, row, term, write

from nogoa.errors import InputError
from nogoa.formats.network import read_network
from nogoa.releases.interactions import match_network


@pytest.fixture
def genes(tmp_path):
    rows = [row(f"p{n}", 1, symbol=f"GENE{n}").replace("SYN1", f"ORF{n}|SHARED") for n in range(1, 5)]
    return release(tmp_path, "human", rows, [term(1)])


def pairs(path, genes):
    joined = match_network(read_network(path), genes, "symbol", str(path))
    found = {(joined.genes[a], joined.genes[b]) for a, b in zip(*joined.neighbours.nonzero(), strict=True)}
    assert found == {pair[::-1] for pair in found}
    return sorted(pair for pair in found if pair[0] <= pair[1]), joined.matched_genes, joined.network_genes


def biogrid(*edges):
    lines = ["#BioGRID Interaction ID\tEntrez Gene Interactor A"]
    for first, second, kind, *taxa in edges:
        cells = ["-"] * 24
        cells[7], cells[8], cells[12], cells[15], cells[16] = first, second, kind, *taxa
        lines.append("\t".join(cells))
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        "GENE1\tGENE2\nGENE2\tGENE3\n",
        "\ufeffProtein A;Protein B;Score\r\nGENE1;GENE2;0,5\r\n;;\r\nGENE2 ; GENE3;1\r\n",
        'My network\n# a note\n"GENE1","GENE2"\n"GENE2","GENE3"',
        "GENE1  GENE2\nGENE3 GENE2\nGENE2 GENE1\nGENE1 GENE1\n",
        "p1\tORF2\nORF2\tgene3\n",
    ],
)
def test_edge_lists_as_people_save_them(tmp_path, genes, text):
    assert pairs(write(tmp_path / "net.txt", text), genes) == ([("GENE1", "GENE2"), ("GENE2", "GENE3")], 3, 3)


def test_a_synonym_of_several_genes_matches_none(tmp_path, genes):
    assert pairs(write(tmp_path / "net.txt", "GENE1\tGENE2\nGENE1\tSHARED\n"), genes) == (
        [("GENE1", "GENE2")],
        2,
        3,
    )


def test_biogrid_gives_the_physical_pairs_of_the_species(tmp_path, genes):
    human = biogrid(
        ("GENE1", "GENE2", "physical", "9606", "9606"),
        ("GENE1", "GENE3", "genetic", "9606", "9606"),
        ("GENE1", "GENE4", "physical", "9606", "10090"),
    )
    mouse = biogrid(("Gene3", "Gene4", "physical", "10090", "10090"))
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("BIOGRID-ORGANISM-Homo_sapiens-3.4.136.tab2.txt", human)
        archive.writestr("BIOGRID-ORGANISM-Mus_musculus-3.4.136.tab2.txt", mouse)
    for path in (tmp_path / "all.zip", write(tmp_path / "human.gz", gzip.compress(human.encode()))):
        assert pairs(path, genes) == ([("GENE1", "GENE2")], 2, 2)
    with pytest.raises(InputError, match=r"GAF's taxon, 9606\. It has 10090"):
        pairs(write(tmp_path / "mouse.txt", mouse), genes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x\ty\ny\tz\n", "0 of its 3 genes .*'x' must match GAF column"),
        ("GENE1\tGENE2\nGENE3\nGENE1\tGENE4\n", "line 2: does not start with two gene names"),
        ("GENE1\tGENE2\n".encode("utf-16"), "not UTF-8"),
        ("", "no physical interaction"),
    ],
)
def test_a_wrong_network_is_refused(tmp_path, genes, text, message):
    with pytest.raises(InputError, match=message):
        pairs(write(tmp_path / "net.txt", text), genes)


def test_real_biogrid_files(shared_data):
    paths = list(shared_data.glob("small/biogrid*"))
    assert len(paths) == 3
    for path in paths:
        rows = [line.split("\t") for line in gzip.decompress(path.read_bytes()).decode().splitlines()]
        expected = {(c[7], c[8]) for c in rows if len(c) > 16 and c[12] == "physical" and c[15] == c[16]}
        edges = read_network(path)
        assert set(zip(edges["first"], edges["second"], strict=True)) == expected
