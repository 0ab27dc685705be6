"""`nogoa audit` and `nogoa.review` on simulated releases, as a curator uses them."""

import json
import math
import re
import subprocess
import sys

import pytest
from auditing import Curator, rows_of
from examples import write
from running import ROOT

import nogoa
from nogoa.audit import columns
from nogoa.formats.tsv import write_tsv
from nogoa.vocabulary import EXPERIMENTAL_CODES

SUBJECT = ["gene", "term"]


@pytest.fixture
def curator(tmp_path):
    return Curator(tmp_path)


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """An audit of one release, which no test changes."""
    curator = Curator(tmp_path_factory.mktemp("alone"))
    curator.review = curator.audit()
    return curator


def annotations_of(path):
    cells = (line.split("\t") for line in rows_of(path.read_bytes()))
    return {(f"{c[0]}:{c[1]}", c[4]) for c in cells if "NOT" not in c[3] and c[6] != "ND"}


def subjects(review):
    return list(zip(review["gene"], review["term"], strict=True))


def test_one_release_is_listed_once_and_loses_no_line_without_an_error(alone):
    review, violations = alone.review, alone.table("violations")
    assert list(review) == list(columns.REVIEW)
    assert review["rank"].tolist() == list(range(1, len(review) + 1))
    assert review["score"].is_monotonic_increasing
    assert not review.duplicated(SUBJECT).any()
    retired = violations.query("check == 'GORULE:0000020'")
    assert annotations_of(alone.newest[0]) - set(subjects(review)) <= set(subjects(retired))
    assert review[["probability", "nogoa", "new"]].isna().all(axis=None)
    errors = (review["severity"] == "error").sum()
    assert review["suspect"].sum() == errors + math.ceil(0.02 * len(review))
    erring = set(violations.query("severity == 'error'")["line"])
    assert set(alone.table("removed")["line"]) <= erring
    assert sorted(alone.rows("cleaned") + alone.rows("removed")) == sorted(
        rows_of(alone.newest[0].read_bytes())
    )


def test_suspects_are_grouped_by_source_and_term(alone):
    suspects, findings = alone.review.query("suspect"), alone.table("findings").set_index("finding")
    assert suspects.groupby("finding").size().to_dict() == findings["suspect"].to_dict()
    assert suspects.groupby("finding")["rank"].min().tolist() == sorted(findings["rank"])
    ranked = findings.query("severity != 'error'")
    assert not ranked.duplicated(["origin", "term"]).any()
    for line in suspects.query("severity != 'error'").itertuples():
        finding = findings.loc[line.finding]
        assert finding["term"] == line.term
        assert finding["origin"] in f"{line.source}|{line.reference}".split("|")
        assert line.symbol in finding["genes"].split()
        assert finding["annotations"] >= finding["suspect"]
    groups = alone.table("sources").query("kind == 'assigned_by'").set_index("name")["suspect"]
    assert groups.to_dict() == suspects["assigned_by"].str.split("|").explode().value_counts().to_dict()


def test_the_library_gives_the_same_table_from_a_path_or_a_frame(alone, tmp_path):
    gaf, obo = alone.newest
    for given in (gaf, nogoa.read_annotations(gaf)):
        table = nogoa.review(given, obo)
        write_tsv(tmp_path / "review.tsv", table)
        assert (tmp_path / "review.tsv").read_bytes() == (alone.out / "review.tsv").read_bytes()
    assert any("not checked" in sentence.lower() for sentence in table.attrs["summary"])
    curated = nogoa.review(gaf, obo, exclude_evidence="iea", branches="MF", gene_key="Symbol")
    assert not curated["evidence"].str.contains("IEA").any()
    assert set(curated["branch"]) == {"MF"}
    assert curated["gene"].equals(curated["symbol"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"alpah": 0.9}, "unknown argument 'alpah'.*alpha"),
        ({"alpha": 7}, "alpha"),
        ({"suspect_share": 2}, "suspect_share"),
        ({"gene_key": "name"}, "gene_key"),
        ({"earlier": ("old.gaf", "old.obo")}, "a list of pairs"),
        ({"dismissed": "absent.tsv"}, "absent.tsv"),
    ],
)
def test_the_library_refuses_mistakes(alone, arguments, message):
    with pytest.raises(nogoa.InputError, match=message):
        nogoa.review(*alone.newest, **arguments)


