"""Learned's suggestions: its kernels, what it rules out, its reasons and its shipped models."""

import json
import re
from itertools import permutations

import numpy as np
import pytest
from examples import gaf, obo, random_releases, release, row, term, write, written_releases
from running import ROOT
from scipy.sparse import csr_array

import nogoa
from nogoa.knowledge import load_knowledge
from nogoa.missing.additions.evidence import Evidence
from nogoa.missing.additions.groups import find_groups
from nogoa.missing.additions.ranker import shipped_model
from nogoa.missing.additions.ridge import ridge_scores
from nogoa.missing.additions.signals import describe
from nogoa.missing.additions.training import train
from nogoa.missing.additions.votes import best_in_rows, count_votes
from nogoa.missing.matrix import matrix_and_confirmations
from nogoa.missing.outputs import LIST_COLUMNS
from nogoa.missing.suggesting import Suggester
from nogoa.settings import defaults

# The chain 1, 2, 3, 4; and 5 to 8 beside it.
TERMS = [term(1), term(2, 1), term(3, 2), term(4, 3), *(term(number, 1) for number in range(5, 9))]
# Five genes of a family have terms 4 and 5. The sixth, HXT6, has only term 5.
FAMILY = [
    *(row(f"hxt{n}", 5, "IBA", source="PANTHER:PTN1", reference="GO_REF:33") for n in range(1, 7)),
    *(row(f"hxt{n}", 4, reference=f"PMID:{n}") for n in range(1, 6)),
    *(row(f"other{n:04}", 6 + n % 2, reference="GO_REF:1") for n in range(40)),
]


def suggested(folder, rows, terms=TERMS, electronic=False, predictor="Learned", **options):
    settings = defaults().changed({"missing": {"suggest_with": predictor, "rank": 3}})
    return Suggester(release(folder, "one", rows, terms), "id", settings, **options).suggestions(electronic)


def terms_of(table, symbol="HXT6"):
    return {int(text[3:]) for text in table.loc[table["symbol"] == symbol, "term"]}


def random_matrix(seed, shape, values=4):
    return np.random.default_rng(seed).integers(-values, values, shape).clip(0) / values


def test_votes_match_a_dense_count():
    belongs, shares = random_matrix(0, (30, 12)) > 0, random_matrix(1, (12, 20))
    genes, terms = np.nonzero(random_matrix(2, (30, 20)) * (np.arange(30) % 7)[:, None])
    votes, own = (
        count_votes(csr_array(belongs), csr_array(shares), genes, terms),
        belongs[genes] * shares.T[terms],
    )
    assert votes.share.tolist() == own.max(axis=1).tolist()
    assert votes.group.tolist() == np.where(own.any(axis=1), own.argmax(axis=1), -1).tolist()
    assert votes.total == pytest.approx((own**2).sum(axis=1))


def test_the_best_in_each_row_break_ties_by_column_whatever_the_stored_order():
    dense = random_matrix(3, (40, 15))
    flipped = csr_array(dense[:, ::-1])
    unsorted = csr_array((flipped.data, 14 - flipped.indices, flipped.indptr), shape=dense.shape)
    places = np.argsort(np.argsort(-dense, axis=1, kind="stable"), axis=1)
    assert (best_in_rows(unsorted, 5).toarray() == dense * (places < 5)).all()


def test_the_ridge_is_a_regression_of_each_term_on_the_others():
    matrix = (random_matrix(4, (1700, 40)) > 0).astype(float)
    others, (genes, terms) = np.delete(matrix, 7, axis=1), np.nonzero(matrix == 0)
    fitted = others @ np.linalg.solve(others.T @ others + 100 * np.eye(39), others.T @ matrix[:, 7])
    scores = ridge_scores(csr_array(matrix > 0), genes, terms)
    assert scores[terms == 7] == pytest.approx(fitted[matrix[:, 7] == 0], abs=1e-5)


