"""A species' newest release to its suggested annotations, and those to confirm and to review."""

import pandas as pd

from nogoa.audit.request import ReleaseFiles, Request
from nogoa.audit.suggest import audited_suggester
from nogoa.checksum import checked_sha256
from nogoa.formats.tsv import write_tsv
from nogoa.knowledge import load_knowledge
from nogoa.pipeline.job import running
from nogoa.settings import GIVEN_FILES

with running(snakemake) as job:
    asked, settings, files = job.params.request, job.settings.missing, job.input.release
    newest = asked["releases"][0]
    for kind, checksum in newest["checksums"].items():
        checked_sha256(getattr(files, kind), checksum)
    request = Request(
        ReleaseFiles(files.gaf, files.obo, **newest["options"]),
        knowledge=load_knowledge(job.settings.knowledge, **job.settings.associations.as_config(*GIVEN_FILES)),
        dismissed=job.input.dismissed,
        decisions=job.input.decisions,
        **{name: asked[name] for name in ("species", "other_species", "gene_key")},
    )
    suggester, distrusted = audited_suggester(request, job.settings)
    lists = {
        "suggested": suggester.suggestions(),
        "to_confirm": suggester.suggestions(electronic=True),
        "to_review": suggester.to_review(),
    }
    for name, table in lists.items():
        write_tsv(getattr(job.output, name), table)
    annotations = suggester.curated.annotations
    summary = {
        "date": newest["day"],
        "genes": annotations.shape[0],
        "terms": annotations.shape[1],
        "annotations": annotations.nnz,
        "suggested": len(lists["suggested"]),
        "to_confirm": len(lists["to_confirm"]),
        "distrusted": distrusted,
        "suggested_by": settings.suggest_with,
        "fitted_to": suggester.fitted_to,
        "to_review": len(lists["to_review"]),
        "reviewed_by": settings.review_with,
        "threshold": suggester.fitted(settings.review_with).threshold,
    }
    job.save_table("missing_newest", pd.DataFrame([summary]))
