"""One pair to the causes of its departures, and its mass removals."""

import logging

from nogoa.frames import labelled
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_judged, load_release
from nogoa.releases.departures import Departures

log = logging.getLogger("nogoa")

NAMED_ON_CONSOLE = 3

with running(snakemake) as job:
    departures = Departures(
        load_release(job.input.earlier),
        load_release(job.input.later),
        map(load_judged, job.input.branches),
        job.params.gene_key,
        job.settings.exclude_evidence,
    )
    earlier, later = job.params.dates
    table = departures.mass_removals(**job.settings.mass_removal.as_config())
    job.save_table("departures", labelled(departures.by_cause(), earlier=earlier, later=later))
    job.save_table("mass_removals", labelled(table, earlier=earlier, later=later))
    for place, row in enumerate(table.itertuples()):
        log.log(
            logging.WARNING if place < NAMED_ON_CONSOLE else logging.DEBUG,
            f"mass removal: {row.kind} %s lost {row.lost:,} of its {row.annotations:,} annotations, "
            f"and {row.removed:,} of them count as noise",
            row.name,
        )
