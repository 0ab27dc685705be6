"""Opens the stored releases and pairs that Learned learns from."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from nogoa.pipeline.stored import load_branch, load_release, load_votes
from nogoa.releases.outcome import Outcome
from nogoa.store import load_record
from nogoa.study.learned.snapshot import PastSnapshot, Snapshot, build_snapshot


def load_snapshot(files: Any, day: str, gene_key: str) -> Snapshot:
    """`files` are those of `study_files.snapshot`."""
    branches, votes = (
        list(map(load_branch, files.branches)),
        [load_votes(one.votes) for one in files.branches],
    )
    return build_snapshot(load_release(files.release), date.fromisoformat(day), gene_key, branches, votes)


def load_history(
    pairs: Sequence[Any], dates: Sequence[Sequence[str]], gene_key: str
) -> Iterator[PastSnapshot]:
    """One pair at a time. `pairs` are the files of `study_files.history`, and `dates` of `study_files.dates`."""
    for files, (day, next_day) in zip(pairs, dates, strict=True):
        snapshot = load_snapshot(files, day, gene_key)
        noisy = [
            load_record(one.outcome, Outcome).noisy(branch)
            for one, branch in zip(files.branches, snapshot.branches, strict=True)
        ]
        yield PastSnapshot(snapshot, noisy, date.fromisoformat(next_day))
