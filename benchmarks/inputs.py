"""A benchmark's inputs: a period's last two releases, parsed and paired once, for each stage to load."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from xopen import xopen

from nogoa.audit.ranking.training.labels import CONFIRMED_KINDS, VERDICTS
from nogoa.formats.sheet import PairOfRows, read_sheet
from nogoa.releases.branch import Branch
from nogoa.releases.inventory import take_inventory
from nogoa.releases.ontology import Ontology
from nogoa.releases.pair import BranchPair, build_pair
from nogoa.releases.release import Release, read_release
from nogoa.store import load_frame, load_record, save_frame, save_record
from nogoa.vocabulary import BRANCHES, go_id

_LISTED, _LABELLED = 500, 2000


@dataclass(frozen=True)
class Inputs:
    sheet: Path
    folder: Path
    knowledge: Path

    @property
    def rows(self) -> PairOfRows:
        return read_sheet(self.sheet)[-1].pairs[-1]

    def prepare(self) -> str:
        for position, row in enumerate((self.rows.earlier, self.rows.later)):
            for source, path in zip((row.gaf, row.obo), self.files(position), strict=True):
                with xopen(source.address, "rb") as file:
                    path.write_bytes(file.read())
        releases = [read_release(*self.files(position)) for position in range(2)]
        for position, release in enumerate(releases):
            save_frame(self.folder / f"{position}.parquet", release.rows)
            save_record(self.folder / f"{position}.npz", release.ontology)
        pair = build_pair(releases[0], releases[1], self.rows.gene_key)
        for name, matrices in pair.branches.items():
            save_record(self.folder / f"{name}.npz", matrices)
        items = releases[1].rows[["id", "term"]].set_axis(["record", "item"], axis=1)
        items.to_csv(self.folder / "items.tsv", sep="\t", index=False)
        self._write_lists_and_labels(releases[1])
        bp = pair.branches["BP"].historical.annotations
        return f"{len(releases[1].rows):,} GAF rows; BP has {bp.shape[0]:,} genes and {bp.nnz:,} annotations"

    def _write_lists_and_labels(self, release: Release) -> None:
        """Two ranked lists and a folder of labels, all drawn at random, since only their cost counts."""
        inventory = take_inventory(release)
        drawn = inventory.annotations.sample(_LABELLED, random_state=0)
        genes, terms = inventory.genes["gene"].to_numpy(), inventory.ontology.hierarchy.terms
        lines = pd.DataFrame({"gene": genes[drawn["gene"]], "term": list(map(go_id, terms[drawn["term"]]))})
        draw = partial(np.random.default_rng(0).choice, size=len(lines))
        labels = lines.assign(
            release="newest",
            kind=draw(CONFIRMED_KINDS),
            ticket="",
            verdict=draw(list(VERDICTS)),
            cause=draw(["one", "other"]),
        )
        tables = {
            "0.list.tsv": lines[: 2 * _LISTED].sample(_LISTED, random_state=0),
            "1.list.tsv": lines[:_LISTED],
            "labels/confirmed_errors.tsv": labels[:_LISTED],
            "labels/model_labelled.tsv.gz": labels[_LISTED:],
            "labels/releases.tsv": pd.DataFrame(
                [["newest", "any", *self.files(1)]], columns=["release", "species", "gaf", "obo"]
            ),
        }
        (self.folder / "labels").mkdir(exist_ok=True)
        for name, table in tables.items():
            table.to_csv(self.folder / name, sep="\t", index=False)

    def files(self, position: int) -> tuple[Path, Path]:
        """The GAF and OBO of the earlier (0) or later (1) release, unpacked, since goatools reads no others."""
        return self.folder / f"{position}.gaf", self.folder / f"{position}.obo"

    def listed_gene(self) -> str:
        return pd.read_csv(self.folder / "1.list.tsv", sep="\t", dtype=str)["gene"][0]

    def release(self, position: int) -> Release:
        ontology = load_record(self.folder / f"{position}.npz", Ontology)
        return Release(load_frame(self.folder / f"{position}.parquet"), ontology, str(self.sheet))

    def pair(self, branch: str = "BP") -> BranchPair:
        return load_record(self.folder / f"{branch}.npz", BranchPair)

    def pairs(self) -> list[BranchPair]:
        return [self.pair(branch) for branch in BRANCHES]

    def first_lines(self, lines: int) -> tuple[Path, float]:
        """A copy of the later GAF's first lines, and how many times longer the whole is."""
        whole = self.files(1)[0].read_bytes().splitlines(keepends=True)
        path = self.folder / "head.gaf"
        path.write_bytes(b"".join(whole[:lines]))
        return path, len(whole) / len(whole[:lines])


def stand_in_votes(branch: Branch) -> np.ndarray:
    """Later stages cost the same whatever the votes are, and a large solve would take an hour."""
    return np.random.default_rng(0).random(branch.annotations.nnz)
