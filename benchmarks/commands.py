"""The commands that users type, timed from the outside."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from inputs import Inputs

PAPER_METHODS = "Random,LF,NtN,NoisyGOA,SR,EC,NtN+EC,NoisyGOA+EC,NoGOA"
_REPORTING_LOGS = ("tabulate/*.log", "draw_figure/*.log", "write_report.log")
# A name, then seconds of CPU and of wall clock, then the peak megabytes of any one process.
Timing = tuple[str, float, float, float]


# A child's peak memory starts from its parent's, so a small process starts each command.
_LAUNCHER = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=sys.stderr).pid, 0)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


def time_command(name: str, arguments: list[object], folder: Path) -> Timing:
    started = time.perf_counter()
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    status, cpu, peak = map(float, done.stdout.split())
    if status:
        raise RuntimeError(f"{name} failed:\n{done.stderr[-2000:]}")
    return name, cpu, time.perf_counter() - started, peak


def time_linear_commands(inputs: Inputs, cores: int) -> Iterator[Timing]:
    """Those that compare no gene with every other, and so can run at any size."""
    folder = inputs.folder / "linear"
    folder.mkdir()
    options = ["--cores", cores, "--config", f"releases={inputs.sheet}", "methods=Random,LF,EC"]
    yield time_command("nogoa --help", ["nogoa", "--help"], folder)
    yield time_command("all, with Random, LF and EC", ["nogoa", "run", *options], folder)
    reporting = sum(_logged_seconds(folder, logs) for logs in _REPORTING_LOGS)
    yield "  its tables, figures and report", reporting, float("nan"), float("nan")
    # The largest input has more exceptions than the default allows.
    options.append("associations={max_rules: 4000000}")
    yield time_command("associations", ["nogoa", "run", "associations", *options], folder)
    yield time_command("nogoa rules", ["nogoa", "rules", inputs.folder / "items.tsv"], folder)


def time_quadratic_commands(inputs: Inputs, cores: int) -> Iterator[Timing]:
    """Those that need the solver or each gene's neighbours, and those that read their results."""
    folder, newest = inputs.folder, inputs.rows.later
    options = ["--cores", cores, "--config", f"releases={inputs.sheet}", f"methods={PAPER_METHODS}"]
    yield time_command("all, nine methods", ["nogoa", "run", *options], folder)
    yield "  its solver jobs", _logged_seconds(folder, "score_costly/**/*.SR.log"), float("nan"), float("nan")
    yield time_command("all, nothing to do", ["nogoa", "run", *options], folder)
    (folder / "empty.smk").write_text("rule all:\n    input: []\n")
    yield time_command(
        "  an empty Snakefile", ["snakemake", "--snakefile", "empty.smk", "--cores", cores], folder
    )
    yield time_command("missing", ["nogoa", "run", "missing", *options], folder)
    lists = next(folder.glob("results/missing/*/periods/*/lists.tsv"))
    yield time_command(
        "nogoa compare", ["nogoa", "compare", lists, lists, "--runs", "SIM-ATN", "Learned"], folder
    )
    suggestions = next(folder.glob("results/missing/*/suggestions.tsv"))
    gene = suggestions.read_text().splitlines()[1].split("\t")[1]
    yield time_command(
        "nogoa picture",
        ["nogoa", "picture", gene, suggestions, newest.gaf.address, newest.obo.address],
        folder,
    )


def _logged_seconds(folder: Path, pattern: str) -> float:
    logs = (path.read_text() for path in (folder / "results/logs").glob(pattern))
    return sum(float(found[2]) for log in logs for found in re.finditer(r"took (\S+) s, (\S+) CPU s", log))
