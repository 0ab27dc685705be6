"""The newest release of one species, or of all, to its rules, their exceptions and the paper's figures."""

from nogoa.associations.genes import RULE_COLUMNS, read_genome
from nogoa.associations.mining import MinedRules
from nogoa.formats.tsv import write_tsv, write_tsv_blocks
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_release

with running(snakemake) as job:
    settings = job.settings
    genomes = [
        read_genome(
            load_release(files, RULE_COLUMNS), species, key, settings.exclude_evidence, settings.branches
        )
        for files, (species, key) in zip(job.input.releases, job.params.gene_keys.items(), strict=True)
    ]
    mined = MinedRules(genomes, settings)
    write_tsv(job.output.negative, mined.rules("negative"))
    write_tsv(job.output.positive, mined.rules("positive"))
    write_tsv_blocks(job.output.exceptions, mined.exceptions())
    write_tsv(job.output.flagged, mined.flagged())
    job.save_table("rule_strength", mined.by_strength())
    job.save_table("rule_taxa", mined.settled_by_taxon())
    job.save_table("rule_coverage", mined.coverage())
