"""Ways in which a run could destroy or misstate a user's results."""

import re
import shutil

import pytest
from examples import tiny_sheet, write, write_tiny_files
from running import ROOT, documented, planned_jobs, snakemake, table

from nogoa.cli.main import main

FLAGGED = "results/associations/species/fly/flagged.tsv"
ROWS = "results/tables/rows.tsv"


def files_of(folder):
    """What a user sees under a folder, with the time at which each was written."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {
        path: path.stat().st_mtime_ns for path in paths if not re.search(r"/(logs|store|\.\w+)/", str(path))
    }


@pytest.fixture(scope="module")
def two_targets(tmp_path_factory):
    """The manual's Snakemake module: one target with a setting, then another without it."""
    folder = tmp_path_factory.mktemp("module")
    write_tiny_files(folder)
    tiny_sheet(folder / "releases.tsv")
    (snakefile,) = documented("library.md", "snakemake")
    write(folder / "Snakefile", snakefile.replace('"EC"]', '"EC"], "branches": "BP", "seed": 4242'))
    snakemake(folder, "nogoa_associations", cwd=folder)
    first = files_of(folder / "annotations")
    write(folder / "Snakefile", snakefile.replace('"EC"]', '"EC"], "branches": "BP"'))
    snakemake(folder, "nogoa_all", cwd=folder)
    return folder / "annotations", first


def test_a_target_neither_deletes_nor_redoes_anothers_results(two_targets):
    folder, first = two_targets
    assert table(folder, "performance")["method"].unique().tolist() == ["LF", "EC"]
    assert len(first) > 20
    assert [path.name for path, _ in first.items() - files_of(folder).items()] == ["index.html"]


def test_the_report_shows_each_target_with_the_settings_that_made_it(two_targets):
    page = (two_targets[0] / "results/report/index.html").read_text()
    seeds = re.findall(r"<b>Parameters: (.*?)\.</b>.*?<td>seed</td><td>(\d+)", page, re.DOTALL)
    assert seeds == [("The NoGOA study", "0"), ("Association rules", "4242")]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    write_tiny_files(folder)
    snakemake(folder / "out", ROWS, FLAGGED, releases=tiny_sheet(folder / "sheet.tsv"))
    return folder


@pytest.fixture
def out(finished, tmp_path):
    return shutil.copytree(finished / "out", tmp_path / "out")


def test_another_study_is_refused(finished, out, tmp_path):
    write_tiny_files(tmp_path)
    before = files_of(out)
    done = snakemake(out, ROWS, releases=tiny_sheet(tmp_path / "cow.tsv", species="cow"), check=False)
    assert re.match(
        "nogoa: error: .* holds the study of fly .* of cow .* replace", done.stdout.splitlines()[-1]
    )
    assert files_of(out) == before


def test_the_demo_refuses_a_users_sheet(tmp_path):
    sheet = write(tmp_path / "simulated/releases.tsv", "mine")
    assert main(["demo", "--directory", str(tmp_path), "--dry-run"]) == 2
    assert (list(files_of(tmp_path)), sheet.read_text()) == ([sheet], "mine")


def test_the_demo_refuses_a_studys_folder(out):
    before = files_of(out)
    assert main(["demo", "--directory", str(out), "--dry-run"]) == 2
    assert files_of(out) == before


def test_the_rules_of_another_table_are_refused(tmp_path):
    def mine(name):
        items = write(tmp_path / name, f"record\titem\n1\t{name}\n2\tb\n")
        return main(["rules", str(items), "--directory", str(tmp_path / "rules")])

    assert [mine("one.tsv"), mine("one.tsv"), mine("other.tsv")] == [0, 0, 2]


def test_an_edited_table_is_kept(finished, out):
    write(out / ROWS, "my notes")
    snakemake(out, ROWS, releases=finished / "sheet.tsv", exclude_evidence="IEA")
    assert table(out, "rows")["excluded_evidence"].tolist() == [1, 0]
    assert [path.read_text() for path in out.glob("results/kept/*/tables/*")] == ["my notes"]


@pytest.mark.parametrize("cluster", [False, pytest.param(True, marks=pytest.mark.optional)])
def test_a_failed_job_leaves_the_last_good_result_and_does_not_pass_it_off_as_new(
    finished, out, tmp_path, cluster
):
    write(tmp_path / "qsub", '#!/bin/sh\nfor last; do :; done\nsh "$last" >&2\necho 1\n').chmod(0o755)
    profile = [
        "--profile",
        ROOT / "workflow/profiles/cluster",
        "--seconds-between-status-checks",
        "1",
    ] * cluster
    before = (out / FLAGGED).read_text()
    pairs = write(tmp_path / "pairs.tsv", "GO:0000002\tGO:0000003\nGO:0000002\toops\n")
    options = {"releases": finished / "sheet.tsv", "associations": f"{{term_pairs: {pairs}}}"}
    done = snakemake(out, FLAGGED, *profile, path=tmp_path, check=False, **options)
    assert (out / FLAGGED).read_text() == before
    assert f"\nnogoa: error: {pairs}, line 2: " in done.stdout
    assert "CalledProcessError" not in done.stdout
    assert planned_jobs(out, FLAGGED, **options) == {"mine_rules": 1}


def test_touch_vouches_for_the_files_and_deleting_the_store_reruns_nothing(finished, out):
    options = {"releases": finished / "sheet.tsv", "exclude_evidence": "IEA"}
    snakemake(out, ROWS, "--touch", **options)
    shutil.rmtree(out / "results/store")
    assert planned_jobs(out, ROWS, **options) == {}


def test_a_changed_setting_is_noticed_without_snakemakes_records(finished, out):
    shutil.rmtree(out / ".snakemake")
    planned = planned_jobs(out, ROWS, FLAGGED, releases=finished / "sheet.tsv", associations="{max_items: 2}")
    assert planned == {"mine_rules": 1}
