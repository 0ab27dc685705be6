"""A curated matrix, and the pairs before it, to the cells that the ranker may suggest."""

from nogoa.missing.learned.candidates import change, describe
from nogoa.missing.matrix import Confirmations, Known
from nogoa.store import load_record, save_frame


def describe_candidates(
    known: str, past_known: list[str], past_confirmations: list[str], candidates: str
) -> None:
    present = load_record(known, Known)
    history = [
        change(load_record(past, Known), load_record(later, Confirmations).ucur, present)
        for past, later in zip(past_known, past_confirmations, strict=True)
    ]
    save_frame(candidates, describe(present, history))
