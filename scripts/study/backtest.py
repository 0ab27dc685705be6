"""One period's scores to how well each method ranks its direct annotations."""

import numpy as np

from nogoa.frames import labelled, stack
from nogoa.noise.registry import LEARNED
from nogoa.noise.scoring import compute_scores
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_judged, load_scores, load_weights
from nogoa.store import load_frame
from nogoa.study.backtest import backtest, calibration

with running(snakemake) as job:
    learned = job.input.validation and (load_frame(job.input.validation)["basis"] != "fallback").all()
    summaries, curves, probabilities, withdrawn = [], [], [np.zeros(0)], [np.zeros(0, bool)]
    for files in job.input.branches:
        branch, noisy = load_judged(files)
        stored, weights = load_scores(files.scores), load_weights(job.input.evidence, branch)
        scores = compute_scores(branch, job.settings.methods, job.settings, stored, weights)
        direct = {method: values[branch.direct_cells] for method, values in scores.items()}
        summary, curve = backtest(direct, noisy[branch.direct_cells])
        summaries.append(labelled(summary, branch=branch.name))
        curves.append(labelled(curve, branch=branch.name))
        if learned:
            probabilities.append(1 - direct[LEARNED])
            withdrawn.append(noisy[branch.direct_cells])
    job.save_table("backtest", stack(summaries))
    job.save_table("precision_by_length", stack(curves))
    job.save_table("calibration", calibration(np.concatenate(probabilities), np.concatenate(withdrawn)))
