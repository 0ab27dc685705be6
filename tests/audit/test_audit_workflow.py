"""The target `audit`: the same audit as the command's, which keeps a curator's work as the command does."""

import json

import pytest
from auditing import Curator, contents
from examples import write
from running import planned_jobs, snakemake, table

from nogoa.audit.outputs import ALWAYS_WRITTEN

REVIEW = "results/audit/s/review.tsv"


def sheet_of(curator, *releases):
    days = {curator.earlier[0]: "2020-07-01", curator.newest[0]: "2020-10-01"}
    rows = "".join(f"s\t1\t{days[gaf]}\t{gaf}\t{obo}\n" for gaf, obo in releases)
    return write(curator.folder / "sheet.tsv", "species\tperiod\tdate\tgaf\tobo\n" + rows)


def test_a_lone_release_needs_no_solver_and_outlasts_mistakes(tmp_path):
    curator = Curator(tmp_path)
    first = curator.audit().iloc[0]
    study, config = tmp_path / "study", {"releases": sheet_of(curator, curator.newest), "cores": 1}
    folder = (study / REVIEW).parent
    log = snakemake(study, "audit", **config).stdout
    assert "score_costly" not in log
    assert (study / REVIEW).read_bytes() == (curator.out / "review.tsv").read_bytes()
    written = {str(path.relative_to(folder)) for path in contents(folder) if ".nogoa" not in path.parts}
    assert written == {*ALWAYS_WRITTEN, "cleaned.gaf.gz", "removed.gaf.gz"}
    assert table(study, "audit")["annotations"].tolist() == [len(curator.table("review"))]
    report = (study / "results/report/index.html").read_text()
    assert 'href="../audit/s/review.html"' in report
    assert "not checked" in report
    assert curator.run(*curator.newest, "--species", "s", "--directory", study) == 2

    notes = write(study / REVIEW, (study / REVIEW).read_text() + "ask Kim\n").read_bytes()
    before = contents(folder)
    write(study / "dismissed.tsv", "gene\tterm\nA\tnucleus\n")
    failed = snakemake(study, REVIEW, check=False, **config)
    assert "nogoa: error: " in failed.stdout
    assert contents(folder) == before

    write(study / "dismissed.tsv", f"gene\tterm\n{first.gene}\t{first.term}\n")
    snakemake(study, REVIEW, **config)
    assert list(contents(study / "results/kept").values()) == [notes]
    assert len((study / REVIEW).read_text().splitlines()) == len(curator.table("review"))


@pytest.mark.optional
def test_a_cut_and_a_gene_list_are_not_redone_for_another_target(tmp_path):
    curator = Curator(tmp_path)
    genes = write(tmp_path / "genes.txt", "\n".join(f"GEN{number}" for number in range(1, 20)))
    study, folder = tmp_path / "work", curator.out
    config = {"releases": sheet_of(curator, curator.earlier, curator.newest), "methods": "LF", "cores": 1}
    audit = json.dumps({"remove_above_probability": 0.1, "gene_lists": {"S": str(genes)}})
    snakemake(study, REVIEW, audit=audit, **config)
    assert curator.table("review")["removed"].sum() > 10
    assert (folder / "enrichment.tsv").exists()
    assert json.loads((folder / "settings.json").read_text())["audit"]["remove_above_probability"] == 0.1
    assert not [rule for rule in planned_jobs(study, "all", **config) if "audit" in rule]
