"""The structure of the paper's release sheet. No address is contacted."""

import csv
import re
from datetime import date
from pathlib import Path

import pytest

# GOA numbers each species' releases apart, at a fixed distance from the human number.
OFFSETS = {"human": 0, "arabidopsis": 27, "yeast": 99, "chicken": 30, "cow": 37, "mouse": 14}
HUMAN_NUMBERS = {"2015": [140, 141, 143, 144, 145, 148], "2016": [153, 154, 155, 156, 157, 160]}

with (Path(__file__).parents[2] / "releases.tsv").open(newline="") as sheet:
    ROWS = list(csv.DictReader(sheet, delimiter="\t", restval=""))


def test_the_columns_and_periods_are_the_papers():
    assert {tuple(row) for row in ROWS} == {
        ("species", "period", "date", "gaf", "obo", "gene_key", "network")
    }
    assert {(row["species"], row["period"]) for row in ROWS} == {
        (species, period) for species in OFFSETS for period in HUMAN_NUMBERS
    }
    assert {row["gene_key"] for row in ROWS} == {"symbol"}


@pytest.mark.parametrize("species", OFFSETS)
@pytest.mark.parametrize("period", HUMAN_NUMBERS)
def test_a_period_has_six_releases_of_one_protein_set(species, period):
    rows = [row for row in ROWS if (row["species"], row["period"]) == (species, period)]
    dates = [row["date"] for row in rows]
    assert dates == sorted(set(dates))
    assert [day[:4] for day in dates] == [period] * 6

    # The name used since June 2016 continues the reference proteome files, not the plain ones.
    names = {
        "2015": ["gene_association.goa_{}.{}.gz"] * 6,
        "2016": ["gene_association.goa_ref_{}.{}.gz"] * 5 + ["goa_{}.gaf.{}.gz"],
    }
    folder = f"https://ftp.ebi.ac.uk/pub/databases/GO/goa/old/{species.upper()}/"
    assert [row["gaf"] for row in rows] == [
        folder + name.format(species, number - OFFSETS[species])
        for name, number in zip(names[period], HUMAN_NUMBERS[period], strict=True)
    ]


def test_each_ontology_is_from_within_three_weeks_of_its_annotations():
    for row in ROWS:
        folder = re.fullmatch(
            r"https://release\.geneontology\.org/(.{7}-01)/ontology/go-basic\.obo", row["obo"]
        )
        assert abs((date.fromisoformat(folder[1]) - date.fromisoformat(row["date"])).days) <= 21


def test_three_species_have_a_network_on_the_historical_row_of_2016():
    rows = [row for row in ROWS if row["network"]]
    assert [(row["species"], row["date"]) for row in rows] == [
        (species, "2016-05-09") for species in ("human", "arabidopsis", "yeast")
    ]
    assert {row["network"] for row in rows} == {
        "https://downloads.thebiogrid.org/Download/BioGRID/Release-Archive/"
        "BIOGRID-3.4.136/BIOGRID-ORGANISM-3.4.136.tab2.zip"
    }
