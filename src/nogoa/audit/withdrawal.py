"""The two scores that speak of withdrawal and not of error: Learned's probability, and the paper's NoGOA."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from nogoa.noise.evidence_ratios import evidence_table, weights_of
from nogoa.noise.scoring import compute_scores
from nogoa.releases.branch import Branch
from nogoa.releases.pair import Pair
from nogoa.releases.release import Release
from nogoa.settings import Settings

_VOTERS = 12


@dataclass(frozen=True)
class PastPair:
    """An `earlier` release, and what the next one withdrew of it."""

    earlier: Release
    pair: Pair
    day: date
    next_day: date


@dataclass(frozen=True)
class Forecast:
    """`probability` has a value for each row of the file, or NaN. `calibration` says how it held in validation."""

    probability: np.ndarray
    note: str
    calibration: pd.DataFrame


def forecast_withdrawals(
    release: Release,
    branches: Sequence[Branch],
    day: date,
    history: Iterable[PastPair],
    gene_key: str,
    settings: Settings,
) -> Forecast:
    """The probability that the next release withdraws each row's annotation. It reads `history` to its end."""
    from nogoa.study.backtest import calibration
    from nogoa.study.learned.history import History
    from nogoa.study.learned.ranker import rank
    from nogoa.study.learned.snapshot import PastSnapshot, Snapshot, build_snapshot

    def snapshot(release: Release, day: date, branches: Sequence[Branch]) -> Snapshot:
        return build_snapshot(release, day, gene_key, branches, [_votes(branch) for branch in branches])

    def past(old: PastPair) -> PastSnapshot:
        compared = old.pair.branches.values()
        earlier = snapshot(old.earlier, old.day, [branch.historical for branch in compared])
        return PastSnapshot(earlier, [branch.noisy for branch in compared], old.next_day)

    learned = History(map(past, history), settings)
    today = snapshot(release, day, branches)
    ranking = rank(today, learned.nogoa(today), learned, settings.seed)
    table = calibration(
        ranking.validated["probability"].to_numpy(), ranking.validated["withdrawn"].to_numpy()
    )
    if not ranking.learned:
        note = "The earlier releases have too few withdrawals to learn from, so there are no probabilities."
        return Forecast(np.full(len(release.rows), np.nan), note, table)
    note = ranking.summary.replace("The ranker", "The probability of withdrawal was")
    return Forecast(1 - by_row(release, branches, ranking.scores), note, table)


def nogoa_scores(
    release: Release,
    branches: Sequence[Branch],
    removals: Sequence[Sequence[pd.DataFrame]],
    settings: Settings,
    threads: int,
) -> np.ndarray:
    """NoGOA's score for each row. `removals` has, for each past pair and branch, its counts by evidence code."""
    scores = []
    for position, branch in enumerate(branches):
        counts = [pair[position] for pair in removals]
        weights = weights_of(
            evidence_table(counts, branch.direct.codes.tolist(), settings.theta, settings.tau)
        )
        scores.append(compute_scores(branch, ["NoGOA"], settings, None, weights, threads)["NoGOA"])
    return by_row(release, branches, scores)


def by_row(release: Release, branches: Iterable[Branch], cell_values: Iterable[np.ndarray]) -> np.ndarray:
    """Each branch's values for its cells as a value for each row of the file, or NaN for a row that is in none."""
    values = np.full(len(release.rows), np.nan)
    for branch, own in zip(branches, cell_values, strict=True):
        values[branch.direct.positions] = own[branch.direct.cells]
    return values


def _votes(branch: Branch) -> np.ndarray:
    """The share of a gene's closest genes that have each of its terms.

    Learned predicts as well from these as from the solver's votes, which take fifteen times as long.
    """
    from nogoa.noise.neighbours import nearest_genes

    votes = np.zeros(branch.annotations.nnz)
    for others in nearest_genes(branch.annotations, _VOTERS).T:
        votes += branch.find(others[branch.cell_genes], branch.cell_terms) >= 0
    return votes / _VOTERS
