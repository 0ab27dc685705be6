"""Opens the stored releases and pairs that the ranker learns from."""

from collections.abc import Iterator, Sequence
from datetime import date

from nogoa.releases.branch import Branch
from nogoa.releases.outcome import Outcome
from nogoa.releases.release import Release
from nogoa.steps.stored_release import load_release
from nogoa.store import load_arrays, load_record
from nogoa.study.learned.episode import Episode, PastEpisode, build_episode


def load_episode(
    release: Release, day: str, gene_key: str, branches: Sequence[str], votes: Sequence[str]
) -> Episode:
    matrices = [load_record(path, Branch) for path in branches]
    return build_episode(
        release, date.fromisoformat(day), gene_key, matrices, [load_arrays(path)["SR"] for path in votes]
    )


def load_history(
    files: Sequence[str], dates: Sequence[Sequence[str]], gene_key: str
) -> Iterator[PastEpisode]:
    """One pair at a time. Each has its GAF and OBO in `files`, then its branches, outcomes and votes."""
    for position, (day, next_day) in enumerate(dates):
        size = len(files) // len(dates)
        gaf, obo, *rest = files[position * size : (position + 1) * size]
        count = len(rest) // 3
        episode = load_episode(load_release(gaf, obo), day, gene_key, rest[:count], rest[2 * count :])
        outcomes = (load_record(path, Outcome) for path in rest[count : 2 * count])
        noisy = [outcome.noisy(branch) for outcome, branch in zip(outcomes, episode.branches, strict=True)]
        yield PastEpisode(episode, noisy, date.fromisoformat(next_day))
