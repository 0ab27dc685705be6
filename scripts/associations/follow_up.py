"""A period's historical release, mined alone, to how its flagged annotations fared in the recent one."""

from nogoa.associations.blame import blame
from nogoa.associations.genes import RULE_COLUMNS, gene_records, read_genome
from nogoa.associations.removals import Later, removal_table
from nogoa.associations.thresholds import KINDS, Thresholds
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_branch, load_release
from nogoa.releases.outcome import Outcome
from nogoa.store import load_record

with running(snakemake) as job:
    settings, release = job.settings, load_release(job.input.release, RULE_COLUMNS)
    genome = read_genome(
        release, job.params.species, job.params.gene_key, settings.exclude_evidence, settings.branches
    )
    genes = gene_records([genome], {})
    blamed = [blame(genes, kind, Thresholds.of(settings.associations)) for kind in KINDS]
    later = Later(
        genes, [(load_branch(one), load_record(one.outcome, Outcome)) for one in job.input.branches]
    )
    job.save_table("associations", removal_table(later, blamed, settings.bootstrap_draws, settings.seed))
