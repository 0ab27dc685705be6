"""The targets of this run to their sections, and those and the sections of earlier runs to the one page."""

from nogoa.atomic import write_text
from nogoa.pipeline.job import running
from nogoa.pipeline.targets import SECTIONS, TARGETS
from nogoa.report.page import render_page
from nogoa.report.results import Results
from nogoa.report.saved import load_sections, make_section, save_section

with running(snakemake) as job:
    folder = job.results / SECTIONS
    for name, files in vars(job.input).items():
        results = Results(TARGETS[name], files, job.settings)
        save_section(folder, name, make_section(results, job.params.versions))
    # A target whose tables the user has deleted is no longer reported.
    tables = {path.stem for path in job.results.glob("tables/*.tsv")}
    present = [
        name for name, target in TARGETS.items() if any(table.name in tables for table in target.tables)
    ]
    write_text(job.output.page, render_page(list(load_sections(folder, present))))
