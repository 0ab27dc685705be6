import numpy as np
import pytest
from examples import release, row, term, write

from nogoa.associations.blame import blame
from nogoa.associations.exceptions import rule_table
from nogoa.associations.genes import gene_records, read_genome
from nogoa.associations.knowledge import breaches
from nogoa.associations.lists import exception_lists, flagged_annotations, forbidden
from nogoa.associations.removals import Later, enrichment, removal_table
from nogoa.associations.summaries import coverage_table, strength_table, taxon_table
from nogoa.associations.thresholds import KINDS, Thresholds
from nogoa.errors import InputError
from nogoa.formats.constraints import (
    TaxonConstraint,
    TermPair,
    read_lineages,
    read_taxon_constraints,
    read_term_pairs,
)
from nogoa.knowledge import Knowledge
from nogoa.releases.pair import build_pair

# Two families, 2 (with 4 and 5) and 3 (with 6), and the loners 7 and 8. Term 9 was merged into 7.
TERMS = [term(1), term(2, 1), term(3, 1), term(4, 2), term(5, 2), term(6, 3), term(8, 1)]
TERMS.append(term(7, 1, extra="alt_id: GO:0000009\n"))
USUAL = [
    *(row(f"a{n}", 4 + n % 2) for n in range(100)),
    *(row(f"b{n}", 6, "IEA", source="InterPro:IPR000001") for n in range(100)),
    *(row(f"b{n}", 7) for n in range(99)),
]
STRAY = row("a0", 6, "ISS")
LINEAGES = Knowledge().lineages([9606, 10090, 3702])
NEVER_SIX = TaxonConstraint(False, (3,), 40674, "Mammalia")


def genome_of(folder, rows, species="human", taxon=9606):
    rows = [line.replace("taxon:9606", f"taxon:{taxon}") for line in rows]
    return read_genome(release(folder, species, rows, TERMS), species, "id", ["ND"])


def mined(genome):
    genes = gene_records([genome], LINEAGES)
    return genes, [blame(genes, kind, Thresholds()) for kind in KINDS]


def statements(genes, blamed):
    table = rule_table(blamed.broken.rules, genes.records.items)
    return set(table["left"] + " => " + table["right"])


def test_rules_restate_neither_the_ontology_nor_a_mapping(tmp_path):
    genes, (negative, positive) = mined(genome_of(tmp_path, [*USUAL, STRAY]))
    assert statements(genes, positive) == {"term 3 => term 7", "term 7 => term 6"}
    sides = {frozenset(rule.split(" => not ")) for rule in statements(genes, negative)}
    assert sides == {frozenset(["term 2", other]) for other in ("term 3", "term 7")} | {
        frozenset(["term 4", "term 5"])
    }


def test_a_source_has_rules_of_its_own_where_its_term_has_none(tmp_path):
    others = [row(f"c{n}", 6) for n in range(50)]
    genes, (_, positive) = mined(genome_of(tmp_path, [*USUAL, *others]))
    assert statements(genes, positive) == {"InterPro:IPR000001 [term 6] => term 7", "term 7 => term 6"}


def test_an_exception_leads_to_its_direct_annotations(tmp_path):
    genome = genome_of(tmp_path, [*USUAL, STRAY, row("a0", 8), row("a1", 6, qualifier="NOT")])
    genes, blamed = mined(genome)
    flagged = flagged_annotations(genes, breaches(genome, Knowledge()), blamed)
    assert flagged[["symbol", "term", "evidence", "kind"]].to_numpy().tolist() == [
        ["A0", 6, "ISS", "negative"],
        ["A0", 4, "IDA", "negative"],
        ["B99", 6, "IEA", "positive"],
    ]
    assert (
        flagged["reason"][0]
        == "only 1 of 101 genes with 'term 3' also has 'term 2', as this one does (50 expected)"
    )
    summary = coverage_table(blamed, 200, breaches(genome, Knowledge())).iloc[0]
    assert (summary[["negative_only", "both", "positive_only"]] * 301).round().tolist() == [1, 1, 1]
    bands = strength_table(blamed[0].broken.rules).query("min_coverage == 1")
    assert dict(zip(bands["strength"], bands["rules"], strict=True)) == {0.99: 1, 0.995: 0, 1: 2}


