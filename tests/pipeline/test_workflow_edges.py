"""Studies at the edges, and the messages for what cannot run."""

import os
import re
import signal
import time

import pytest
from examples import gaf, row, tiny_sheet, write, write_tiny_files
from running import planned_jobs, snakemake, start, table
from servers import WEB_PAGE, Reply, serve

from nogoa.formats.tsv import read_tsv

ODD_SPECIES = "../My {odd} fly & co"


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny") / "with space"
    write_tiny_files(folder)
    done = snakemake(
        folder / "out", "all", "audit", releases=tiny_sheet(folder / "sheet.tsv", species=ODD_SPECIES)
    )
    return folder / "out", done.stdout


def test_a_handful_of_genes_and_branches_without_noise(tiny):
    statistics, performance = table(tiny[0], "statistics"), table(tiny[0], "performance")
    assert statistics[["genes", "annotations", "noisy"]].to_numpy().tolist() == [
        [3, 7, 1],
        [1, 2, 0],
        [0, 0, 0],
    ]
    assert performance.query("branch == 'BP' and method == 'NoGOA'")["f1"].item() == 1
    assert performance.query("branch != 'BP'")["f1"].isna().all()
    assert set(table(tiny[0], "wilcoxon")["cases"]) == {1}


def test_a_handful_of_genes_can_be_audited(tiny):
    review = read_tsv(next(tiny[0].glob("results/audit/*/review.tsv")))
    assert sorted(review["symbol"]) == ["A", "A", "B", "C"]
    assert set(review["new"]) == {"no"}


def test_a_target_does_not_redo_another_whose_settings_differ(tiny):
    options = {"releases": tiny[0].with_name("sheet.tsv"), "audit": "{suspect_share: 0.5}"}
    assert planned_jobs(tiny[0], "all", **options) == {"write_report": 1, "all": 1}


def test_a_period_of_two_releases_says_that_its_weights_are_fixed(tiny):
    assert set(table(tiny[0], "evidence")["basis"]) == {"fixed table"}
    assert "fixed weights" in tiny[1]


def test_a_header_far_from_the_sheets_date_is_reported(tiny):
    assert "365 days from the sheet's" in table(tiny[0], "inputs")["note"][0]
    assert "365 days from the sheet's" in tiny[1]


def test_a_species_name_stays_itself_and_inside_the_results(tiny):
    assert set(table(tiny[0], "performance")["species"]) == {ODD_SPECIES}
    assert {path.name for path in tiny[0].iterdir()} == {"results", ".snakemake"}
    assert len(list((tiny[0] / "results/genes").glob("*/*/BP.tsv"))) == 1


def test_downloads_are_checked_and_kept_apart_from_the_results(tmp_path):
    write_tiny_files(tmp_path / "archive")
    target, out = "results/tables/statistics.tsv", tmp_path / "out"
    with serve(tmp_path / "archive") as server:
        sheet = tiny_sheet(tmp_path / "sheet.tsv", server.url(""))
        server.script("new.gaf", WEB_PAGE, WEB_PAGE)
        failed = snakemake(out, target, "--keep-going", releases=sheet, check=False)
        assert f"{server.url('new.gaf')}: the server sent a web page" in failed.stdout
        assert not list(out.glob("downloads/gaf/*new.gaf"))
        snakemake(out, target, releases=sheet)
        assert len(server.requests) == 5
    assert table(out, "statistics")["noisy"].tolist() == [1, 0, 0]
    (out / "results").rename(tmp_path / "deleted")
    assert "download" not in planned_jobs(out, target, releases=sheet, mirror="http://127.0.0.1:1")


def test_a_bad_row_stops_the_run_with_its_file_and_line(tmp_path):
    write_tiny_files(tmp_path)
    write(tmp_path / "new.gaf", gaf(row("a", 2), "cut\toff"))
    done = snakemake(tmp_path / "out", releases=tiny_sheet(tmp_path / "sheet.tsv"), check=False)
    assert done.returncode != 0
    assert re.search(r"(?m)^nogoa: error: .*new.gaf, line 3: has 2 tab-separated", done.stdout)
    assert not (tmp_path / "out/results/tables/performance.tsv").exists()


def test_a_bad_config_is_one_line(tmp_path):
    done = snakemake(tmp_path, "--dry-run", check=False, alpah=1)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (
        2,
        "nogoa: error: config: unknown key 'alpah'. Did you mean 'alpha'?",
    )


def test_the_default_config_plans_the_whole_study(tmp_path):
    jobs = planned_jobs(tmp_path)
    assert (jobs["parse_gaf"], jobs["parse_obo"], jobs["pair_releases"]) == (72, 12, 60)
    assert jobs["evaluate_branch"] == 6 * 2 * 3
    assert jobs["download"] >= 84


def test_a_subset_of_methods_runs_only_what_it_needs(tmp_path):
    jobs = planned_jobs(tmp_path, "results/tables/performance.tsv", methods="[LF,SR]", branches="[CC]")
    assert (jobs["score_costly"], jobs["pair_releases"]) == (12, 12)
    assert "weigh_evidence" not in jobs


def test_no_more_than_two_downloads_run_at_once(tmp_path):
    write_tiny_files(tmp_path)
    with serve(tmp_path) as server:
        for name in ("old.gaf", "new.gaf", "go.obo"):
            server.script(name, Reply(stall_after=1))
        with start(
            tmp_path / "out", cores=8, releases=tiny_sheet(tmp_path / "sheet.tsv", server.url(""))
        ) as run:
            while len(server.requests) < 2:
                assert run.poll() is None
                time.sleep(0.05)
            time.sleep(2)
            os.killpg(run.pid, signal.SIGKILL)
        assert len(server.requests) == 2
