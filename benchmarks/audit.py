"""Time `nogoa audit`, with every output, beside goatools, which only loads the same two files.

    python benchmarks/audit.py GAF OBO KNOWLEDGE [--large]

Each runs in a process of its own on unpacked files, imports included, and the least of several runs counts.
With --large, the audit is also timed once on a simulated species of 200,000 genes.
"""

import argparse
import tempfile
from pathlib import Path

from checks import GOATOOLS, unpack
from commands import time_command
from run import SIMULATED

from nogoa.formats.sheet import read_sheet
from nogoa.simulation.archive import write_archive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("gaf", "obo", "knowledge"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = [unpack(arguments.gaf, folder / "a.gaf"), unpack(arguments.obo, folder / "a.obo")]
        (folder / "load_with_goatools.py").write_text(GOATOOLS)

        def audit(name: str, files: list) -> tuple:
            options = [
                "--knowledge",
                arguments.knowledge.resolve(),
                "--directory",
                tempfile.mkdtemp(dir=folder),
            ]
            return time_command(name, ["nogoa", "audit", *files, *options], folder)

        # In turns, so that both meet the same load on the machine.
        runs = [
            (
                audit("nogoa audit", files),
                time_command("goatools, loading", ["load_with_goatools", *files], folder),
            )
            for _ in range(arguments.runs)
        ]
        timings = [min(same) for same in zip(*runs, strict=True)]
        if arguments.large:
            sheet = write_archive(folder / "large", species=("simulated",), releases=1, **SIMULATED["large"])
            newest = read_sheet(sheet)[0].releases[-1]
            timings.append(audit("nogoa audit, 200,000 genes", [newest.gaf.address, newest.obo.address]))
    for name, cpu, _, peak in timings:
        print(f"{name:30}{cpu:8.2f} CPU s{peak:8.0f} MB{cpu / timings[0][1]:8.2f}x")


if __name__ == "__main__":
    main()