def test_blame_falls_on_inferred_annotations_and_each_gene_comes_once_before_any_twice(tmp_path):
    # A0 has the stray family by two inferences, A1 has it by an experiment, and C has both families by inference.
    strays = [STRAY, row("a0", 3, "IEA"), row("a1", 6), row("c", 4, "IEA"), row("c", 6, "IEA")]
    others = [row(f"{family}{n}", number) for family, number in [("x", 2), ("y", 3)] for n in range(50)]
    genome = genome_of(tmp_path, [*USUAL[:200], *strays, *others])
    genes, (negative, _) = mined(genome)
    rules = rule_table(negative.broken.rules, genes.records.items).query("exceptions > 0")
    assert rules["exceptions"].tolist() == [3]
    flagged = flagged_annotations(genes, breaches(genome, Knowledge()), [negative])
    assert flagged["symbol"].tolist() == ["A0", "C", "A0", "C", "A0", "A1", "A1"]
    assert (flagged["blame"] / rules["surprise"].item()).tolist() == pytest.approx([0.5] * 4 + [0] * 3)


def test_a_taxon_constraint_is_inherited_and_makes_an_exception_certain(tmp_path):
    genome = genome_of(tmp_path, [*USUAL, STRAY])
    genes, blamed = mined(genome)
    given = breaches(
        genome, Knowledge(constraints=[NEVER_SIX, TaxonConstraint(True, (2,), 2759, "Eukaryota")])
    )
    flagged = flagged_annotations(genes, given, blamed)
    assert flagged["certain"].tolist() == [True] * 101 + [False]
    assert set(flagged["reason"][:101]) == {"certain: GO has 'term 3' never in Mammalia"}
    negative = list(exception_lists(genes, given, blamed))[1]
    assert negative[["symbol", "certain", "behind"]].to_numpy().tolist() == [
        ["A0", True, "GO:0000004 (IDA), GO:0000006 (ISS)"]
    ]
    assert taxon_table(blamed[0], forbidden(genes, given), True).iloc[0].tolist() == [0.99, 1, 1, 1]


def test_nothing_is_certain_without_a_lineage_or_after_a_merge(tmp_path, caplog):
    merged = TaxonConstraint(True, (9,), 2, "Bacteria")
    assert breaches(genome_of(tmp_path, USUAL), Knowledge(constraints=[merged])).empty
    only = TaxonConstraint(True, (2,), 2759, "Eukaryota")
    assert breaches(genome_of(tmp_path, USUAL, "newt", 8319), Knowledge(constraints=[only])).empty
    assert "lineage of newt (taxon 8319) is not known" in caplog.text


def test_each_gene_of_a_mixed_file_keeps_its_own_taxon(tmp_path):
    genome = genome_of(tmp_path, [row("a", 6), row("b", 6), row("plant", 6).replace("9606", "3702")])
    assert breaches(genome, Knowledge(constraints=[NEVER_SIX]))["annotation"].tolist() == [0, 1]


def test_pooled_species_have_taxa_as_items_that_are_never_flagged(tmp_path):
    animal = [row(f"g{n}", 4) for n in range(100)]
    genomes = [
        genome_of(tmp_path, animal),
        genome_of(tmp_path, animal, "mouse", 10090),
        genome_of(tmp_path, [row("g0", 5), *(row(f"g{n}", 7) for n in range(1, 100))], "plant", 3702),
    ]
    genes = gene_records(genomes, LINEAGES)
    items = genes.records.items
    assert set(items["name"][items["fixed"]]) == {
        "Euarchontoglires",
        "Homo sapiens",
        "Mus musculus",
        "Arabidopsis thaliana",
    }
    negative = blame(genes, "negative", Thresholds())
    assert "term 2 => not Arabidopsis thaliana" in statements(genes, negative)
    assert items["id"][negative.broken.suspects(genes.records)[1]].tolist() == ["GO:0000002"]
    flagged = flagged_annotations(genes, breaches(genomes[0], Knowledge()), [negative])
    assert flagged[["species", "symbol", "term"]].to_numpy().tolist() == [["plant", "G0", 5]]


@pytest.mark.parametrize(
    ("but_terms", "but_genes", "expected"), [([], [], 2), ([4], [], 0), ([], ["a0"], 0), ([8], ["a1"], 2)]
)
def test_term_pairs_and_their_exceptions(tmp_path, but_terms, but_genes, expected):
    pairs = [TermPair(1, (2, 3), but_terms, but_genes), TermPair(2, (2, 999), [], [])]
    assert len(breaches(genome_of(tmp_path, [*USUAL, STRAY]), Knowledge(pairs=pairs))) == expected


