"""A simulated archive: as texts for any dates, or as a folder with a release sheet."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from nogoa.atomic import StrPath, atomic_path
from nogoa.errors import InputError
from nogoa.simulation.annotations import simulate_rows
from nogoa.simulation.gaf import SimulatedGaf
from nogoa.simulation.genome import SimulatedGenome
from nogoa.simulation.mistakes import Mistakes, with_broken_lines
from nogoa.simulation.ontology import SimulatedOntology

MIN_GENES = 20
MIN_TERMS = 100


class Simulation:
    """Releases on `dates` (ascending, YYYY-MM-DD). Every text depends only on the arguments."""

    def __init__(self, dates: Sequence[str], *, genes: int = 400, terms: int = 450, seed: int = 0):
        if not dates or genes < MIN_GENES or terms < MIN_TERMS:
            raise InputError(
                f"a simulation needs at least 1 release, {MIN_GENES} genes and {MIN_TERMS} terms"
            )
        self.dates, self.genes, self.seed = dates, genes, seed
        self.ontology = SimulatedOntology(terms, len(dates), self._rng("ontology"))

    def obo_texts(self) -> Iterator[str]:
        """One text for each date."""
        return (self.ontology.obo_text(release, date) for release, date in enumerate(self.dates))

    def gaf_texts(
        self, species: str, *, mass_removal: bool = False, taxon: int | None = None
    ) -> Iterator[str]:
        """One text for each date. With `mass_removal`, the last lacks every row of the group SimScreen."""
        genome = self._genome(species)
        rows = simulate_rows(self.ontology, genome, self._rng(f"{species} rows"), mass_removal=mass_removal)
        taxon = taxon or _taxon(species)
        gaf = SimulatedGaf(self.ontology, genome, rows, self.dates, taxon)
        return map(gaf.text, range(len(self.dates)))

    def network_text(self, species: str) -> str:
        """An edge list of the names in GAF column 11, after one `#` line."""
        return self._genome(species).network_text(self._rng(f"{species} network"))

    def _genome(self, species: str) -> SimulatedGenome:
        prefix = "".join(filter(str.isalnum, species.removeprefix("simulated"))).upper()[:3] or "GEN"
        return SimulatedGenome(self.ontology, self.genes, prefix, self._rng(f"{species} genome"))

    def _rng(self, purpose: str) -> np.random.Generator:
        return np.random.default_rng([self.seed, _number(purpose)])


def write_archive(
    folder: StrPath,
    *,
    species: Sequence[str] = ("simulated_yeast", "simulated_plant"),
    genes: int = 400,
    terms: int = 450,
    releases: int = 4,
    seed: int = 0,
    mistakes: bool = False,
) -> Path:
    """Write quarterly releases and return their sheet. The first species has a network and a mass removal.

    With `mistakes`, its last release also has definite errors, which the folder `knowledge` exposes. That release
    and its ontology are written again as `draft.gaf`, with broken lines too, and `draft.obo`, for `nogoa check`.
    """
    folder = Path(folder)
    # The first two releases are GAF 2.1 and the rest 2.2.
    dates = [f"{np.datetime64('2020-07') + np.timedelta64(3 * step, 'M')}-01" for step in range(releases)]
    simulation = Simulation(dates, genes=genes, terms=terms, seed=seed)
    ontologies = [f"ontology/{date}.obo.gz" for date in dates]
    for obo, text in zip(ontologies, simulation.obo_texts(), strict=True):
        _write_if_changed(folder / obo, text)

    sheet = "species\tperiod\tdate\tgaf\tobo\tnetwork\n"
    for name in species:
        is_first = name == species[0]
        for release, text in enumerate(simulation.gaf_texts(name, mass_removal=is_first)):
            gaf, network = f"{name}/{dates[release]}.gaf.gz", ""
            if mistakes and is_first and release == releases - 1:
                text = _with_mistakes(text, simulation, species, folder)
            _write_if_changed(folder / gaf, text)
            if is_first and release == releases - 2:
                network = f"{name}/network.tsv"
                _write_if_changed(folder / network, simulation.network_text(name))
            sheet += f"{name}\tsimulated\t{dates[release]}\t{gaf}\t{ontologies[release]}\t{network}\n"
    _write_if_changed(folder / "releases.tsv", sheet)
    return folder / "releases.tsv"


def _with_mistakes(gaf: str, simulation: Simulation, species: Sequence[str], folder: Path) -> str:
    """Plant errors in the last release, and write the files that go with them."""
    mistakes = Mistakes(simulation.ontology, gaf)
    for name, text in mistakes.knowledge_texts({name: _taxon(name) for name in species}).items():
        _write_if_changed(folder / "knowledge" / name, text)
    gaf = mistakes.planted(gaf)
    _write_if_changed(folder / "draft.gaf", with_broken_lines(gaf))
    _write_if_changed(folder / "draft.obo", list(simulation.obo_texts())[-1])
    return gaf


def _taxon(species: str) -> int:
    return 90_000_000 + _number(species) % 1_000_000


def _number(name: str) -> int:
    """Unlike `hash`, the same in every process."""
    return zlib.crc32(name.encode())


def _write_if_changed(path: Path, text: str) -> None:
    """An unchanged file keeps its modification time, so that a workflow does not rerun."""
    content = text.encode()
    if path.suffix == ".gz":
        content = gzip.compress(content, compresslevel=1, mtime=0)
    if not path.exists() or path.read_bytes() != content:
        with atomic_path(path) as partial:
            partial.write_bytes(content)
