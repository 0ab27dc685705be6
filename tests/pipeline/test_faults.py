"""Runs that are killed, run out of disk, or meet a failing archive."""

import os
import random
import signal
import subprocess
import time

import pytest
from mirror import fill_mirror, mirror_name
from running import ROOT, snakemake, start, table, table_bytes
from servers import WEB_PAGE, Reply, serve

from nogoa.formats.sheet import read_sheet
from nogoa.simulation.archive import write_archive


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """A small study's config, its tables, and its number of jobs."""
    folder = tmp_path_factory.mktemp("faults")
    sheet = write_archive(folder, species=("simulated",), genes=100, terms=150, releases=2)
    config = {"releases": sheet, "branches": "CC", "methods": "LF,NoGOA", "sweeps": "{theta: [], tau: []}"}
    jobs = snakemake(folder / "out", **config).stdout.count("Finished jobid")
    return config, table_bytes(folder / "out"), jobs


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.optional) for seed in range(1, 21))]
)
def test_a_killed_run_resumes_to_the_same_tables(undisturbed, tmp_path, seed):
    config, tables, jobs = undisturbed
    chance = random.Random(seed)
    with start(tmp_path, **config) as run:
        # Counted in jobs, so that a faster or busier machine is still at work when the kill comes.
        finished = (line for line in run.stdout if "Finished jobid" in line)
        for _ in range(chance.randrange(jobs - 5)):
            next(finished)
        time.sleep(chance.uniform(0, 0.5))
        os.killpg(run.pid, signal.SIGKILL)
    assert run.returncode == -signal.SIGKILL
    snakemake(tmp_path, **config)
    assert table_bytes(tmp_path) == tables


def test_a_run_that_is_alive_keeps_its_lock(undisturbed, tmp_path):
    with start(tmp_path, **undisturbed[0]) as first:
        while not any(tmp_path.glob(".snakemake/locks/*")):
            assert first.poll() is None
            time.sleep(0.02)
        os.killpg(first.pid, signal.SIGSTOP)
        second = snakemake(tmp_path, check=False, **undisturbed[0])
        os.killpg(first.pid, signal.SIGKILL)
    assert "Directory cannot be locked" in second.stdout


@pytest.mark.optional
@pytest.mark.parametrize("kilobytes", [100, 300, 600, 1000])
def test_a_run_that_filled_the_disk_resumes_to_the_same_tables(undisturbed, tmp_path, kilobytes):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={kilobytes}k", "small", tmp_path]).returncode:
        pytest.skip("needs the right to mount a small file system")
    try:
        full = snakemake(tmp_path, check=False, **undisturbed[0])
        assert full.returncode != 0
        assert "No space left on device" in full.stdout
        subprocess.run(["mount", "-o", "remount,size=200m", tmp_path], check=True)
        snakemake(tmp_path, **undisturbed[0])
        assert table_bytes(tmp_path) == undisturbed[1]
    finally:
        subprocess.run(["umount", tmp_path], check=True)


@pytest.mark.optional
def test_the_papers_study_against_a_failing_mirror(tmp_path):
    fill_mirror(tmp_path / "mirror", ROOT / "releases.tsv")
    periods = read_sheet(ROOT / "releases.tsv")
    names = [mirror_name(period.releases[1].gaf.address) for period in periods]
    faults = [
        [Reply(hang_up=True)],
        [Reply(drop_after=5000), Reply(drop_after=5000)],
        [Reply(stall_after=5000)],
        [Reply(status=429, headers={"Retry-After": "3"})],
        [Reply(status=503), Reply(status=503)],
        [WEB_PAGE],
    ]
    with serve(tmp_path / "mirror") as server:
        for name, replies in zip(names, faults, strict=False):
            server.script(name, *replies)
        snakemake(tmp_path / "out", mirror=server.url())
        assert not any(server.replies.values())
    performance = table(tmp_path / "out", "performance")
    assert len(performance) == 6 * 2 * 3 * 10
    assert performance["f1"].notna().all()
    assert table(tmp_path / "out", "networks")["species"].tolist() == ["arabidopsis", "human", "yeast"]
    assert table(tmp_path / "out", "inputs")["note"].isna().all()
