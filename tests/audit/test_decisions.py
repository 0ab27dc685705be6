"""A curator's files, merged and applied to a release."""

import random

import pytest
from examples import release, row, term, write

from nogoa.audit.decisions import apply_decisions, read_decisions
from nogoa.audit.origins import origins
from nogoa.errors import InputError
from nogoa.vocabulary import go_id

HEADER = "decision\tgene\tterm\tsource\tdecided_at\ttaxon\tnote\n"
MAPPED = {"reference": "GO_REF:0000002", "source": "InterPro:IPR1"}
TERMS = [term(1), term(2, 1, extra="alt_id: GO:0000020\n"), term(3, 1), term(4, extra="is_obsolete: true\n")]
ROWS = [
    row("a", 2),
    row("a", 2, "IEA", **MAPPED),
    row("b", 20, "IEA", **MAPPED),
    row("b", 3, "IEA", **MAPPED),
    row("b", 2, qualifier="NOT"),
    row("c", 4),
]


@pytest.fixture
def decide(tmp_path):
    """Applies files, each given as its lines with commas for tabs."""

    def decide(*files, dismissed=None, rows=ROWS, gene_key="id"):
        paths = [
            write(tmp_path / f"decisions{number}.tsv", HEADER + text.replace(",", "\t"))
            for number, text in enumerate(files)
        ]
        typed = [write(tmp_path / "dismissed.tsv", dismissed)] if dismissed else []
        decisions = read_decisions(paths, typed, ["human"])
        return apply_decisions(decisions, release(tmp_path, "now", rows, TERMS), gene_key)

    return decide


def letters(decided):
    return "".join(verdict[:1] or "-" for verdict in decided.rows)


def test_a_decision_saved_by_id_holds_in_an_audit_by_symbol(decide):
    decided = decide("wrong,UniProtKB:a,GO:0000002,,2026-01-01\nright,B,GO:0000003", gene_key="symbol")
    assert letters(decided) == "ww-r--"


def test_a_typed_decision_gains_its_symbol_and_its_terms_name(decide):
    table = decide("wrong,UniProtKB:a,GO:0000020\nwrong,,,InterPro:IPR1").table
    assert table["symbol"].tolist() == ["A", ""]
    assert table["term_name"].tolist() == ["term 2", ""]


def test_a_row_comes_from_its_mapping_or_donor_or_paper(tmp_path):
    rows = [
        row("a", 2, "IBA", reference="PMID:9", source="MGI:MGI:1|PANTHER:PTN1"),
        row("a", 2, "ISS", reference="GO_REF:0000024", source="UniProtKB:P1|UniProtKB:P2"),
        row("a", 2, "IPI", reference="SGD_REF:1|PMID:2", source="UniProtKB:P1"),
        row("a", 2, "IEA", reference="GO_REF:0000001"),
    ]
    found = origins(release(tmp_path, "now", rows, TERMS).rows)
    assert list(found) == ["PANTHER:PTN1", "UniProtKB:P1", "PMID:2", "GO_REF:0000001"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("", "------"),
        ("wrong,UniProtKB:a,GO:0000002", "ww----"),
        ("Wrong,B,GO:0000002", "--w---"),
        ("right,a,GO:0000020", "rr----"),
        ("unsure,c,GO:0000004", "-----u"),
        ("wrong,a,GO:0000002,InterPro:IPR1", "-w----"),
        ("wrong,,GO:0000002,InterPro:IPR1", "-ww---"),
        ("wrong,,,InterPro:IPR1", "-www--"),
        ("right,b,GO:0000002,,2020-01-01\nwrong,,,InterPro:IPR1,2021-01-01", "-wrw--"),
        ("undecided,b,GO:0000002\nwrong,,,InterPro:IPR1", "-www--"),
        ("wrong,,,InterPro:IPR1,,10090", "------"),
        ("wrong,,,InterPro:IPR1,,9606", "-www--"),
    ],
)
def test_which_rows_a_decision_covers(decide, lines, expected):
    assert letters(decide(lines)) == expected


