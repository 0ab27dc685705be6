"""A period's history to the learned scores of its historical release. The recent release is not an input."""

from typing import Any

from nogoa.noise.registry import LEARNED
from nogoa.steps.parts import labelled
from nogoa.steps.stored_branch import load_scores
from nogoa.steps.stored_history import load_episode, load_history
from nogoa.steps.stored_release import load_release
from nogoa.store import save_arrays, save_frame
from nogoa.study.learned.history import History
from nogoa.study.learned.ranker import rank


def learn_scores(
    gaf: str,
    obo: str,
    branches: list[str],
    votes: list[str],
    evidence: str,
    history: list[str],
    scores: list[str],
    validation: str,
    label: dict[str, str],
    day: str,
    history_dates: list[list[str]],
    gene_key: str,
    settings: dict[str, Any],
) -> None:
    episode = load_episode(load_release(gaf, obo), day, gene_key, branches, votes)
    nogoa = [
        load_scores(branch, ["NoGOA"], [path], [evidence], settings)["NoGOA"]
        for branch, path in zip(episode.branches, votes, strict=True)
    ]
    ranking = rank(
        episode, nogoa, History(load_history(history, history_dates, gene_key), settings), settings["seed"]
    )
    for path, values in zip(scores, ranking.scores, strict=True):
        save_arrays(path, {LEARNED: values})
    table = ranking.validation
    if not ranking.learned:
        table = table.reindex([0]).assign(
            model="nogoa", nogoa_weight=1.0, basis="fallback", pairs=0, chosen=True
        )
    save_frame(
        validation, labelled(table.astype(dict.fromkeys(["f1", "average_precision", "gain"], float)), label)
    )
