"""Run the whole workflow, offline, on a small simulated archive.

Other options go to Snakemake.
"""

import argparse
import json
import tempfile
from pathlib import Path

from nogoa.atomic import atomic_path
from nogoa.cli.run import run_snakemake
from nogoa.errors import InputError

_SHEET, _CONFIG = "simulated/releases.tsv", "nogoa-config.json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--directory", type=Path, default=Path("demo"), help="where to work (default: demo)")
    parser.add_argument("--cores", default="all", help="how many cores to use (default: all)")
    parser.set_defaults(snakemake=[])


def main(arguments: argparse.Namespace) -> int:
    from nogoa.pipeline.targets import TARGETS

    folder = arguments.directory.resolve()
    _write_inputs(folder)
    options = ["--directory", str(folder), "--configfile", str(folder / _CONFIG), "--quiet", "rules", "host"]
    status = run_snakemake([*TARGETS, *options, "--cores", arguments.cores, *arguments.snakemake])
    if status == 0:
        print(f"\nThe results, all from simulated data, are in {folder / 'results'}")
        print(f"Start with {folder / 'results/report/index.html'}")
    return status


def _write_inputs(folder: Path) -> None:
    """They are made elsewhere first, so that a folder that holds other work is refused untouched."""
    from nogoa.formats.sheet import read_sheet
    from nogoa.keeping import check_owner, replacing
    from nogoa.pipeline.owners import study_owners
    from nogoa.simulation.archive import write_archive

    with tempfile.TemporaryDirectory() as draft:
        archive = Path(draft, _SHEET).parent
        periods = read_sheet(write_archive(archive, species=("simulated_yeast",), mistakes=True))
        made = filter(Path.is_file, Path(draft).rglob("*"))
        contents = {folder / path.relative_to(draft): path.read_bytes() for path in made}
    sheet, results = folder / _SHEET, folder / "results"
    config = {
        "releases": str(sheet),
        "knowledge": str(sheet.with_name("knowledge")),
        "sweeps": {"lambda": [0.1]},
    }
    contents[folder / _CONFIG] = json.dumps(config, indent=2).encode()
    check_owner(results, *study_owners(str(sheet), periods, results))
    # An unchanged file keeps its modification time, so that nothing reruns.
    changed = [
        path for path, content in contents.items() if not path.is_file() or path.read_bytes() != content
    ]
    if sheet in changed:
        for path in filter(Path.exists, changed):
            raise InputError(
                "is not the demo's own file, and would be replaced. Give another --directory", path
            )
    with replacing(folder, changed):
        for path in changed:
            with atomic_path(path) as partial:
                partial.write_bytes(contents[path])
