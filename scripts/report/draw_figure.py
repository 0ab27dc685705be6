"""One table to one figure, as SVG and PNG."""

from nogoa.formats.tsv import read_tsv
from nogoa.pipeline.job import running
from nogoa.report.declarations import imported
from nogoa.report.style import house_style, save_figure

with running(snakemake) as job, house_style():
    figure = imported(job.params.function)(read_tsv(job.input.table))
    save_figure(figure, job.output.svg)
    save_figure(figure, job.output.png)
