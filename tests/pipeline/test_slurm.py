"""The demo through the Slurm profile, on a real one-node Slurm."""

import os
import shutil
import subprocess
import sys

import pytest
from running import ROOT, table_bytes


@pytest.mark.optional
@pytest.mark.skipif(not shutil.which("slurmctld") or os.geteuid(), reason="needs root, slurm-wlm and munge")
def test_slurm_gives_the_tables_of_a_local_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slurm")
    demo = [sys.executable, "-m", "nogoa", "demo", "--directory", folder / "demo"]
    subprocess.run(demo, check=True)
    local = table_bytes(folder / "demo")
    shutil.rmtree(folder / "demo/results")
    try:
        subprocess.run([ROOT / "tests/cluster/slurm", "start", folder], check=True)
        # This Slurm keeps no accounts, so jobs are followed with squeue. It is small, so they are followed closely.
        options = ["--profile", "slurm", "--slurm-status-command", "squeue", "--max-threads", "2"]
        options += ["--slurm-init-seconds-before-status-checks", "3", "--seconds-between-status-checks", "3"]
        subprocess.run(
            [*demo, *options], env=os.environ | {"PATH": f"{folder}/bin:{os.environ['PATH']}"}, check=True
        )
    finally:
        subprocess.run([ROOT / "tests/cluster/slurm", "stop", folder], check=False)
    assert (folder / "completed.txt").read_text().count("JobState=COMPLETED") > 40
    assert table_bytes(folder / "demo") == local
