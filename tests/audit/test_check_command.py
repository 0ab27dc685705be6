import pytest
from examples import gaf, obo, write
from knowledge_examples import TERMS, line, write_knowledge

from nogoa.cli.main import main
from nogoa.formats.tsv import read_tsv

OLD = [line("a", 4), line("b", 5, reference="PMID:666"), "UniProtKB\tcut short", line("c", 5)]


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "go.obo", obo(*TERMS))
    write_knowledge(tmp_path / "k")

    def run(lines, *options, name="a.gaf"):
        write(tmp_path / name, gaf(*lines))
        return main(["check", name, "go.obo", "--knowledge", "k", *options])

    return run


def test_errors_fail_and_warnings_do_not(check, capsys):
    assert check(OLD) == 1
    assert "3 errors and 0 warnings" in capsys.readouterr().out
    table = read_tsv("violations.tsv")
    assert list(table) == ["line", "gene", "term", "check", "severity", "message"]
    assert table.iloc[0].tolist()[:5] == [2, "UniProtKB:a", "GO:0000004", "GORULE:0000013", "error"]
    assert check([line("a", 9)]) == 0 and len(read_tsv("violations.tsv")) == 1
    assert check([line("a", 5)]) == 0 and read_tsv("violations.tsv").empty


@pytest.mark.parametrize("since", ["old.gaf", "old.tsv"])
def test_since_fails_only_on_new_errors_wherever_the_lines_have_moved(check, since):
    check(OLD, "--output", "old.tsv", name="old.gaf")
    assert check([line("z", 9), *reversed(OLD)], "--since", since) == 0
    added = [line("z", 4), line("b", 5, reference="PMID:667"), line("a", 4, "IEA"), "UniProtKB\tcut short"]
    assert check([*OLD, *added], "--since", since) == 1
    table = read_tsv("violations.tsv")
    assert table["line"][table["new"] == "yes"].tolist() == [6, 7, 8, 9]


def test_since_a_file_with_no_violations(check):
    assert check([line("a", 5)], "--output", "old.tsv") == 0
    assert check([line("a", 5)], "--since", "old.tsv") == 0
    assert check(OLD, "--since", "old.tsv") == 1


@pytest.mark.parametrize(
    "options",
    [
        ["--output", "go.obo"],
        ["--output", "k"],
        ["--output", "noted.tsv"],
        ["--since", "violations.tsv"],
        ["--since", "absent.gaf"],
    ],
)
def test_what_cannot_run_exits_with_2_and_replaces_nothing(check, tmp_path, capsys, options):
    check(OLD)
    write(tmp_path / "noted.tsv", "line\tgene\tterm\tcheck\tseverity\tmessage\tmy notes\n")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert check(OLD, *options) == 2
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before
    assert "Traceback" not in capsys.readouterr().err


def test_a_crash_is_not_taken_for_an_error_in_the_file(check, monkeypatch):
    monkeypatch.setattr("nogoa.audit.checks.run_checks", lambda *_, **__: 1 / 0)
    assert check(OLD) == 2
