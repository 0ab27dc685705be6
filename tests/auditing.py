"""Runs `nogoa audit` as a curator does, on a small simulated species."""

import gzip
from contextlib import chdir
from functools import cache

from examples import write

from nogoa.cli.main import main
from nogoa.formats.tsv import read_tsv
from nogoa.simulation.archive import Simulation


@cache
def _texts(species, taxon):
    simulation = Simulation(["2020-07-01", "2020-10-01"], genes=200, terms=250)
    return list(zip(simulation.gaf_texts(species, taxon=taxon), simulation.obo_texts(), strict=True))


class Curator:
    """`earlier` and `newest` are each a GAF and its OBO, in `folder`."""

    def __init__(self, folder, species="simulated", taxon=10090):
        self.folder, self.out = folder, folder / "work/results/audit/s"
        self.earlier, self.newest = (
            [write(folder / f"{species}_{age}.gaf", gaf), write(folder / f"{age}.obo", obo)]
            for age, (gaf, obo) in zip(("old", "new"), _texts(species, taxon), strict=True)
        )

    def run(self, *arguments):
        with chdir(self.folder):
            return main(["audit", *map(str, arguments)])

    def status(self, *options, files=None):
        """Of an audit that writes to `out`."""
        return self.run(*files or self.newest, "--species", "s", "--directory", "work", *options)

    def audit(self, *options, files=None):
        assert self.status(*options, files=files) == 0
        return self.table("review")

    def table(self, name):
        return read_tsv(self.out / f"{name}.tsv")

    def rows(self, name):
        """The lines of cleaned.gaf.gz or removed.gaf.gz, without the header."""
        return rows_of(gzip.decompress((self.out / f"{name}.gaf.gz").read_bytes()))


def rows_of(content):
    return [line for line in content.decode().splitlines() if not line.startswith("!")]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
