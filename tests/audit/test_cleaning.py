"""What leads the list, what leaves the cleaned file, and how a curator's word changes both."""

import gzip

import pytest
from auditing import Curator
from examples import gaf, obo, row, term, write

CONSTRAINTS = """format-version: 1.2

[Term]
id: GO:0000004
property_value: RO:0002161 NCBITaxon:9606
"""
ROWS = {
    "sound": row("a", 2, "IEA"),
    "in the wrong taxon": row("a", 4, "IEA"),
    "in the wrong taxon too": row("b", 4, "IBA"),
    "experimental, in the wrong taxon": row("b", 4, "IDA"),
    "a third in the wrong taxon": row("f", 4, "IEA"),
    "denied in the wrong taxon": row("c", 4, "ISS", "NOT"),
    "denial": row("d", 2, "IDA", "NOT"),
    "contradicted": row("d", 3, "IEA"),
    "also stated elsewhere": row("e", 2, "TAS"),
    "retracted": row("e", 2, "TAS", reference="PMID:666"),
    "retracted denial": row("e", 5, "TAS", "NOT", reference="PMID:666"),
    "obsolete": row("e", 6, "IEA"),
    "unknown": row("e", 7, "IEA"),
}
ERRING = [
    "in the wrong taxon",
    "in the wrong taxon too",
    "a third in the wrong taxon",
    "contradicted",
    "retracted",
]


@pytest.fixture
def curator(tmp_path):
    curator = Curator(tmp_path)
    terms = [term(1), term(2, 1), term(3, 2), term(4, 1), term(5, 1), term(6, extra="is_obsolete: true\n")]
    write(curator.newest[0], gaf(*ROWS.values()))
    write(curator.newest[1], obo(*terms))
    write(tmp_path / "go/go-computed-taxon-constraints.obo", CONSTRAINTS)
    write(tmp_path / "go/retracted-publications.txt", "PMID:666\n")
    return curator


def removed(curator):
    gone = curator.rows("removed")
    assert curator.rows("cleaned") == [line for line in ROWS.values() if line not in gone]
    return [name for name, line in ROWS.items() if line in gone]


def test_errors_lead_by_finding_and_only_their_non_experimental_rows_go(curator, capsys):
    review = curator.audit("--knowledge", "go")
    assert removed(curator) == ERRING
    assert review["severity"].eq("error").tolist() == [True] * 5 + [False]
    assert review["finding"].is_monotonic_increasing
    assert sorted(review["finding"].value_counts()) == [1, 1, 1, 3]
    assert review.query("checks == 'GORULE:0000013'")["finding"].nunique() == 1
    assert sorted(review.query("removed")["symbol"]) == ["A", "D", "F"]
    retracted = curator.table("findings").query("check == 'GORULE:0000022'").iloc[0]
    assert retracted["origin"] == "PMID:666" and "PMID:666" in retracted["message"]
    why = curator.table("removed")["why"].str.partition(": ")[0].tolist()
    assert why == ["GORULE:0000013"] * 3 + ["contradicted", "GORULE:0000022"]
    assert {"GORULE:0000020", "unknown_term"} <= set(curator.table("violations")["check"])
    assert curator.table("summary").loc[0, ["obsolete_rows", "unknown_rows"]].tolist() == [1, 1]
    assert curator.table("inputs")["kind"].tolist().count("knowledge") == 2
    assert "1 row on obsolete terms and 1 row on terms that the ontology lacks" in capsys.readouterr().out

    curator.audit("--knowledge", "go", "--remove-experimental")
    assert set(removed(curator)) == {*ERRING, "experimental, in the wrong taxon"}


def test_a_check_without_its_files_says_so(curator, capsys):
    curator.audit()
    assert removed(curator) == ["contradicted"]
    taxon = curator.table("checks").query("check == 'GORULE:0000013'").iloc[0]
    assert taxon["status"] == "not checked"
    for text in (capsys.readouterr().out, curator.table("summary").loc[0, "not_checked"]):
        assert "not checked" in text.lower()
        assert "nogoa knowledge" in text


def test_decisions_override_checks_and_tell_what_upstream_fixed(curator, capsys):
    write(curator.folder / "dismissed.tsv", "gene\tterm\tspecies\nA\tGO:0000004\thuman\nF\tGO:0000004\tfly\n")
    decided = ["wrong\tB\tGO:0000004", "wrong\tA\tGO:0000005", "unsure\tA\tGO:0000002"]
    write(curator.folder / "decisions-s (1).tsv", "\n".join(["decision\tgene\tterm", *decided]))
    review = curator.audit("--knowledge", "go")
    assert set(removed(curator)) == {*ERRING, "experimental, in the wrong taxon"} - {"in the wrong taxon"}
    assert review.query("symbol == 'A'")[["term", "decision"]].to_numpy().tolist() == [
        ["GO:0000002", "unsure"]
    ]
    assert "UniProtKB:a" not in set(curator.table("violations").query("severity == 'error'")["gene"])
    assert curator.table("decided").query("outcome == 'fixed'")["term"].tolist() == ["GO:0000005"]
    assert "Upstream has fixed 1 " in capsys.readouterr().out


def test_a_broken_line_stops_the_audit_unless_it_is_to_be_skipped(curator, capsys):
    broken = "UniProtKB\tz\tZ"
    write(curator.newest[0], gaf(*ROWS.values(), broken))
    assert curator.status() == 2
    assert f"line {len(ROWS) + 2}:" in capsys.readouterr().err
    curator.audit("--skip-broken")
    assert len(ROWS) + 2 in set(curator.table("violations").query("severity == 'error'")["line"])
    assert len(ROWS) + 2 in set(curator.table("removed")["line"])
    assert curator.rows("removed") == [ROWS["contradicted"], broken]


def test_a_table_is_cleaned_in_its_own_format(curator):
    write(curator.folder / "mine.v2.txt", "a\tGO:0000002, GO:0000004\r\nb\tGO:0000003\r\n")
    assert curator.run("mine.v2.txt", curator.newest[1]) == 0
    assert (curator.folder / "audit-mine.v2/results/audit/mine.v2/exports/topgo.map").exists()
    assert curator.run("mine.v2.txt", curator.newest[1], "--taxon", "9606", "--knowledge", "go") == 0
    cleaned = curator.folder / "audit-human/results/audit/human/cleaned.tsv.gz"
    assert gzip.decompress(cleaned.read_bytes()) == b"a\tGO:0000002\r\nb\tGO:0000003\r\n"


def test_a_row_with_two_causes_is_counted_once(curator, tmp_path, capsys):
    write(tmp_path / "decisions.tsv", "decision\tgene\tterm\nwrong\tD\tGO:0000003\n")
    curator.audit("--knowledge", "go")
    assert "You judged it wrong." in " ".join(curator.table("removed")["why"])
    assert "leaves out 5 rows with a definite error." in capsys.readouterr().out
