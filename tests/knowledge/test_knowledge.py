import pytest
from examples import obo, term, write
from knowledge_examples import BACTERIA, E_COLI, FROG, HUMAN, TERMS, YEAST, taxdump, write_knowledge

from nogoa.errors import InputError
from nogoa.formats.taxonomy import read_taxon_obo, shipped_tree, species_name, species_of
from nogoa.knowledge import load_knowledge
from nogoa.releases.ontology import read_ontology
from nogoa.species import MODEL_SPECIES


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NOGOA_CACHE", str(tmp_path / "cache"))


def impossible(knowledge, taxon, folder, terms=TERMS):
    ontology = read_ontology(write(folder / "go.obo", obo(*terms)))
    return ontology.hierarchy.terms[knowledge.impossible_terms(taxon, ontology)].tolist()


@pytest.mark.parametrize(
    ("taxon", "expected"),
    [
        (YEAST, [2, 3, 4, 6]),
        (HUMAN, [3, 6]),
        (E_COLI, []),
        (BACTERIA, []),  # It may be an enterobacterium.
        (77133, []),  # And so may an uncultured one.
        (2157, [6]),
        (10090, [3, 6]),  # From the excerpt that comes with nogoa.
        (FROG, [3, 6]),
        (8356, [3, 6]),  # A retired number.
        (256318, []),  # A metagenome.
        (424242, []),
        (0, []),
    ],
)
def test_terms_that_are_impossible_in_a_taxon(tmp_path, taxon, expected):
    assert impossible(load_knowledge(write_knowledge(tmp_path, dump=True)), taxon, tmp_path) == expected


def test_computed_constraints_do_not_follow_the_edges_of_another_release(tmp_path):
    moved = [*TERMS, term(20, 2)]
    folder = write_knowledge(tmp_path)
    assert impossible(load_knowledge(folder), YEAST, tmp_path, moved) == [2, 3, 4, 6]
    own = "\n[Term]\nid: GO:0000002\nproperty_value: RO:0002161 NCBITaxon:4751\n"
    write(folder / "go-computed-taxon-constraints.obo", obo(own))
    assert impossible(load_knowledge(folder), YEAST, tmp_path, moved) == [2, 4, 20]


def test_a_union_whose_members_are_not_known_rules_out_nothing(tmp_path):
    (write_knowledge(tmp_path) / "go-taxon-groupings.obo").unlink()
    assert impossible(load_knowledge(tmp_path), HUMAN, tmp_path) == [6]


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Fungi or Bacteria", []),
        ("Prokaryota", [2, 4]),
        ("Viridiplantae or Cyanobacteria", [2, 4]),
        ("Bacteria or Unikonta", []),
    ],
)
def test_the_older_tables_name_a_union_by_its_members(tmp_path, label, expected):
    table = f"defined_class\ttaxon\ttaxon_label\nGO:0000002\tNCBITaxon_Union:0000099\t{label}\n"
    write(tmp_path / "only_in_taxon.tsv", table)
    assert impossible(load_knowledge(tmp_path), YEAST, tmp_path) == expected


def test_a_given_lineage_serves_for_any_taxon(tmp_path):
    lineages = write(tmp_path / "mine.csv", "taxon,group,name\n424242,4751,Fungi\n")
    assert impossible(load_knowledge(write_knowledge(tmp_path), lineages=lineages), 424242, tmp_path) == [
        2,
        3,
        4,
        6,
    ]


def test_the_dump_is_read_only_for_a_taxon_that_needs_it_and_only_once(tmp_path, monkeypatch):
    folder = write_knowledge(tmp_path / "k", dump=True)
    assert load_knowledge(folder).taxonomy.lineage(HUMAN)
    assert not (tmp_path / "cache").exists()
    expected = {131567: "cellular organisms", 2759: "Eukaryota", 8354: "Xenopus", FROG: 'Xenopus "laevis"'}
    assert load_knowledge(folder).taxonomy.lineage(FROG) == expected
    monkeypatch.setattr("nogoa.knowledge.taxonomy.read_taxdump", None)
    assert load_knowledge(folder).taxonomy.lineage(8356) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("taxdump.tar.gz", taxdump()[:-200], "cannot be read as NCBI's taxonomy"),
        ("go-computed-taxon-constraints.obo", "<html>", "lists no constraint"),
        ("ncbitaxon_import.obo", "", "no taxon with a parent"),
        ("go-taxon-groupings.obo", "", "no union"),
        ("retracted-publications.txt", "PMID:1\nPMID:2x\n", "line 2: 'PMID:2x' is not a paper's id"),
        ("gorefs.yaml", "a: [", "not a list of references"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_named(tmp_path, name, content, message):
    write(write_knowledge(tmp_path) / name, content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        knowledge = load_knowledge(tmp_path)
        assert knowledge.reference_titles
        knowledge.taxonomy.lineage(FROG)


def test_a_mistyped_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no such folder"):
        load_knowledge(tmp_path / "knowlege")


def test_species_of_strains():
    assert [species_of(taxon) for taxon in (284812, 4896, 4751, 424242)] == [4896, 4896, 4751, 424242]
    assert [species_name(taxon) for taxon in (559292, 39947, 424242)] == ["yeast", "Oryza_sativa", None]
    assert all(species_name(species.taxon) == species.name for species in MODEL_SPECIES)


def test_the_shipped_lineages_rule_out_what_gos_own_do(shared_data):
    published = read_taxon_obo(shared_data / "go/ncbitaxon_import.obo")
    knowledge = load_knowledge(shared_data / "go")
    named = {one.taxon for one in knowledge.constraints if not one.union}
    named |= {taxon for union in knowledge.unions.values() for taxon in union.members}
    compared = 0
    for taxon in shipped_tree().table["taxon"].to_pylist():
        ours, theirs = ({row["taxon"] for row in tree.path(taxon)} for tree in (shipped_tree(), published))
        if theirs:
            assert ours & named == theirs & named
            compared += 1
    assert compared > 200


def test_gos_older_tables_load(shared_data):
    small = shared_data / "small"
    knowledge = load_knowledge(small, term_pairs=small / "term_matrix_rules.tsv")
    assert (sum(len(one.terms) for one in knowledge.constraints), len(knowledge.pairs)) == (1016, 107)
    assert load_knowledge(only_in_taxon=small / "only_in_taxon_2026.tsv").constraints
