"""The newest release of one species, or of all, to its rules, their exceptions and the paper's figures."""

import logging
from collections.abc import Iterable
from typing import Any

import pandas as pd

from nogoa.associations.blame import blame
from nogoa.associations.exceptions import rule_table
from nogoa.associations.genes import Genome, gene_records
from nogoa.associations.knowledge import breaches
from nogoa.associations.lists import exception_lists, flagged_annotations, forbidden
from nogoa.associations.summaries import coverage_table, strength_table, taxon_table
from nogoa.associations.thresholds import KINDS, Thresholds
from nogoa.formats.tsv import write_tsv, write_tsv_blocks
from nogoa.knowledge import Knowledge, load_knowledge
from nogoa.steps.parts import labelled, stack
from nogoa.steps.stored_genome import load_genome, naming_the_config
from nogoa.store import save_frame
from nogoa.vocabulary import go_id

log = logging.getLogger(__name__)


def mine_rules(
    gafs: list[str],
    obos: list[str],
    negative: str,
    positive: str,
    exceptions: str,
    flagged: str,
    strength: str,
    taxa: str,
    coverage: str,
    scope: str,
    species: list[str],
    gene_keys: list[str],
    given_files: dict[str, str],
    thresholds: dict[str, Any],
    settings: dict[str, Any],
) -> None:
    knowledge = load_knowledge(**given_files)
    genomes = [load_genome(*one, settings) for one in zip(gafs, obos, species, gene_keys, strict=True)]
    lineages = knowledge.lineages(genome.taxon for genome in genomes)
    genes, given = gene_records(genomes, lineages), _all_breaches(genomes, knowledge)
    scaled = Thresholds(**thresholds).scaled(len(genes.genes))
    log.debug("%d records, %d items, %s", *genes.records.matrix.shape, scaled)
    with naming_the_config():
        blamed = [blame(genes, kind, scaled) for kind in KINDS]

    for path, one in zip((negative, positive), blamed, strict=True):
        write_tsv(path, rule_table(one.broken.rules, genes.records.items))
    write_tsv_blocks(exceptions, exception_lists(genes, given, blamed))
    annotations = flagged_annotations(genes, given, blamed)
    write_tsv(flagged, annotations.assign(term=annotations["term"].map(go_id)))

    checked = bool(knowledge.constraints) and bool(lineages)
    summaries = {
        strength: stack(strength_table(one.broken.rules) for one in blamed),
        taxa: taxon_table(blamed[0], forbidden(genes, given), checked),
        coverage: coverage_table(blamed, len(genes.genes), given).assign(
            leverage_count=round(scaled.negative_leverage or 0)
        ),
    }
    for path, table in summaries.items():
        save_frame(path, labelled(table, {"species": scope}))


def _all_breaches(genomes: Iterable[Genome], knowledge: Knowledge) -> pd.DataFrame:
    parts, first = [], 0
    for genome in genomes:
        part = breaches(genome, knowledge)
        parts.append(part.assign(annotation=part["annotation"] + first))
        first += len(genome.annotations)
    return stack(parts)
