"""A species' newest release, its history and a curator's decisions to all the files of its audit."""

import logging
from datetime import date

from nogoa.audit.api import run_audit
from nogoa.audit.folder import WORKFLOW, Destination, unrecorded_owner
from nogoa.audit.request import ReleaseFiles, Request
from nogoa.audit.summary import summarise
from nogoa.checksum import checked_sha256
from nogoa.keeping import claim
from nogoa.knowledge import load_knowledge
from nogoa.pipeline.job import running
from nogoa.settings import GIVEN_FILES

with running(snakemake) as job:
    asked, settings, releases = job.params.request, job.settings, []
    destination = Destination(job.results, snakemake.wildcards.species, list(snakemake.output))
    claim(destination.folder, WORKFLOW, unrecorded_owner(destination.folder, by_command=False))
    for files, row in zip(job.input.releases, asked["releases"], strict=True):
        for kind, checksum in row["checksums"].items():
            checked_sha256(getattr(files, kind), checksum)
        releases.append(ReleaseFiles(files.gaf, files.obo, date.fromisoformat(row["day"]), **row["options"]))
    request = Request(
        newest=releases[0],
        previous=releases[1] if asked["has_previous"] else None,
        history=[(releases[earlier], releases[later]) for earlier, later in asked["history"]],
        knowledge=load_knowledge(settings.knowledge, **settings.associations.as_config(*GIVEN_FILES)),
        species=asked["species"],
        other_species=asked["other_species"],
        gene_key=asked["gene_key"],
        dismissed=job.input.dismissed,
        decisions=job.input.decisions,
        gene_list=next(iter(job.input.gene_list), None),
        background=next(iter(job.input.background), None),
        model=settings.audit.model,
        threads=job.threads,
    )
    audit = run_audit(request, settings, destination)
    job.save_table("audit", audit.summary.drop(columns="species"))
    logging.getLogger("nogoa").info("%s", "\n".join(summarise(audit)))
