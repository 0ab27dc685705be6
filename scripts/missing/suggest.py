"""A species' newest release to its suggested annotations, and the annotations to review."""

import pandas as pd

from nogoa.formats.tsv import write_tsv
from nogoa.missing.matrix import CuratedMatrix
from nogoa.missing.stored_models import AdditionScores
from nogoa.missing.suggesting import Suggester
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_release
from nogoa.releases.release import PAIRING_COLUMNS
from nogoa.store import load_frame, load_record

with running(snakemake) as job:
    settings, curated = job.settings.missing, load_record(job.input.matrix, CuratedMatrix)
    scores = load_frame(job.input.scores) if job.input.scores else None
    suggester = Suggester(
        curated, load_release(job.input.release, PAIRING_COLUMNS), job.params.gene_key, job.settings
    )
    suggestions = suggester.suggestions(None if scores is None else AdditionScores(scores))
    to_review = suggester.to_review()
    write_tsv(job.output.suggestions, suggestions)
    write_tsv(job.output.review, to_review)
    summary = {
        "date": job.params.day,
        "genes": curated.annotations.shape[0],
        "terms": curated.annotations.shape[1],
        "annotations": curated.annotations.nnz,
        "suggested": len(suggestions),
        "suggested_by": settings.suggest_with,
        "fitted_to": "this release" if scores is None else scores.attrs["basis"],
        "to_review": len(to_review),
        "reviewed_by": settings.review_with,
        "threshold": suggester.fitted(settings.review_with).threshold,
    }
    job.save_table("missing_newest", pd.DataFrame([summary]))
