"""Time nogoa's commands, library functions and stages, with their peak memory, beside their peers.

    python benchmarks/run.py SHEET --knowledge DIR

It runs on a small simulated species, on the last two releases of SHEET, and on a simulated species of
200,000 genes. Each measurement has a process of its own, and all but the workflow's have one thread.
A figure marked ~ is scaled up from a sample. Needs the `benchmark`, `test` and `train` extras.
"""

import argparse
import os
import re
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import commands
import formats
import library
import page
import stages
from inputs import Inputs
from measuring import Timing, apart, print_beside_peers, time_work

from nogoa.simulation.archive import write_archive

SIMULATED = {"small": {"genes": 2000, "terms": 2000}, "large": {"genes": 200_000, "terms": 30_000}}
SIZES = ["small", "real", "large"]
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("sheet", type=Path)
    add("--knowledge", type=Path, required=True, help="a folder that `nogoa knowledge` filled")
    add("--sizes", nargs="+", choices=SIZES, default=SIZES)
    add("--only", default="", help="a regular expression for the names to time")
    add("--skip", default="^$", help="a regular expression for the names to leave out")
    add("--runs", type=int, default=1, help="take the least of this many runs; a first one may compile")
    add("--cores", type=int, default=2, help="for the workflow (default 2)")
    add("--keep", type=Path, metavar="DIR", help="keep this sheet's prepared inputs here, for the next time")
    add(
        "--ontobio",
        metavar="PYTHON",
        help="a Python that has ontobio, which needs older libraries than nogoa",
    )
    arguments = parser.parse_args()
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            folder = (arguments.keep or Path(scratch)).resolve() / size
            inputs, description = _prepared(size, folder, arguments)
            print(f"\n{size}: {description}\n{'':46}{'CPU s':>10}{'wall s':>10}{'MB':>8}  against nogoa")
            for name, show in _benchmarks(size, inputs, arguments).items():
                if re.search(arguments.only, name) and not re.search(arguments.skip, name):
                    show()


def _prepared(size: str, folder: Path, arguments: argparse.Namespace) -> tuple[Inputs, str]:
    sheet = folder / "in/releases.tsv" if size in SIMULATED else arguments.sheet.resolve()
    inputs, described = Inputs(sheet, folder, arguments.knowledge.resolve()), folder / "description.txt"
    if not described.exists():
        folder.mkdir(parents=True, exist_ok=True)
        if size in SIMULATED:
            apart(partial(write_archive, sheet.parent, species=("simulated",), releases=2, **SIMULATED[size]))
        described.write_text(apart(inputs.prepare))
    return inputs, described.read_text()


def _benchmarks(size: str, inputs: Inputs, arguments: argparse.Namespace) -> dict[str, Callable[[], None]]:
    """By name, a function that measures one thing and prints its lines."""

    def beside_peers(name: str, tools: dict, timer: Callable[..., Timing]) -> Callable[[], None]:
        def least(tool: str) -> Timing:
            return min(timer(tools[tool], inputs) for _ in range(arguments.runs))

        return partial(print_beside_peers, name, list(tools), least)

    typed = commands.for_size(size, inputs, arguments.cores, arguments.ontobio)
    called = library.FUNCTIONS | stages.STAGES | formats.for_size(size)
    return {
        **{name: beside_peers(name, tools, commands.time_afresh) for name, tools in typed.items()},
        **{name: beside_peers(name, tools, time_work) for name, tools in called.items()},
        "Review page": partial(page.time_review_page, inputs),
    }


if __name__ == "__main__":
    main()
