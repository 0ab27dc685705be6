"""Retrains Learned's shipped prior on the pairs of local release sheets (docs/learned.md)."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import compress

import numpy as np
import pandas as pd

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.sheet import SheetRow, read_sheet
from nogoa.formats.taxonomy import species_of
from nogoa.releases.pair import build_pair
from nogoa.releases.release import Release, read_release
from nogoa.releases.timeline import timelines
from nogoa.settings import defaults
from nogoa.signals.forest import Forest, blend
from nogoa.signals.trees import grow
from nogoa.store import save_compressed_record
from nogoa.study.learned.examples import Examples, draw_examples
from nogoa.study.learned.history import MIN_WITHDRAWN, History, describe
from nogoa.study.learned.pairs import PastPair
from nogoa.study.learned.prior import SHIPPED_PRIOR, Prior

_TREES, _RATE = 400, 0.08
# An edition leaves out the last years of a species, so that a study of those years can use the earlier ones.
_RECENT_YEARS = np.timedelta64(4 * 365, "D")


@dataclass(frozen=True)
class TrainingPair:
    """`species` is an NCBI number, and `ended` the date of the pair's later release."""

    species: int
    ended: date
    examples: Examples


def training_pairs(sheet: StrPath) -> Iterator[TrainingPair]:
    """The pairs of a sheet that have enough withdrawals, each described by what was known on its first day."""
    settings = defaults()

    @lru_cache(maxsize=2)
    def read(row: SheetRow) -> Release:
        return read_release(row.gaf.address, row.obo.address, **dict(row.gaf.options))

    for line in timelines(read_sheet(sheet)):
        history = History(line.gene_key, settings.exclude_evidence, keep=1)
        for rows in line.history(date.max, line.gene_key):
            earlier = read(rows.earlier)
            if not earlier.taxon:
                raise InputError(
                    "names no taxon, so the prior could not tell whom it has seen", earlier.source
                )
            branches = build_pair(earlier, read(rows.later), line.gene_key).branches.values()
            history.add([PastPair(earlier, list(branches), rows.earlier.date, rows.later.date)])
            if history.known:
                known = history.known.pop()
                signals = describe(known.snapshot, known.record)
                examples = draw_examples(known.snapshot, signals, known.outcomes, settings.seed)
                yield TrainingPair(species_of(int(earlier.taxon)), known.next_day, examples)


def fit_prior(pairs: Sequence[TrainingPair], trees: int = _TREES) -> Prior:
    """One edition learns from all the pairs. For each species, one leaves it out, and one its last years."""
    if not pairs:
        raise InputError(f"no pair of releases has the {MIN_WITHDRAWN} withdrawals that training needs")
    species, species_of_pair = np.unique([pair.species for pair in pairs], return_inverse=True)
    ends = np.array([pair.ended for pair in pairs], "datetime64[D]")
    choices = [np.ones(len(pairs), bool)]
    for own in species_of_pair == np.arange(len(species))[:, None]:
        choices += [~own, ~own | (ends <= ends[own].max() - _RECENT_YEARS)]
    editions = sorted((one for one in np.unique(choices, axis=0) if one.any()), key=lambda one: -one.sum())
    seen_until = np.full((len(editions), len(species)), np.datetime64("NaT", "D"))
    forests = []
    for seen, chosen in zip(seen_until, editions, strict=True):
        np.fmax.at(seen, species_of_pair[chosen], ends[chosen])
        forests.append(_grow([pair.examples for pair in compress(pairs, chosen)], trees))
    return Prior(
        signal_names=pairs[0].examples.signals.columns.to_numpy(str),
        forest=blend(forests, [1] * len(forests)),
        edition_of_tree=np.repeat(np.arange(len(forests)), [len(forest.values) for forest in forests]),
        species=species,
        seen_until=seen_until,
    )


def _grow(pairs: Sequence[Examples], trees: int) -> Forest:
    signals = pd.concat([pair.signals for pair in pairs])
    withdrawn = np.concatenate([pair.withdrawn for pair in pairs]).astype(float)
    weights = np.concatenate([pair.weights for pair in pairs])
    return grow(signals.to_numpy(), withdrawn, weights, signals.attrs["directions"], trees, _RATE)


def main() -> None:
    parser = argparse.ArgumentParser("python -m nogoa.study.learned.training", description=__doc__)
    parser.add_argument("sheets", nargs="+", metavar="SHEET")
    parser.add_argument("--output", default=SHIPPED_PRIOR, help="by default, the prior in the package")
    arguments = parser.parse_args()
    try:
        pairs = [pair for sheet in arguments.sheets for pair in training_pairs(sheet)]
        save_compressed_record(arguments.output, fit_prior(pairs))
    except (InputError, OSError) as error:
        parser.error(str(error))
    print(f"Wrote {arguments.output}, from {len(pairs)} pairs of releases.")


if __name__ == "__main__":
    main()