def test_later_removal_of_flagged_annotations(tmp_path):
    old = release(tmp_path, "old", [*USUAL, STRAY, row("gone", 8)], TERMS)
    new = release(tmp_path, "new", [*USUAL[:100], *USUAL[101:], row("b99", 7)], TERMS)
    genes, blamed = mined(read_genome(old, "human", "id", ["ND"]))
    pair = [(one.historical, one.outcome) for one in build_pair(old, new).branches.values()]
    negative, positive = removal_table(Later(genes, pair), blamed, 200, 0).to_dict("records")
    assert [negative[key] for key in ("annotations", "flagged", "flagged_removed", "lost_an_item")] == [
        300,
        2,
        1,
        1,
    ]
    assert negative["enrichment"] == pytest.approx((1 / 2) / (2 / 300))
    assert negative["over_unflagged"] == pytest.approx((1 / 2) / (1 / 298))
    assert positive["gained_the_item"] == 1 / 2  # b99 did, and a0 did not


def test_the_interval_agrees_with_the_delta_method():
    random = np.random.default_rng(0)
    flagged = random.random(8000) < 0.2
    removed = random.random(8000) < np.where(flagged, 0.3, 0.1)
    found = enrichment(np.arange(8000), flagged, removed, 1000, 0)
    influence = sum(
        sign * mark / mark.mean() for sign, mark in ((1, flagged & removed), (-1, flagged), (-1, removed))
    )
    reach = 1.96 * influence.std() / np.sqrt(8000)
    assert [found["low"], found["high"]] == pytest.approx(
        found["enrichment"] * np.exp([-reach, reach]), rel=0.015
    )


def test_typed_files(tmp_path):
    table = "defined_class\tdefined_class_label\ttaxon\ttaxon_label\nGO:0000003  term 3  NCBITaxon:40674  Mammalia\n"
    assert read_taxon_constraints(write(tmp_path / "never.tsv", table), False) == [NEVER_SIX]
    pairs = "\ufeffterm,other\r\n\r\nGO:0000002,go:3,GO:0000004|GO:0000005,MGI:1\r\n"
    assert read_term_pairs(write(tmp_path / "pairs.csv", pairs)) == [TermPair(3, (2, 3), [4, 5], ["MGI:1"])]
    lineages = read_lineages(
        write(tmp_path / "lineages.csv", "Taxon;Group;Name\n7227;NCBITaxon:33208;Metazoa\n")
    )
    assert lineages == {7227: {33208: "Metazoa", 7227: "NCBITaxon:7227"}}


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (
            read_term_pairs,
            "GO:0000002\tGO:0000003\nGO:0000002\tnucleus\n",
            "line 2: 'nucleus' is not a GO id",
        ),
        (read_term_pairs, "GO:0000002\tGO:0000002\n", "line 1: names the same term twice"),
        (read_term_pairs, "term\tother\n", "lists no pair"),
        (read_lineages, "taxon\tgroup\tname\n", "lists no lineage"),
        (read_lineages, "taxon\tgroup\tname\nfly\t1\tx\n", "line 2: 'fly' is not a taxon"),
        (
            lambda path: read_taxon_constraints(path, True),
            "defined_class\ttaxon\nGO:1\tUnion_1\n",
            "line 2: .* union",
        ),
    ],
)
def test_mistakes_in_typed_files(tmp_path, read, text, message):
    with pytest.raises(InputError, match=f"typed.tsv.*{message}"):
        read(write(tmp_path / "typed.tsv", text))


@pytest.mark.parametrize("rows", [[row("a", 1, "ND")], [row("a", 1)], [row("a", 4), row("b", 6)]])
def test_releases_with_next_to_nothing_in_them(tmp_path, rows):
    alone = release(tmp_path, "alone", rows, TERMS)
    genome = read_genome(alone, "human", "id", ["ND"])
    genes, blamed = mined(genome)
    given = breaches(
        genome,
        Knowledge(
            constraints=[TaxonConstraint(False, (8,), 9606, "human")], pairs=[TermPair(1, (2, 3), [], ["x"])]
        ),
    )
    assert flagged_annotations(genes, given, blamed).empty
    assert all(block.empty for block in exception_lists(genes, given, blamed))
    assert coverage_table(blamed, len(genes.genes), given)["negative_rules"].tolist() == [0]
    assert taxon_table(blamed[0], forbidden(genes, given), True).empty
    pair = [(one.historical, one.outcome) for one in build_pair(alone, alone).branches.values()]
    assert removal_table(Later(genes, pair), blamed, 10, 0)["enrichment"].isna().all()
