"""Time `nogoa check` beside goatools, which only loads the same files, and beside ontobio's validator.

    python benchmarks/checks.py GAF OBO KNOWLEDGE [--ontobio PYTHON] [--copies 10]

Each runs in a process of its own on unpacked files, imports included, and the least of several runs counts.
ontobio needs older libraries than nogoa does, so give the Python of an environment that has it.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from xopen import xopen

from nogoa.formats.eco import _NUMBERS

ECO_IDS = [f"{code}=ECO:{numbers[0]:07d}" for code, numbers in _NUMBERS.items()]
GOATOOLS = """
import sys
from goatools.anno.gaf_reader import GafReader
from goatools.obo_parser import GODag
GODag(sys.argv[2], optional_attrs={"relationship"}, prt=None)
GafReader(sys.argv[1], prt=None)
"""
# It reads OBO through a Java program, so the ontology is left out, and with it the rules that need one.
# It would also download the evidence codes' ECO ids, which it is given here.
ONTOBIO = """
import sys
from unittest.mock import Mock
import requests
def eco_table(url, **_):
    pairs = (pair.split("=") for pair in sys.argv[2:])
    rows = ((eco, code, "Default") if "derived" in url else (code, "Default", eco) for code, eco in pairs)
    return Mock(status_code=200, text="\\n".join(map("\\t".join, rows)))
requests.get = eco_table
from ontobio.io import assocparser, gafparser
parser = gafparser.GafParser(assocparser.AssocParserConfig(rule_set=assocparser.RuleSet.ALL))
for _ in parser.association_generator(open(sys.argv[1])):
    pass
"""


def cpu_seconds(command: list[object], statuses: tuple[int, ...] = (0,)) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in statuses or "Traceback" in done.stderr:
        raise RuntimeError(done.stderr[-2000:])
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def unpack(source: Path, destination: Path, copies: int = 1) -> Path:
    """Further copies of a GAF's rows get genes of their own."""
    with xopen(source, "rb") as file, destination.open("wb") as out:
        lines = file.readlines()
        out.writelines(lines)
        for copy in range(1, copies):
            out.writelines(line.replace(b"\t", b"\t%d_" % copy, 1) for line in lines if line[:1] != b"!")
    return destination


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("gaf", "obo", "knowledge"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--ontobio", metavar="PYTHON")
    parser.add_argument("--copies", type=int, help="also time nogoa on this many copies of the genes")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        gaf, obo = (
            unpack(arguments.gaf, Path(scratch, "a.gaf")),
            unpack(arguments.obo, Path(scratch, "a.obo")),
        )

        def nogoa(file: Path) -> float:
            options = ["--knowledge", arguments.knowledge, "--output", Path(scratch, "violations.tsv")]
            return cpu_seconds([sys.executable, "-m", "nogoa", "check", file, obo, *options], (0, 1))

        # In turns, so that both meet the same load on the machine.
        runs = [
            (nogoa(gaf), cpu_seconds([sys.executable, "-c", GOATOOLS, gaf, obo]))
            for _ in range(arguments.runs)
        ]
        times = dict(
            zip(("nogoa check", "goatools, loading"), map(min, zip(*runs, strict=True)), strict=True)
        )
        if arguments.ontobio:
            times["ontobio, with no ontology"] = cpu_seconds(
                [arguments.ontobio, "-c", ONTOBIO, gaf, *ECO_IDS]
            )
        if arguments.copies:
            times[f"nogoa check, {arguments.copies} copies"] = nogoa(
                unpack(arguments.gaf, gaf, arguments.copies)
            )
    for name, seconds in times.items():
        print(f"{name:30}{seconds:8.2f} CPU s{seconds / times['nogoa check']:8.1f}x")


if __name__ == "__main__":
    main()
