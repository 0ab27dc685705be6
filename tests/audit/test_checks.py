import random
import re

import pytest
from examples import gaf, obo, term, write
from knowledge_examples import E_COLI, FROG, HUMAN, TERMS, YEAST, line, write_knowledge
from oracles.plain_checks import plain_errors
from running import ROOT

from nogoa.audit.checks import CHECKS, run_checks
from nogoa.audit.checks.console import manual_table
from nogoa.formats.annotations import annotation_file, read_annotation_file, read_annotations
from nogoa.knowledge import load_knowledge
from nogoa.releases.ontology import read_ontology
from nogoa.simulation.archive import write_archive


def checks_of(file, ontology, folder, **options):
    file = read_annotation_file(file, keep_broken=True, **options)
    return run_checks(file, read_ontology(ontology), load_knowledge(folder))


def checked(folder, *lines, terms=TERMS):
    """The first of the `lines` is line 2."""
    file, ontology = write(folder / "a.gaf", gaf(*lines)), write(folder / "go.obo", obo(*terms))
    return checks_of(file, ontology, write_knowledge(folder))


def found(result):
    return result.violations[["line", "check", "severity"]].to_numpy().tolist()


def error_lines(result, checks):
    errors = result.violations[result.violations["severity"] == "error"]
    return {check: set(errors["line"][errors["check"] == check]) for check in checks}


def test_each_gene_is_checked_against_its_own_taxon_and_one_cause_is_one_finding(tmp_path):
    result = checked(
        tmp_path,
        *(line("a", 4), line("b", 2, "IEA"), line("c", 3, taxon=HUMAN)),
        *(line("d", 4, taxon=HUMAN), line("e", 3, taxon=E_COLI), line("f", 4, qualifier="NOT")),
        line("g", 3, taxon=FROG),
    )
    assert found(result) == [[number, "GORULE:0000013", "error"] for number in (2, 3, 4)]
    assert result.violations["finding"].factorize()[0].tolist() == [0, 0, 1]
    assert result.violations["message"][0] == (
        "GO says that 'term 4' is never in Fungi (as is 'term 2'), "
        "but this gene is from Saccharomyces cerevisiae S288C."
    )
    (gap,) = result.gaps
    assert "partly checked; the lineage of taxon 8355 (1 row) needs taxdump.tar.gz" in gap


@pytest.mark.parametrize(
    ("denial", "claim", "others", "doubt"),
    [
        ({}, {}, [], ""),
        ({"code": "IKR"}, {"qualifier": "is_active_in"}, [], ""),
        ({"isoform": "X:a-2"}, {"isoform": "X:a-2"}, [], ""),
        ({}, {}, [line("a", 5, "ISS", "NOT", source="X:1")], ""),
        ({}, {}, [line("a", 5, reference="PMID:666")], ""),
        ({}, {"code": "IMP"}, [], "experiments disagree"),
        ({}, {}, [line("a", 5)], "experiments disagree"),
        ({"code": "NAS"}, {}, [], "that rests on no experiment"),
        ({"reference": "PMID:666"}, {}, [], "that paper has been retracted"),
        ({}, {"qualifier": "contributes_to"}, [], "with another relation"),
        ({"qualifier": "NOT|colocalizes_with"}, {}, [], "with another relation"),
        ({"isoform": "X:a-2"}, {}, [], "only for one isoform"),
        ({"extension": "occurs_in(CL:1)"}, {}, [], "only in one context"),
        ({"code": "IPI", "source": "X:1"}, {}, [], "only for one partner"),
    ],
)
def test_a_clash_with_a_not_is_an_error_only_beyond_doubt(tmp_path, denial, claim, others, doubt):
    lines = [line("a", 8, **{"code": "IEA"} | claim), line("a", 5, **{"qualifier": "NOT"} | denial), *others]
    violations = checked(tmp_path, *lines).violations
    (clash,) = violations[violations["line"] == 2].to_dict("records")
    assert (clash["check"], clash["severity"]) == ("contradicted", "warning" if doubt else "error")
    assert clash["message"].endswith(f", but {doubt}." if doubt else ").")


