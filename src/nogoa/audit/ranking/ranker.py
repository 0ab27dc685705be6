"""Orders one species' annotations by how likely each is to be wrong."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from nogoa.audit.ranking.model import ErrorModel, load_model
from nogoa.audit.ranking.neighbours import closest_genes
from nogoa.audit.ranking.queues import row_queues
from nogoa.audit.ranking.reasons import explain
from nogoa.audit.ranking.signals import measure
from nogoa.audit.ranking.spreading import spread_order
from nogoa.releases.inventory import Inventory
from nogoa.signals.dossier import Dossier

# Reasons go to this share of the annotations, and to at least this many.
EXPLAINED_SHARE, EXPLAINED_LINES = 0.02, 1000
# With fewer genes that have a second annotation, a term has no peers to be compared with.
ENOUGH_GENES = 100
# Set, not learned: the Term Matrix was drawn up from some of the errors that the trees learn from.
_CLASH_ODDS = math.log(2)


@dataclass(frozen=True)
class Ranking:
    """`table` has a row for each annotation of the inventory, and `note` says how far to trust it.

    `order` counts from 0, most suspect first, and `score` rises with it, from 0 to 1. `cause` and `reason` are
    empty below the head of the list.
    """

    table: pd.DataFrame
    note: str


def rank_errors(
    inventory: Inventory,
    explained_share: float = EXPLAINED_SHARE,
    model: ErrorModel | None = None,
    clashing_rows: Sequence[int] = (),
) -> Ranking:
    """Rank the annotations of the `inventory`, and explain the worst `explained_share` of them.

    `model` takes the place of the shipped one. `clashing_rows` are the file's rows that break a Term Matrix
    rule, which move up. Example: `rank_errors(take_inventory(release)).table`
    """
    count = len(inventory.annotations)
    if not count:
        texts = dict.fromkeys(("cause", "reason", "queue", "closest_genes"), pd.Series(dtype=str))
        return Ranking(
            pd.DataFrame({"order": np.arange(0), "score": np.zeros(0)} | texts), "There is nothing to rank."
        )
    model = model or load_model()
    # The products are small, so more threads only spin. One also gives the same order on any machine.
    with threadpool_limits(1):
        dossier = Dossier(inventory)
        signals = measure(dossier)
        odds = model.odds(model.columns(signals, slice(None)))
        odds[inventory.rows["annotation"][inventory.rows["row"].isin(clashing_rows)]] += _CLASH_ODDS
        worst_first = spread_order(dossier.survey, signals, odds)
        head = worst_first[: max(EXPLAINED_LINES, math.ceil(explained_share * count))]
        causes, reasons = explain(model, dossier, signals, head)
        closest = closest_genes(dossier)
    order = np.empty(count, int)
    order[worst_first] = np.arange(count)
    place = np.minimum(order, len(head))
    table = pd.DataFrame(
        {
            "order": order,
            "score": 1 / (1 + np.exp(-np.sort(-odds)))[order],
            "cause": pd.array([*causes, ""], str)[place],
            "reason": pd.array([*reasons, ""], str)[place],
            "queue": row_queues(dossier.rows.iloc[dossier.first_rows]),
            "closest_genes": closest[dossier.survey.genes],
        }
    )
    return Ranking(table, _note(dossier))


def _note(dossier: Dossier) -> str:
    comparable = np.count_nonzero(np.bincount(dossier.survey.genes) > 1)
    if comparable < ENOUGH_GENES:
        return (
            f"There is too little to rank: {comparable:,} of the genes have more than one annotation, and comparing "
            f"genes takes at least {ENOUGH_GENES}. The order says little. Audit the whole genome's file if you can."
        )
    absent = [
        name
        for name, present in {
            "evidence of experiments": dossier.experimental.any(),
            "sources": (dossier.rows["source"] != "").any(),
            "gene descriptions": dossier.wording.descriptions.nnz > 0,
        }.items()
        if not present
    ]
    note = "The order is by how likely an annotation is to be wrong. Suspects are leads to check: many will be right."
    return (
        f"{note} The order is less sure than usual, since the file lacks: {', '.join(absent)}."
        if absent
        else note
    )
