"""One period's predictors to their lists, how the lists fared, and how alike they are."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from nogoa.formats.tsv import write_tsv
from nogoa.missing.evaluation.list_correlation import Run, Scorer, list_correlation
from nogoa.missing.evaluation.roc import MAX_AP_RATE, POINTS
from nogoa.missing.evaluation.suggestions import classify, confirmed, suggestion_table, version_comparison
from nogoa.missing.matrix import Confirmations, Known
from nogoa.missing.ranking import Ranked, sweep
from nogoa.missing.scores import Factors
from nogoa.missing.variants import BLEND, METHODS, OURS, run_name
from nogoa.releases.ontology import Ontology
from nogoa.steps.fit_variants import RANK_TABLE, WIDEST
from nogoa.steps.parts import labelled, stack
from nogoa.steps.stored_predictors import LearnedScores, StoredModel, stored_models
from nogoa.store import load_frame, load_record, save_frame


def evaluate_missing(
    known: str,
    confirmations: str,
    learned: str,
    fits: list[str],
    obo: str,
    parts: list[str],
    lists: str,
    label: dict[str, str],
    methods: list[str],
    weightings: list[str],
    settings: dict[str, Any],
    draws: int,
    seed: int,
) -> None:
    """Each of `parts` is named for its table."""
    matrix, confirming = load_record(known, Known), load_record(confirmations, Confirmations)
    models = list(stored_models(matrix, fits, methods, weightings))
    ours = {OURS: LearnedScores(learned), BLEND: LearnedScores(learned, "blend")}
    length, threshold = settings["list_length"], settings["threshold"]
    longest = max(length, settings["top"])
    ranks = [load_frame(Path(folder, RANK_TABLE)) for folder in fits]
    with threadpool_limits(1):
        listed, areas, tables = _classify(models, matrix, longest, threshold)
        by_rank = list(
            _by_rank(Path(fits[0], WIDEST), weightings[0], ranks[0]["k"].tolist(), matrix, longest)
        )
    listed |= {(name, "none"): scores.best(longest) for name, scores in ours.items()}

    def compared(size: int) -> pd.DataFrame:
        return pd.DataFrame(
            {"method": method, "weighting": weighting, "auc": areas.get((method, weighting), np.nan)}
            | version_comparison(cells.head(size), matrix, confirming, draws, seed)
            for (method, weighting), cells in listed.items()
        )

    runs = [
        Run(
            run_name(method, scheme),
            {"method": method} | ({"weighting": scheme} if method in METHODS else {}),
            cells,
        )
        for (method, scheme), cells in listed.items()
    ]
    scorers: list[Scorer] = [model.scores_at for model in models] + [
        scores.scores_at for scores in ours.values()
    ]
    correlate = partial(
        list_correlation, penalty=settings["kendall_penalty"], length=length, threshold=threshold
    )
    tables |= {
        "missing": compared(settings["top"]),
        "missing_lists": compared(length).drop(columns="auc"),
        "missing_rank": stack(
            labelled(table, {"weighting": w}) for table, w in zip(ranks, weightings, strict=True)
        ),
        "list_correlation": stack(
            [
                correlate(runs, scorers),
                correlate([run for run, _ in by_rank], [scorer for _, scorer in by_rank]),
            ]
        ),
    }
    for path in parts:
        save_frame(path, labelled(tables[Path(path).stem], label))
    ontology = load_record(obo, Ontology)
    heads = {key: cells.head(length) for key, cells in listed.items()}
    write_tsv(
        lists,
        stack(
            labelled(
                suggestion_table(cells, matrix, ontology).assign(**confirmed(cells, confirming)),
                {"method": method, "weighting": weighting},
            )
            for (method, weighting), cells in heads.items()
        ),
    )


def _classify(
    models: list[StoredModel], known: Known, length: int, threshold: float | None
) -> tuple[dict[tuple[str, str], Ranked], dict[tuple[str, str], float], dict[str, pd.DataFrame]]:
    """Each model's list and area, and the tables of classes and of curves."""
    listed, areas, classes, curves = {}, {}, [], []
    for model in models:
        result = classify(model.load(), known.annotations, length, threshold)
        key, names = (model.method, model.weighting), {"method": model.method, "weighting": model.weighting}
        listed[key], areas[key] = result.listed, result.auc
        classes.append(names | {"threshold": result.threshold} | result.classes)
        curve = {"auc": result.auc, "ap_rate": np.linspace(0, MAX_AP_RATE, POINTS), "ac_rate": result.curve}
        curves.append(pd.DataFrame(names | curve))
    return listed, areas, {"missing_classes": pd.DataFrame(classes), "missing_roc": stack(curves)}


def _by_rank(
    path: Path, weighting: str, ranks: list[int], known: Known, length: int
) -> Iterator[tuple[Run, Scorer]]:
    widest = load_record(path, Factors)
    for rank in ranks:
        model = StoredModel("tSVD", weighting, partial(widest.truncated, rank))
        cells = sweep(model.load(), known.annotations, length, length).best
        yield Run(f"{run_name('tSVD', weighting)} k={rank}", {"k": rank}, cells), model.scores_at
