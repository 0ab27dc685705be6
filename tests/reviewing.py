"""A small audit to open in a browser, and a curator's steps in it."""

import contextlib

import pandas as pd
from examples import gaf, obo, row, term, write

from nogoa.cli.main import main

MAPPED = {"reference": "GO_REF:0000002", "source": "InterPro:IPR000001", "group": "InterPro"}
# Term 4 lies under 2 and 3; 5 and 6 under 2; 7 and 8 under 1 alone.
TERMS = [
    term(1),
    term(2, 1),
    term(3, 1),
    term(4, 3, 2, extra='def: "What four means." []\nalt_id: GO:0000040\n'),
    *(term(number, 2) for number in (5, 6)),
    *(term(number, 1) for number in (7, 8)),
    term(9, extra="is_obsolete: true\n"),
]
ROWS = [
    row("rad50", 4, "IMP").replace("SYN1", "YNL250W|MRX2"),
    row("rad50", 4, "IEA", **MAPPED),
    row("rad50", 5),
    row("rad50", 7, "TAS", reference="PMID:2"),
    row("rad50", 8, qualifier="NOT"),
    row("rad50", 9),
    row("fba1", 40, "IEA", **MAPPED),
    row("ida2", 4, "IEA", **MAPPED),
    row("ida2", 6, "IEA", **MAPPED),
    # PMID:666 is retracted. One of its annotations has a sound row too.
    row("cdc7", 3, "IMP", reference="PMID:666"),
    row("cdc7", 3, "IGI", source="UniProtKB:rad50"),
    row("dbf4", 3, "IMP", reference="PMID:666"),
    *(row(f"g{gene:02}", number, "HDA") for gene in range(40) for number in (5 + gene % 2, 7 + gene % 2)),
]


def run_audit(folder, *options, rows=ROWS, terms=TERMS, name="now.gaf", text=None):
    """Audits as a user does in `folder`, and gives the folder of results."""
    write(folder / name, text or gaf(*rows))
    write(folder / "go.obo", obo(*terms))
    write(folder / "known/retracted-publications.txt", "PMID:666\n")
    command = [
        "audit",
        name,
        "go.obo",
        "--directory",
        "out",
        "--knowledge",
        "known",
        "--suspect-share",
        "0.8",
    ]
    with contextlib.chdir(folder):
        assert main([*command, *options]) == 0
    return next(folder.glob("out/results/audit/*"))


def read_table(path):
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False, encoding="utf-8-sig")


def search(page, text):
    page.fill("#search", text)
    page.press("#search", "Enter")


def listed(page):
    """The entries of the list, through all its pages."""
    entries = page.locator("#entries .what").all_text_contents()
    while (turn := page.locator("#pager button:enabled", has_text="Next")).count():
        turn.click()
        entries += page.locator("#entries .what").all_text_contents()
    return entries


def save(page, folder):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def load(page, path):
    """Gives what the page says of the file."""
    page.set_input_files("#load", path)
    said = page.inner_text("dialog[open]")
    page.keyboard.press("Escape")
    return said