def test_a_not_says_nothing_of_terms_above_or_of_another_product_with_the_symbol(tmp_path):
    lines = [line("a", 8, qualifier="NOT"), line("a", 5, "IEA"), line("b", 8, "IEA", symbol="A")]
    assert found(checked(tmp_path, *lines)) == []


def test_a_retracted_paper_is_found_among_several_references_and_by_its_whole_id(tmp_path):
    references = ["SGD:1|PMID:666", "PMCID:PMC1", "PMID:6667", "PMID:66"]
    result = checked(tmp_path, *(line("a", 5, reference=reference) for reference in references))
    assert found(result) == [[2, "GORULE:0000022", "error"], [3, "GORULE:0000022", "error"]]


def test_retired_and_unknown_terms_are_listed_with_what_became_of_them(tmp_path):
    lines = [line("a", number, taxon=HUMAN) for number in (9, 11, 12, 99)]
    lines.append(line("a", 9, "IC", source="GO:0000012", taxon=HUMAN))
    assert checked(tmp_path, *lines).violations["message"].tolist() == [
        merged := "GO:0000009 has been merged into GO:0000007 'term 7'.",
        "GO:0000011 is obsolete ('term 11'), and is replaced by GO:0000004 'term 4'.",
        "GO:0000012 is obsolete ('term 12'); consider GO:0000005 'term 5'.",
        "GO:0000099 is not in the ontology, which may be older than the file.",
        f"{merged} GO:0000012 in with/from is obsolete ('term 12'); consider GO:0000005 'term 5'.",
    ]


def test_subsets_of_terms_that_should_not_be_used(tmp_path):
    subsets = {20: "do_not_annotate", 21: "do_not_manually_annotate", 22: "obsoletion_candidate"}
    terms = [
        *TERMS,
        *(term(number, 1, extra=f"subset: gocheck_{name}\n") for number, name in subsets.items()),
    ]
    result = checked(
        tmp_path, line("a", 20, "IEA"), line("a", 21), line("a", 21, "IEA"), line("a", 22), terms=terms
    )
    assert [cells[:2] for cells in found(result)] == [
        [2, "GORULE:0000008"],
        [3, "GORULE:0000008"],
        [5, "GORULE:0000065"],
    ]


def test_the_term_matrix_with_its_excuses(tmp_path):
    lines = [line(gene, number) for gene in ("a", "b", "excused") for number in (7, 10)] + [
        line("b", 8),
        line("c", 7),
    ]
    result = checked(tmp_path, *(text.replace("UniProtKB", "SGD") for text in lines))
    assert found(result) == [[2, "GORULE:0000009", "warning"], [3, "GORULE:0000009", "warning"]]


def test_every_broken_line_is_an_error_and_a_readable_one_only_a_warning(tmp_path):
    odd = line("c", 5, "XYZ").replace("20150101", "3/5/15")
    result = checked(tmp_path, "UniProtKB\tcut", line("a", 5), line("b", 5).replace("GO:", "GO"), odd)
    assert found(result) == [
        [2, "GORULE:0000001", "error"],
        [4, "GORULE:0000001", "error"],
        [5, "GORULE:0000001", "warning"],
    ]
    assert re.search("code is 'XYZ'.*date is '3/5/15'", result.violations["message"][2])


def test_a_plain_table_is_checked_for_what_it_can_show(tmp_path):
    table, ontology = (
        write(tmp_path / "t.tsv", "a\tGO:0000004\nb\tGO:0000005\n"),
        write(tmp_path / "go.obo", obo(*TERMS)),
    )
    unplaced = checks_of(table, ontology, write_knowledge(tmp_path))
    assert found(unplaced) == [] and "--taxon" in unplaced.gaps[0]
    placed = checks_of(table, ontology, tmp_path, taxon=YEAST)
    assert found(placed) == [[1, "GORULE:0000013", "error"]] and placed.gaps == []


def test_columns_dropped_from_a_frame_are_not_faults_of_the_file(tmp_path):
    frame = read_annotations(write(tmp_path / "a.gaf", gaf(line("a", 5, "IPI", source="X:1"))))
    ontology = read_ontology(write(tmp_path / "go.obo", obo(*TERMS)))
    for columns in (["gene", "term"], ["gene", "term", "evidence"], list(frame)):
        assert found(run_checks(annotation_file(frame[columns]), ontology, load_knowledge())) == []


