"""Other ways in: a notebook, a Snakemake module, a submit command."""

import re
import shutil

from examples import write
from running import ROOT, snakemake, table

from nogoa.report.pruning import prune
from nogoa.simulation.archive import write_archive

STATISTICS = "results/tables/statistics.tsv"


def documented(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def small_archive(folder):
    return write_archive(folder, species=("simulated",), genes=60, terms=150, releases=3)


def test_the_library_page_runs(tmp_path, monkeypatch):
    small_archive(tmp_path)
    for pattern, name in [("simulated/*.gaf.gz", "{}.gaf.gz"), ("ontology/*", "go-{}.obo.gz")]:
        for month, path in zip(("april", "may", "september"), sorted(tmp_path.glob(pattern)), strict=True):
            shutil.copy(path, tmp_path / name.format(month))
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in documented("library.md", "python"):
        exec(block, names)
    assert names["result"].performance["f1"].between(0.1, 1).all()
    assert names["worst"]["NoGOA"].is_monotonic_increasing
    assert "IEA" in names["weights"]


def test_as_a_module_with_a_prefix(tmp_path):
    small_archive(tmp_path)
    (snakefile,) = documented("library.md", "snakemake")
    write(tmp_path / "Snakefile", snakefile)
    snakemake(tmp_path, "nogoa_all", cwd=tmp_path)
    assert table(tmp_path / "annotations", "performance")["method"].unique().tolist() == ["LF", "EC"]
    assert "finds them best" in (tmp_path / "annotations/results/report/index.html").read_text()


def test_the_generic_profile_submits_with_resources_and_gets_the_same_table(tmp_path):
    small_archive(tmp_path)
    qsub = write(
        tmp_path / "qsub",
        f'#!/bin/sh\necho "$@" >>{tmp_path}/submitted\nfor last; do :; done\nsh "$last" >&2\necho 1\n',
    )
    qsub.chmod(0o755)
    options = {"releases": "releases.tsv", "cwd": tmp_path}
    snakemake(tmp_path / "local", STATISTICS, **options)
    profile = ["--profile", ROOT / "workflow/profiles/cluster", "--seconds-between-status-checks", "1"]
    snakemake(tmp_path / "cluster", STATISTICS, *profile, path=tmp_path, **options)
    assert table(tmp_path / "cluster", "statistics").equals(table(tmp_path / "local", "statistics"))
    submitted = (tmp_path / "submitted").read_text().splitlines()
    assert len(submitted) == 5
    assert all(re.match(r"-l select=1:ncpus=1:mem=\d{3,}mb -l walltime=\d+:00 ", line) for line in submitted)


def test_results_that_the_study_no_longer_has_are_removed(tmp_path):
    ours = [write(tmp_path / name, "") for name in ("audit/fly/review.tsv", "audit/cow/review.tsv")]
    theirs = write(tmp_path / "audit/notes.txt", "")
    prune(tmp_path, ours)
    prune(tmp_path, ours[1:])
    assert sorted((tmp_path / "audit").rglob("*")) == [ours[1].parent, ours[1], theirs]
