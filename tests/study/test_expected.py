"""Real releases against an independent implementation, and against the paper's authors' own results."""

import os

import pandas as pd
import pytest
from running import snakemake, table

from nogoa.formats.tsv import read_tsv

KEYS = ["species", "period", "branch"]
BRANCHES = os.environ.get("NOGOA_TEST_BRANCHES", "CC").split(",")
SHEETS = {"arabidopsis": {"exclude_evidence": "[]"}, "raw": {}, "mouse": {}}


@pytest.fixture(scope="module")
def results(shared_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("expected")
    targets = [f"results/tables/{name}.tsv" for name in ("statistics", "evidence", "performance")]
    for sheet, config in SHEETS.items():
        chosen = {"methods": "LF,EC,SR,NoGOA", "branches": ",".join(BRANCHES)}
        snakemake(folder / sheet, *targets, releases=shared_data / f"{sheet}.tsv", **chosen, **config)
    return folder


def compared(results, shared_data, name, source, keys):
    expected = read_tsv(shared_data / f"expected/{source}.tsv").query("branch in @BRANCHES").set_index(keys)
    ours = pd.concat(table(results / sheet, name) for sheet in SHEETS).set_index(keys)
    return ours.loc[expected.index], expected


def test_counts_are_exact(results, shared_data):
    ours, expected = compared(results, shared_data, "statistics", "performance", KEYS)
    counts = ["genes", "terms", "annotations", "noisy", "noisy_genes"]
    assert ours[counts].equals(expected[counts])


def test_evidence_ratios_and_weights(results, shared_data):
    ours, expected = compared(results, shared_data, "evidence", "evidence", [*KEYS, "code"])
    assert ours["ratio"].to_numpy() == pytest.approx(expected["ratio"].to_numpy(), abs=1e-4)
    assert ours["weight"].tolist() == expected["weight"].tolist()


def test_performance(results, shared_data):
    ours, expected = compared(results, shared_data, "performance", "performance", [*KEYS, "method"])
    metrics = ["precision", "recall", "f1"]
    assert ours[metrics].to_numpy() == pytest.approx(expected[metrics].to_numpy(), abs=0.005)


@pytest.mark.parametrize("branch", BRANCHES)
@pytest.mark.parametrize("method", ["SR", "LF"])
def test_true_positives_equal_the_authors(results, shared_data, branch, method):
    authors = read_tsv(shared_data / "expected/authors_per_gene.tsv.gz").query("branch == @branch")
    genes = read_tsv(results / f"arabidopsis/results/genes/arabidopsis/2016/{branch}.tsv")
    ours = genes[genes["method"] == method].set_index("gene")["correct"].reindex("GOA:" + authors["gene"])
    assert (ours.to_numpy() == authors[f"tp_{method}"].to_numpy()).mean() >= 0.99
