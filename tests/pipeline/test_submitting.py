"""The workflow through a cluster's submit command."""

import re

from examples import write
from running import ROOT, snakemake, table

from nogoa.simulation.archive import write_archive

STATISTICS = "results/tables/statistics.tsv"


def small_archive(folder):
    return write_archive(folder, species=("simulated",), genes=60, terms=150, releases=3)


def test_the_generic_profile_submits_with_resources_and_gets_the_same_table(tmp_path):
    small_archive(tmp_path)
    qsub = write(
        tmp_path / "qsub",
        f'#!/bin/sh\necho "$@" >>{tmp_path}/submitted\nfor last; do :; done\nsh "$last" >&2\necho 1\n',
    )
    qsub.chmod(0o755)
    options = {"releases": "releases.tsv", "cwd": tmp_path}
    snakemake(tmp_path / "local", STATISTICS, **options)
    profile = ["--profile", ROOT / "workflow/profiles/cluster", "--seconds-between-status-checks", "1"]
    snakemake(tmp_path / "cluster", STATISTICS, *profile, path=tmp_path, **options)
    assert table(tmp_path / "cluster", "statistics").equals(table(tmp_path / "local", "statistics"))
    submitted = (tmp_path / "submitted").read_text().splitlines()
    assert len(submitted) == 5
    assert all(re.match(r"-l select=1:ncpus=1:mem=\d{3,}mb -l walltime=\d+:00 ", line) for line in submitted)
