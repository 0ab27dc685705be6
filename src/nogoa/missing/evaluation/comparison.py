"""One period's predictors side by side: how their lists fared, and how alike they are."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from nogoa.frames import labelled, stack
from nogoa.missing.evaluation.list_correlation import Run, Scorer, list_correlation
from nogoa.missing.evaluation.roc import MAX_AP_RATE, POINTS
from nogoa.missing.evaluation.suggestions import (
    classify,
    confirmed,
    information,
    suggestion_table,
    version_comparison,
)
from nogoa.missing.matrix import Confirmations, CuratedMatrix
from nogoa.missing.ranking import Ranked, one_of_each_chain, sweep
from nogoa.missing.scores import Factors
from nogoa.missing.stored_models import StoredModel
from nogoa.missing.variants import ADDITIONS_RANKER, METHODS, run_name
from nogoa.releases.ontology import Ontology
from nogoa.settings import Settings


class Comparison:
    """Each predictor is known by its method and weighting. `additions` are Learned's candidates."""

    def __init__(
        self,
        curated: CuratedMatrix,
        confirmations: Confirmations,
        models: Sequence[StoredModel],
        additions: Ranked,
        settings: Settings,
    ):
        self._curated, self._confirmations, self._settings = curated, confirmations, settings
        self._longest = max(settings.missing.list_length, settings.missing.top)
        self._scorers: list[Scorer] = [*(model.scores_at for model in models), additions.scores_at]
        self._lists: dict[tuple[str, str], Ranked] = {}
        self._areas: dict[tuple[str, str], float] = {}
        classes, curves = [], []
        for model in models:
            with threadpool_limits(1):
                result = classify(
                    model.load(), curated.annotations, self._longest, settings.missing.threshold
                )
            key, names = (
                (model.method, model.weighting),
                {"method": model.method, "weighting": model.weighting},
            )
            self._lists[key], self._areas[key] = result.listed, result.auc
            classes.append(names | {"threshold": result.threshold} | result.classes)
            curve = {
                "auc": result.auc,
                "ap_rate": np.linspace(0, MAX_AP_RATE, POINTS),
                "ac_rate": result.curve,
            }
            curves.append(pd.DataFrame(names | curve))
        self._lists[ADDITIONS_RANKER, "none"] = one_of_each_chain(
            additions, curated.hierarchy.ancestors
        ).head(self._longest)
        self.classes, self.curves = pd.DataFrame(classes), stack(curves)

    def confirmed_shares(self, length: int) -> pd.DataFrame:
        """The paper's version comparison of the head of each list, and its bits."""
        draws, seed = self._settings.bootstrap_draws, self._settings.seed
        return pd.DataFrame(
            {"method": method, "weighting": weighting, "auc": self._areas.get((method, weighting), np.nan)}
            | version_comparison(cells.head(length), self._curated, self._confirmations, draws, seed)
            | information(cells, length, self._curated, self._confirmations, draws, seed)
            for (method, weighting), cells in self._lists.items()
        )

    def correlations(self, widest: Factors, weighting: str, ranks: Sequence[int]) -> pd.DataFrame:
        """Between the predictors, and then between the cuts at these `ranks` of `widest`, a tSVD."""
        settings, annotations = self._settings.missing, self._curated.annotations
        runs = [
            Run(
                run_name(method, scheme),
                {"method": method} | ({"weighting": scheme} if method in METHODS else {}),
                cells,
            )
            for (method, scheme), cells in self._lists.items()
        ]
        cuts = [StoredModel("tSVD", weighting, partial(widest.truncated, rank)) for rank in ranks]
        with threadpool_limits(1):
            by_rank = [
                Run(
                    f"{run_name('tSVD', weighting)} k={rank}",
                    {"k": rank},
                    sweep(cut.load(), annotations, self._longest, self._longest).best,
                )
                for rank, cut in zip(ranks, cuts, strict=True)
            ]
        correlate = partial(
            list_correlation,
            penalty=settings.kendall_penalty,
            length=settings.list_length,
            threshold=settings.threshold,
        )
        return stack([correlate(runs, self._scorers), correlate(by_rank, [cut.scores_at for cut in cuts])])

    def lists(self, ontology: Ontology) -> pd.DataFrame:
        """Every predictor's suggestions, with what confirmed each."""
        heads = {key: cells.head(self._settings.missing.list_length) for key, cells in self._lists.items()}
        return stack(
            labelled(
                suggestion_table(cells, self._curated, ontology).assign(
                    **confirmed(cells, self._confirmations)
                ),
                method=method,
                weighting=weighting,
            )
            for (method, weighting), cells in heads.items()
        )
