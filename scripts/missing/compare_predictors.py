"""One period's predictors to their lists, how the lists fared, and how alike they are."""

from pathlib import Path

from nogoa.formats.tsv import write_tsv
from nogoa.frames import labelled, stack
from nogoa.missing.evaluation.comparison import Comparison
from nogoa.missing.matrix import Confirmations, CuratedMatrix
from nogoa.missing.ranking import Ranked
from nogoa.missing.scores import Factors
from nogoa.missing.stored_models import RANK_TABLE, WIDEST, stored_models
from nogoa.pipeline.job import running
from nogoa.releases.ontology import Ontology
from nogoa.store import load_frame, load_record

with running(snakemake) as job:
    settings, folders = job.settings.missing, vars(job.input.fits)
    curated = load_record(job.input.matrix, CuratedMatrix)
    comparison = Comparison(
        curated,
        load_record(job.input.confirmations, Confirmations),
        list(stored_models(curated, folders, settings.methods)),
        load_record(job.input.additions, Ranked),
        job.settings,
    )
    ranks = {weighting: load_frame(Path(folder, RANK_TABLE)) for weighting, folder in folders.items()}
    first = settings.weightings[0]
    widest = load_record(Path(folders[first], WIDEST), Factors)

    job.save_table("missing", comparison.confirmed_shares(settings.top))
    job.save_table("missing_lists", comparison.confirmed_shares(settings.list_length).drop(columns="auc"))
    job.save_table("missing_classes", comparison.classes)
    job.save_table("missing_roc", comparison.curves)
    job.save_table("missing_rank", stack(labelled(table, weighting=name) for name, table in ranks.items()))
    job.save_table("list_correlation", comparison.correlations(widest, first, ranks[first]["k"].tolist()))
    write_tsv(job.output.lists, comparison.lists(load_record(job.input.obo, Ontology)))
