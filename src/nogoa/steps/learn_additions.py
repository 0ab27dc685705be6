"""What the history added, to a score for each candidate of one matrix."""

from nogoa.missing.learned.additions import lesson, suggest
from nogoa.missing.matrix import Confirmations, Known
from nogoa.store import load_frame, load_record, save_frame


def learn_additions(
    known: str,
    candidates: str,
    past_candidates: list[str],
    past_confirmations: list[str],
    learned: str,
    seed: int,
) -> None:
    lessons = [
        lesson(load_frame(cells), load_record(later, Confirmations).ucur, seed)
        for cells, later in zip(past_candidates, past_confirmations, strict=True)
    ]
    scores, basis = suggest(load_record(known, Known), load_frame(candidates), lessons, seed)
    save_frame(learned, scores, basis=basis)