def test_the_gap_in_a_family_comes_first_with_its_reason(tmp_path):
    table = suggested(tmp_path, FAMILY)
    assert list(table) == list(LIST_COLUMNS)
    assert table.loc[0, ["symbol", "term", "bits"]].tolist() == [
        "HXT6",
        "GO:0000004",
        round(np.log2(46 / 6), 2),
    ]
    assert table.loc[0, "reason"] == (
        "5 of the 5 other genes under PANTHER:PTN1 have it. 5 of the 5 other genes named HXT* have it."
    )
    assert table.loc[0, "supporting_genes"] == "HXT1|HXT2|HXT3|HXT4|HXT5"
    assert terms_of(table) & {1, 2, 3} == set()


def test_an_electronic_annotation_is_kept_apart(tmp_path):
    rows = [*FAMILY, row("hxt6", 4, "IEA", source="InterPro:IPR1")]
    assert terms_of(suggested(tmp_path, rows)) & {2, 3, 4} == set()
    first = suggested(tmp_path, rows, electronic=True).loc[0]
    assert first["reason"].startswith("The gene has it as IEA, from InterPro:IPR1. 5 of the 5 ")


@pytest.mark.parametrize("predictor", ["Learned", "tSVD-none"])
@pytest.mark.parametrize("denied", [2, 4])
def test_a_not_rules_out_its_whole_chain_for_that_gene_alone(tmp_path, predictor, denied):
    rows = [*FAMILY, row("hxt7", 5, "IBA", source="PANTHER:PTN1"), row("hxt6", denied, qualifier="NOT")]
    table = suggested(tmp_path, rows, predictor=predictor)
    assert terms_of(table) & {2, 3, 4} == set()
    assert terms_of(table, "HXT7") & {2, 3, 4} == {4}


@pytest.mark.parametrize("subset", ["gocheck_do_not_annotate", "gocheck_do_not_manually_annotate"])
def test_a_term_that_go_keeps_from_curators_gives_way_to_its_parent(tmp_path, subset):
    terms = [*TERMS[:3], term(4, 3, extra=f"subset: {subset}\n"), *TERMS[4:]]
    assert terms_of(suggested(tmp_path, FAMILY, terms)) & {2, 3, 4} == {3}


def test_a_taxon_constraint_rules_out_a_term_and_those_below(tmp_path):
    heading = "defined_class\tdefined_class_label\ttaxon\ttaxon_label\n"
    never = write(tmp_path / "never.tsv", heading + "GO:0000003\tterm 3\tNCBITaxon:40674\tMammalia\n")
    table = suggested(tmp_path, FAMILY, knowledge=load_knowledge(never_in_taxon=never))
    assert terms_of(table) & {2, 3, 4} == {2}


def test_distrusted_rows_are_not_confirmed_and_support_nothing(tmp_path):
    rows = [*FAMILY, row("hxt6", 4, "IEA")]
    last = np.arange(len(rows)) == len(FAMILY)
    for electronic in (False, True):
        assert (
            terms_of(suggested(tmp_path, rows, electronic=electronic, distrusted=last)) & {2, 3, 4} == set()
        )
    of_hxt1 = np.array(["hxt1" in line and "GO:0000004" in line for line in FAMILY])
    assert suggested(tmp_path, FAMILY, distrusted=of_hxt1).loc[0, "supporting_genes"] == "HXT2|HXT3|HXT4|HXT5"


def test_the_library_keeps_clear_of_what_the_audit_suspects(tmp_path):
    rows = [*FAMILY, row("hxt6", 4, "IEA"), *(row(f"other{n:04}", 7 - n % 2, "IEA") for n in range(40))]
    files = write(tmp_path / "a.gaf", gaf(*rows)), write(tmp_path / "a.obo", obo(*TERMS))

    def lines(table):
        return set(zip(table["gene"], table["term"], strict=True))

    suspects = lines(nogoa.review(*files, suspect_share=0.2).query("suspect"))
    unaudited = lines(nogoa.suggest(*files, to_confirm=True, suspect_share=0))
    assert len(unaudited) == 41
    assert (
        lines(nogoa.suggest(*files, to_confirm=True, suspect_share=0.2)) == unaudited - suspects != unaudited
    )