def test_a_check_without_its_file_has_no_count(tmp_path):
    file, ontology = write(tmp_path / "a.gaf", gaf(line("a", 4))), write(tmp_path / "go.obo", obo(*TERMS))
    summary = checks_of(file, ontology, None).summary
    undone = summary[summary["status"] == "not checked"]
    assert undone["check"].tolist() == ["GORULE:0000013", "GORULE:0000022", "GORULE:0000009"]
    (write_knowledge(tmp_path) / "go-taxon-groupings.obo").unlink()
    assert "partly checked; the constraints on unions" in checks_of(file, ontology, tmp_path).gaps[0]
    assert undone["count"].isna().all() and undone["note"].str.contains("nogoa knowledge").all()


@pytest.mark.parametrize("seed", range(4))
def test_random_files_agree_with_the_plain_count(tmp_path, seed):
    pick = random.Random(seed).choice
    lines = [
        line(
            f"g{gene}",
            pick([1, 2, 3, 4, 5, 6, 8, 9, 11, 12]),
            pick(["IDA", "IEA", "IEA", "IBA", "IKR", "IPI"]),
            pick(["", "", "", "NOT", "NOT", "contributes_to", "NOT|contributes_to"]),
            reference=pick(["PMID:1"] * 5 + ["X:1|PMID:667"]),
            taxon=[YEAST, HUMAN, E_COLI][gene % 3],
            extension=pick([""] * 7 + ["part_of(CL:1)"]),
            isoform=pick([""] * 5 + ["X:1", "X:2"]),
        )
        for gene in list(range(150)) * 7
    ]
    result = checked(tmp_path, *lines)
    expected = plain_errors(tmp_path / "a.gaf", tmp_path / "go.obo", tmp_path)
    assert all(expected.values())
    assert error_lines(result, expected) == expected


@pytest.mark.optional
@pytest.mark.parametrize(
    ("annotations", "ontology", "counts"),
    [
        ("yeast_sgd_2026-01-27", "go_2026-06-15", [10, 0, 0]),
        ("human_goa_2019-01-14", "go-basic_2019-01-16", [99, 227, 92]),
    ],
)
def test_real_files_agree_with_the_plain_count(shared_data, annotations, ontology, counts):
    inputs = (
        shared_data / f"raw/{annotations}.gaf.gz",
        shared_data / f"raw/{ontology}.obo.gz",
        shared_data / "go",
    )
    expected = plain_errors(*inputs)
    assert error_lines(checks_of(*inputs), expected) == expected
    assert list(map(len, expected.values())) == counts


def test_gos_own_cases(shared_data):
    """docs/checks.md explains the four that differ."""
    cases = shared_data / "small/gorules_test_errors.gaf"
    violations = checks_of(cases, shared_data / "raw/go_2026-06-15.obo.gz", shared_data / "go").violations
    failed, agree = set(zip(violations["line"], violations["check"], strict=True)), {}
    for number, text in enumerate(cases.read_text().split("\n"), 2):
        case = re.match(r'"?!\s*(?:TBC )?(FAIL|SHOULD PASS).*?(GORULE:\d+)', text)
        if case and case[2] in {check.id for check in CHECKS}:
            agree[number] = ((number, case[2]) in failed) == (case[1] == "FAIL")
    assert len(agree) == 127
    assert [number for number in agree if not agree[number]] == [11, 69, 105, 341]


def test_the_simulated_draft_shows_every_kind_of_error(tmp_path):
    write_archive(tmp_path, species=("simulated_yeast",), mistakes=True)
    result = checks_of(tmp_path / "draft.gaf", tmp_path / "draft.obo", tmp_path / "knowledge")
    summary = result.summary
    shown = (summary["severity"] == "error") | summary["check"].isin(
        ["GORULE:0000009", "GORULE:0000020", "unknown_term"]
    )
    assert (summary["count"][shown].fillna(0) > 0).all() and not result.gaps


def test_the_manual_has_the_table_of_the_declared_checks():
    assert manual_table() in (ROOT / "docs/checks.md").read_text()
