"""Runs the workflow as a user does."""

import os
import re
import subprocess
import sys
from pathlib import Path

from nogoa.formats.tsv import read_tsv

ROOT = Path(__file__).parents[1]


def start(directory, *options, cores=2, root=ROOT, cwd=None, path=None, **config):
    """In a process group of its own. `root` is the project to run, and `path` a folder of programs."""
    command = [sys.executable, "-m", "snakemake", *options, "--cores", str(cores), "--directory", directory]
    if cwd and not (cwd / "Snakefile").exists():
        command += ["--snakefile", root / "Snakefile"]
    if config:
        command += ["--config", *(f"{key}={value}" for key, value in config.items())]
    programs = os.pathsep.join(map(str, filter(None, [path, os.environ["PATH"]])))
    return subprocess.Popen(
        command,
        cwd=cwd or root,
        env=os.environ | {"PWD": str(cwd or root), "PYTHONPATH": str(root / "src"), "PATH": programs},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def snakemake(directory, *options, check=True, **settings):
    with start(directory, *options, **settings) as run:
        output = run.communicate()[0]
    assert not check or run.returncode == 0, output[-6000:]
    return subprocess.CompletedProcess(run.args, run.returncode, output)


def planned_jobs(directory, *options, **config):
    """How many jobs of each rule a run would start."""
    output = snakemake(directory, *options, "--dry-run", "--quiet", "rules", **config).stdout
    return {
        rule: int(count) for rule, count in re.findall(r"^(\w+) +(\d+)$", output, re.M) if rule != "total"
    }


def documented(page, language):
    """The examples in one language on a page of the manual."""
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def table(directory, name):
    return read_tsv(Path(directory) / f"results/tables/{name}.tsv")


def table_bytes(directory):
    return {path.name: path.read_bytes() for path in (Path(directory) / "results/tables").iterdir()}
