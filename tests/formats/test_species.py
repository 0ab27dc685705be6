"""Files of several species."""

import pytest
from examples import gaf, obo, row, term, write

from nogoa.errors import InputError
from nogoa.formats import blocks
from nogoa.formats.annotations import annotation_file, read_annotation_file, read_annotations
from nogoa.formats.cleaning import split_file
from nogoa.releases.release import read_release

TAXA = ["taxon:4896", "taxon:9606|taxon:4896", "NCBITaxon:284812", "taxon:48960", "taxon:4896|taxon:9606"]
ROWS = [row(f"p{at}", 1, symbol="CDC2").replace("taxon:9606", taxon) for at, taxon in enumerate(TAXA)]


@pytest.mark.parametrize("taxon", [4896, "284812", "taxon:4896"])
@pytest.mark.parametrize("block_bytes", [10, 1000])
def test_a_taxon_picks_its_species_with_its_strains(tmp_path, taxon, block_bytes, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", block_bytes)
    path = write(tmp_path / "a.gaf", gaf(*ROWS))
    file = read_annotation_file(path, taxon=taxon)
    assert file.rows["line"].tolist() == [2, 4, 6]
    assert annotation_file(read_annotations(path), taxon=taxon).rows["line"].tolist() == [2, 4, 6]
    split_file(file, [1], tmp_path / "kept", tmp_path / "removed", ["Kept", "Removed"])
    assert (tmp_path / "kept").read_text() == gaf("!Kept", ROWS[0], ROWS[4])
    assert (tmp_path / "removed").read_text() == gaf("!Removed", ROWS[2])


def test_a_wrong_taxon_is_told_the_right_ones(tmp_path):
    path = write(tmp_path / "a.gaf", gaf(*ROWS))
    with pytest.raises(InputError, match=r"no row of taxon 10090. Its taxa include 4896, 9606"):
        read_annotation_file(path, taxon=10090)
    with pytest.raises(InputError, match="not an NCBI taxon number"):
        read_annotation_file(path, taxon="mouse!")


def test_a_file_without_taxa_is_of_the_given_one(tmp_path):
    path = write(tmp_path / "a.tsv", "g1\tGO:0005634\n")
    assert read_annotations(path, taxon=4530)["taxon"].tolist() == ["taxon:4530"]


def test_organisms_without_numbers_are_not_taken_for_the_given_one(tmp_path):
    rows = "Entry\tOrganism\tGO\nP1\tOlea europaea\tGO:0005634\nP2\tFicus carica\tGO:0005634\n"
    with pytest.raises(InputError, match="NCBI numbers"):
        read_annotations(write(tmp_path / "a.tsv", rows), taxon=4146)


def test_the_size_limit_applies_to_what_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_FILE_BYTES", 1000)
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 500)
    path = write(tmp_path / "a.gaf", gaf(*[ROWS[0]] * 50, ROWS[1]))
    assert read_annotation_file(path, taxon=9606).rows["line"].tolist() == [52]
    for taxon, message in ((None, "--taxon"), (4896, "for this taxon alone")):
        with pytest.raises(InputError, match=message):
            read_annotation_file(path, taxon=taxon)


def test_a_symbol_is_one_gene_only_within_its_species(tmp_path):
    release = read_release(write(tmp_path / "a.gaf", gaf(*ROWS)), write(tmp_path / "go.obo", obo(term(1))))
    keys, gene_of_row = release.genes("symbol")
    assert keys[gene_of_row].tolist() == ["CDC2", "CDC2@taxon:9606", "CDC2", "CDC2@taxon:48960", "CDC2"]
    assert (release.taxa.tolist(), release.taxon) == ([4896, 9606, 284812, 48960, 4896], "4896")