def test_files_merge_and_the_newest_decision_holds_in_any_order(decide):
    older = (
        "wrong,a,GO:0000020,,2026-01-01T12:00:00+02:00\nwrong,c,GO:0000004,,2026-01-01\nunsure,b,GO:0000003"
    )
    newer = "right,A,GO:0000002,,2026-01-01T11:00:00.000Z,,'=1\nundecided,c,GO:0000004,,2026-01-02"
    for files in ((older, newer), (newer, older)):
        decided = decide(*files, dismissed="gene\tterm\nb\tGO:0000002\n")
        assert letters(decided) == "rrru--"
        assert decided.table.set_index("gene")["note"]["UniProtKB:a"] == "=1"


def test_an_overruled_dismissal_is_reported(decide, caplog):
    assert (
        letters(decide("wrong,a,GO:0000002,,2026-01-01", dismissed="gene,term\na,GO:0000002\n")) == "ww----"
    )
    assert "dismissed.tsv, line 2: right is overruled by wrong in" in caplog.text


def test_the_other_columns_of_a_dismissed_list_decide_nothing(decide, caplog):
    typed = "Gene;Term;Source;Decision;Species\r\nA;GO:0000002;x|y;wrong;Human\r\nB;GO:0000003;;;huamn\r\nz;GO:1\r\n"
    assert letters(decide(dismissed=typed)) == "rr----"
    assert "'huamn'" in caplog.text
    assert "dismissed.tsv, line 4" in caplog.text


def test_a_saved_file_given_as_the_dismissed_list_keeps_its_verdicts(decide):
    assert letters(decide(dismissed=HEADER + "wrong\ta\tGO:0000002\n")) == "ww----"


def test_it_tells_what_upstream_has_fixed(decide):
    decided = decide(
        "wrong,a,GO:0000002\nwrong,a,GO:0000003\nwrong,b,GO:0000002,PMID:1\nwrong,,GO:0000003,InterPro:IPR2\n"
        "wrong,z,GO:0000002\nright,c,GO:0000002"
    )
    assert decided.table["outcome"].tolist() == ["present", "fixed", "fixed", "fixed", "gene absent", "gone"]
    assert decided.sentence == "Earlier decisions: 5 wrong, 1 right. Upstream has fixed 3 of the wrong ones."


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("maybe,a,GO:0000002", "decision is 'maybe'"),
        ("wrong,,GO:0000002", "neither a gene nor a source"),
        ("wrong,a,", "not a GO id"),
        ("wrong,a,GO:0000002,,,man", "taxon is 'man'"),
        ("wrong,a,GO:0000002,,01/02/2026", "decided_at is '01/02/2026'"),
    ],
)
def test_a_bad_line_is_named(decide, line, cause):
    with pytest.raises(InputError, match=f"decisions0.tsv, line 2: .*{cause}"):
        decide(line)


@pytest.mark.parametrize("seed", range(4))
def test_against_a_plain_search(decide, seed):
    choose = random.Random(seed).choice
    facts = [(choose("abc"), choose([2, 3]), choose(["PMID:1", "PMID:2"])) for _ in range(12)]
    scopes = [(0, 0, 1), (0, 1, 1), (1, 1, 0), (1, 1, 1)]
    decisions = [(choose(["wrong", "right", "undecided"]), choose(scopes), choose(facts)) for _ in range(10)]

    def named(scope, fact):
        return tuple(
            cell if on else "" for on, cell in zip(scope, (fact[0], go_id(fact[1]), fact[2]), strict=True)
        )

    holding = {named(scope, fact): verdict for verdict, scope, fact in decisions}
    expected = [
        [v[0] for scope in scopes if (v := holding.get(named(scope, fact), "undecided")) != "undecided"]
        or ["-"]
        for fact in facts
    ]
    lines = "\n".join(",".join((verdict, *named(scope, fact))) for verdict, scope, fact in decisions)
    decided = decide(lines, rows=[row(gene, number, reference=paper) for gene, number, paper in facts])
    assert letters(decided) == "".join(verdicts[-1] for verdicts in expected)
