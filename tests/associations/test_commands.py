import pytest
from examples import gaf, obo, row, term, write
from running import planned_jobs, snakemake, table

from nogoa.cli.main import main
from nogoa.formats.item_table import read_item_lines
from nogoa.formats.tsv import read_tsv

RECORDS = [["nuclear", "Eukaryota"]] * 100 + [["operon", "Bacteria"]] * 100 + [["nuclear", "Bacteria"]]
FORMS = {
    "long": (
        "record\titem\n" + "".join(f"{n}\t{item}\n" for n, items in enumerate(RECORDS) for item in items),
        [],
    ),
    "cells": (
        "Record,Item\n" + "".join(f"{n},{'|'.join(items)}\n" for n, items in enumerate(RECORDS)),
        ["--separator", "|"],
    ),
    "lines": ("".join(", ".join(items) + "\n" for items in RECORDS), ["--lines"]),
}


def rules(folder, text, *options):
    return main(["rules", str(write(folder / "table.txt", text)), "--directory", str(folder), *options])


@pytest.mark.parametrize("form", FORMS)
def test_any_table_of_records(tmp_path, form):
    text, options = FORMS[form]
    assert rules(tmp_path, text, *options, "--fixed", "Bact*", "--fixed", "Eukaryota") == 0
    record = "line 201" if form == "lines" else 200
    negative, positive = (read_tsv(tmp_path / f"{kind}_exceptions.tsv") for kind in ("negative", "positive"))
    assert negative[["record", "suspect"]].to_numpy().tolist() == [[record, "nuclear"]]
    assert set(
        zip(positive["left"], positive["right"], positive["suspect"], positive["missing"], strict=True)
    ) == {
        ("nuclear", "Eukaryota", "nuclear", ""),
        ("Bacteria", "operon", "", "operon"),
    }


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("gene\tterm\na\tb\n", [], "has no column named record, item"),
        ("record\titem\n\tb\n", [], "line 2: record is empty"),
        ("record\titem\n", [], "lists no items"),
        (FORMS["long"][0], ["--fixed", "Archaea"], "no item that matches --fixed 'Archaea'"),
        (
            FORMS["long"][0],
            ["--negative-strength", "97"],
            "--negative-strength: 97.0 is not a number above 0",
        ),
        (FORMS["long"][0], ["--max-items", "2.5"], "--max-items: 2.5 is not"),
        (FORMS["long"][0], ["--max-rules", "1"], "Raise --negative-leverage (now 5)"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_mistakes_are_named(tmp_path, capsys, text, options, message):
    assert rules(tmp_path, text, *options) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.glob("*.tsv"))


def test_lines_as_a_spreadsheet_saves_them(tmp_path):
    path = write(tmp_path / "lines.csv", '\ufeffsep=;\r\n007;a\xa0b;\r\n\r\n"c;d";NA\r\n')
    assert read_item_lines(path) == (["line 2"] * 2 + ["line 4"] * 2, ["007", "a b", "c;d", "NA"])


def test_the_target_and_the_audit_on_lone_releases_one_of_them_tiny(tmp_path):
    rows = [row(f"g{n}", 2 + n % 2) for n in range(200)]
    write(tmp_path / "human.gaf", gaf(*rows, row("g0", 3, "IEA"), row("g1", 4)))
    write(tmp_path / "tiny.gaf", gaf(row("t", 1).replace("9606", "7227")))
    write(tmp_path / "go.obo", obo(term(1), term(2, 1), term(3, 1), term(4, 1)))
    lines = [f"{name}\tnow\t2020-01-01\t{name}.gaf\tgo.obo\n" for name in ("human", "tiny")]
    never = write(tmp_path / "never.tsv", "defined_class\ttaxon\ttaxon_label\nGO:0000004\t40674\tMammalia\n")
    config = {
        "releases": write(tmp_path / "sheet.tsv", "species\tperiod\tdate\tgaf\tobo\n" + "".join(lines)),
        "associations": f"{{never_in_taxon: {never}}}",
        "branches": "BP",
    }
    out = tmp_path / "out"
    snakemake(out, "associations", "results/audit/human/review.tsv", **config)

    assert table(out, "associations").empty
    summary = table(out, "rule_coverage")[["species", "negative_exceptions", "taxon_breaches"]]
    assert summary.to_numpy().tolist() == [["human", 1, 1], ["tiny", 0, 0], ["all species pooled", 1, 1]]
    assert read_tsv(out / "results/associations/pooled/exceptions.tsv.gz")["symbol"].tolist() == ["G1", "G0"]
    assert "Rules in human" in (out / "results/report/index.html").read_text()
    checks = read_tsv(out / "results/audit/human/review.tsv").set_index(["symbol", "term"])["checks"]
    assert checks[checks != ""].to_dict() == {("G1", "GO:0000004"): "GORULE:0000013"}

    config["associations"] = f"{{never_in_taxon: {never}, positive_coverage: 20}}"
    planned = planned_jobs(out, "associations", "results/audit/human/review.tsv", **config)
    assert planned["mine_rules"] == 3
