"""A list of suggestions and its release to the picture of one gene."""

import logging

from nogoa.formats.ranked_list import read_suggestions
from nogoa.formats.tsv import read_tsv
from nogoa.missing.gene_graph import draw_gene
from nogoa.missing.gene_view import gene_view, showcase
from nogoa.pipeline.job import running
from nogoa.pipeline.stored import load_release
from nogoa.releases.gene_names import match_names
from nogoa.releases.release import PAIRING_COLUMNS
from nogoa.report.style import house_style, panels, save_figure

log = logging.getLogger("nogoa")

# A term near the root makes a poor picture.
TERMS_WORTH_DRAWING = 7


def picture(job):
    if (first := read_tsv(job.input.listed, 1)).empty:
        return panels(first, lambda *_: None, "", "", by=["gene"], empty="Nothing is suggested.")
    suggestions, release = (
        read_suggestions(job.input.listed, job.params.run),
        load_release(job.input, PAIRING_COLUMNS),
    )
    wanted = list(job.settings.missing.picture_genes)
    named = match_names(suggestions, wanted)["gene"].tolist()
    if wanted and not named:
        log.info(
            "none of missing.picture_genes has a suggestion in %s, so another is drawn", job.input.listed
        )
    terms = release.ontology.resolve(suggestions["term"].to_numpy())
    above = release.ontology.hierarchy.ancestors[terms].sum(axis=1)
    gene = named[0] if named else showcase(suggestions[above >= min(TERMS_WORTH_DRAWING, above.max())])
    return draw_gene(gene_view(release, job.params.gene_key, suggestions[suggestions["gene"] == gene]))


with running(snakemake) as job, house_style():
    figure = picture(job)
    save_figure(figure, job.output.svg)
    save_figure(figure, job.output.png)
