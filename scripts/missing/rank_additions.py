"""A pair's earlier release and its curated matrix to Learned's candidates, best first."""

from nogoa.missing.additions.evidence import Evidence
from nogoa.missing.additions.groups import find_groups
from nogoa.missing.additions.ranker import rank_additions
from nogoa.missing.matrix import CuratedMatrix
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_release
from nogoa.store import load_record, save_record

with running(snakemake) as job:
    # The audit's ranker and GO's knowledge files are left out, since both know of later years.
    evidence = Evidence(
        load_record(job.input.matrix, CuratedMatrix),
        load_release(job.input.release),
        job.params.gene_key,
        job.settings.exclude_evidence,
    )
    save_record(job.output.additions, rank_additions(evidence, find_groups(evidence)))