def test_earlier_releases_add_facts_and_a_cut_uses_them(alone, curator, monkeypatch):
    options = ["--earlier", *curator.earlier]
    review = curator.audit(*options)
    assert subjects(review) == subjects(alone.review)
    assert review["probability"].between(0, 1).all()
    merged = re.findall(
        r"^id: (\S+)\n(?:.+\n)*?alt_id|^replaced_by: (\S+)", curator.newest[1].read_text(), re.M
    )
    plain = review[~review["term"].isin({*sum(merged, ())})]
    held = annotations_of(curator.earlier[0])
    assert plain["new"].tolist() == ["no" if subject in held else "yes" for subject in subjects(plain)]
    assert review["reason"].str.contains("withdrawn since 2020-07-01").any()

    monkeypatch.setattr("nogoa.audit.earlier._compare", lambda *_: pytest.fail("it was not stored"))
    chosen = (review["probability"] > 0.1) & ~review["evidence"].str.contains("|".join(EXPERIMENTAL_CODES))
    first = review[chosen & (review["severity"] != "error")].iloc[0]
    write(curator.folder / "dismissed.tsv", f"Gene;Term;Note\r\n{first.symbol};{first.term};checked\r\n")
    cut = curator.audit(*options, "--remove-above-probability", "0.1")
    assert set(subjects(review)) - set(subjects(cut)) == {(first.gene, first.term)}
    expected = set(subjects(review[chosen | review["removed"]])) - {(first.gene, first.term)}
    assert set(subjects(cut[cut["removed"]])) == expected
    assert cut["suspect"][cut["removed"]].all()
    assert json.loads((curator.out / "settings.json").read_text())["audit"]["remove_above_probability"] == 0.1
    with pytest.raises(pytest.fail.Exception):
        curator.audit(*options, "--exclude-evidence", "IEA")


def test_nogoas_score_is_the_papers_and_only_a_cut_acts_on_it(alone):
    review = nogoa.review(*alone.newest, remove_below_nogoa=0.5, branches="CC")
    branch = nogoa.build_branches(nogoa.read_release(*alone.newest))["CC"]
    papers = nogoa.score_table(branch, nogoa.score_methods(branch, ["NoGOA"])).merge(review, on=SUBJECT)
    assert papers["nogoa"].to_numpy() == pytest.approx(papers["NoGOA"].to_numpy())
    assert len(papers) == len(review)
    assert subjects(review) == subjects(alone.review.query("branch == 'CC'"))
    sound = review.query("severity != 'error'")
    assert sound["removed"].any()
    assert sound["removed"].equals(sound["nogoa"] < 0.5)


def test_a_gene_list_is_tested_without_the_suspects(alone, curator):
    term = alone.review.query("suspect")["term"].mode()[0]
    write(curator.folder / "genes.txt", "\n".join(alone.review[alone.review["term"] == term]["symbol"]))
    write(curator.folder / "all.txt", "\n".join(alone.review["symbol"].unique()))
    curator.audit("--genes", "genes.txt", "--background", "all.txt", "--suspect-share", "0.2")
    enriched = curator.table("enrichment")
    assert (enriched["genes_without"] < enriched["genes"]).any()
    assert curator.table("inputs")["kind"].tolist() == ["annotations", "ontology", "gene list", "background"]


def test_the_command_needs_neither_snakemake_nor_the_solver_nor_a_home(curator):
    odd = curator.newest[0].rename(curator.folder / "y{1} [a].gaf")
    script = (
        "import sys; from nogoa.cli.main import main; main();"
        "sys.exit(sorted({'snakemake', 'nogoa.noise.sparse', 'requests'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "audit", odd, curator.newest[1]],
        cwd=curator.folder,
        env={"PYTHONPATH": str(ROOT / "src"), "HOME": str(curator.newest[1])},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("mouse, 2020-10-01: ")
    assert "audit-mouse/results/audit/mouse/review.html" in done.stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--suspect-share", "3"], "suspect_share"),
        (["--genes", "absent.txt"], "absent.txt: no such file"),
        (["--background", "new.obo"], "goes with --genes"),
        (["--remove-above-probability", "0.5"], "needs --earlier"),
        (["--earlier", "simulated_new.gaf", "new.obo"], "needs a date of its own before 2020-10-01"),
        (["--knowledge", "absent"], "absent"),
        (["--taxon", "9606"], "no row of taxon 9606"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(curator, capsys, options, message):
    assert curator.status(*options) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert not (curator.folder / "work").exists()


def test_the_manual_has_every_column():
    manual = (ROOT / "docs/audit.md").read_text()
    for table in (columns.REVIEW, columns.FINDINGS, columns.SOURCES):
        rows = (f"| `{name}` | {meaning.replace('|', chr(92) + '|')} |\n" for name, meaning in table.items())
        assert "".join(rows) in manual
