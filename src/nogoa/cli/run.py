"""Run the workflow in this folder.

Every argument goes to Snakemake, as in: nogoa run --cores 2 --config releases=SHEET.tsv
`--profile slurm` and `--profile cluster` name the profiles that come with nogoa.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from nogoa.pipeline.locations import workflow_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "nogoa run [TARGET ...] --cores N [--config KEY=VALUE ...] [Snakemake options]"
    parser.set_defaults(snakemake=[])


def main(arguments: argparse.Namespace) -> None:
    # Snakemake takes this process's place, so that it gets Ctrl-C and a scheduler's signals itself.
    os.execve(sys.executable, _command(arguments.snakemake), _environment())


def run_snakemake(options: list[str]) -> int:
    """Run the workflow as a child process, and return its exit status."""
    return subprocess.run(_command(options), env=_environment(), check=False).returncode


def _command(options: list[str]) -> list[str]:
    profiles = {path.name: str(path) for path in (workflow_folder() / "workflow/profiles").iterdir()}
    options = [
        profiles.get(word, word) if before == "--profile" and not Path(word).exists() else word
        for before, word in zip(["", *options], options, strict=False)
    ]
    return [sys.executable, "-m", "snakemake", "--snakefile", str(workflow_folder() / "Snakefile"), *options]


def _environment() -> dict[str, str]:
    return os.environ | {"PWD": str(Path.cwd())}