def test_a_file_without_curated_rows_gives_empty_lists_and_says_why(tmp_path, caplog):
    table = suggested(tmp_path, [row(gene, 4, "IEA") for gene in "abcd"])
    assert (len(table), list(table)) == (0, list(LIST_COLUMNS))
    assert "evidence other than IEA" in caplog.text


@pytest.mark.parametrize("seed", range(3))
def test_suggestions_are_most_specific_news_and_their_supporters_have_the_term(tmp_path, seed):
    edges, rows = random_releases(seed, genes=60)[0]
    rows = [line for line in rows if line[1] in edges]

    def above(number):
        return {number}.union(*map(above, edges[number]))

    held = {(g.upper(), up, code) for g, t, code in rows if code != "ND" for up in above(t)}
    table = Suggester(written_releases(tmp_path, [(edges, rows)])[0], "id", defaults()).suggestions()
    assert len(table) > 50
    for line in table.itertuples():
        having = {(gene, code) for gene, number, code in held if number == int(line.term[3:])}
        assert line.symbol not in {gene for gene, _ in having}
        assert set(line.supporting_genes.split("|")) <= {gene for gene, code in having if code != "IEA"}
    for symbol in table["symbol"].unique():
        assert not any(one in above(other) for one, other in permutations(terms_of(table, symbol), 2))


def test_a_back_test_earns_nothing_from_a_term_that_go_merged_later(tmp_path):
    old = release(tmp_path, "old", [*FAMILY, row("hxt6", 9)], [*TERMS, term(9, 4)])
    new = release(tmp_path, "new", [*FAMILY, row("hxt6", 4)], TERMS)
    curated, confirmations = matrix_and_confirmations(old, new, "id", ["ND"], 3)
    evidence = Evidence(curated, old, "id", ["ND"])
    candidates = describe(evidence, find_groups(evidence))
    assert (confirmations.ucur > curated.annotations).nnz == 3
    assert not confirmations.ucur[candidates["gene"], candidates["term"]].any()
    assert set(candidates) == {"gene", "term", *shipped_model("").weights}


@pytest.mark.parametrize(
    ("taxon", "name"), [("559292", "yeast"), ("4932", "yeast"), ("6239", "worm"), ("3702", "arabidopsis")]
)
def test_no_species_is_scored_by_a_model_that_saw_it(taxon, name):
    assert set(shipped_model(taxon).species) == set(shipped_model("10090").species) - {name}
    assert shipped_model(taxon).weights != shipped_model("10090").weights


def test_training_leaves_each_species_out_and_learns_what_was_added(tmp_path):
    lines = ["species\tperiod\tdate\tgaf\tobo"]
    write(tmp_path / "go.obo", obo(*TERMS))
    before = [*FAMILY, row("other0001", 4, "IEA"), row("other0002", 5, "IEA")]
    # One species' curators follow the family, and the other's confirm an electronic row.
    for taxon, added in {"6239": row("hxt6", 4), "3702": row("other0001", 4)}.items():
        for year, rows in {2020: before, 2021: [*before, added]}.items():
            write(tmp_path / f"{taxon}-{year}.gaf", gaf(*rows).replace("9606", taxon))
            lines.append(f"s{taxon}\t1\t{year}-01-01\t{taxon}-{year}.gaf\tgo.obo")
    train(write(tmp_path / "sheet.tsv", "\n".join(lines)), tmp_path / "models.json")
    models = json.loads((tmp_path / "models.json").read_text())["without_taxon"]
    assert models["3702"]["weights"]["panther_share"] > 0 > models["6239"]["weights"]["panther_share"]
    assert models["3702"]["weights"]["iea"] < 0 < models["6239"]["weights"]["iea"]


def test_the_manual_lists_every_column():
    manual = (ROOT / "docs/missing.md").read_text()
    assert set(LIST_COLUMNS) <= set(re.findall(r"`(\w+)`", manual))
