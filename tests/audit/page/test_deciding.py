"""Decisions in the review page, their way into the next audit, and tickets."""

import gzip

from examples import gaf, row, term, write
from playwright.sync_api import expect
from reviewing import ROWS, TERMS, listed, load, read_table, run_audit, save, search

SOURCE = "view=list&open=source+GO:0000004+InterPro:IPR000001"
FBA1 = "view=list&open=gene+GO:0000004+UniProtKB:fba1"
HOSTILE = "</script><img src=x onerror=console.log(1)>$&{}[a](javascript:1)\"'&amp;\\@é"


def kept(results):
    lines = gzip.decompress((results / "cleaned.gaf.gz").read_bytes()).decode().splitlines()
    return [line for line in lines if not line.startswith("!")]


def decisions(path):
    return sorted(read_table(path)[["decision", "symbol", "term", "source", "note"]].to_numpy().tolist())


def test_by_keyboard_with_undo_and_a_reload(visit, audited, tmp_path):
    page = visit(audited, "view=list&show=suspects")
    first, second, third = read_table(audited / "review.tsv")[["symbol", "term"]].to_numpy().tolist()[2:5]
    page.keyboard.type("wnsee, figure 2\nurzjkrkr")
    page.reload()
    expect(page.locator("#unsaved")).to_have_text("3")
    expected = [
        ["wrong", *first, "", ""],
        ["unsure", *second, "", "see, figure 2"],
        ["undecided", *third, "", ""],
    ]
    assert decisions(save(page, tmp_path)) == sorted(expected)
    expect(page.locator("#unsaved")).to_be_empty()
    page.select_option("#filter-decision", "unsure")
    assert page.input_value("#note") == "see, figure 2"
    assert len(listed(page)) == 1


def test_decisions_reach_the_next_audits(visit, audited, tmp_path, capsys):
    page = visit(audited, SOURCE)
    page.get_by_label("FBA1 is right").click()
    page.select_option("#scope", label="All 3 with this term")
    page.click("#wrong")
    search(page, "PMID:666")
    page.click("#wrong")
    saved = save(page, tmp_path)
    write(tmp_path / "dismissed.tsv", "gene\tterm\nG00\tGO:0000005\n")

    results = run_audit(tmp_path)
    # RAD50 and CDC7 keep their rows from other sources, and FBA1's own decision beats that on its source.
    assert [line for line in ROWS if line not in kept(results)] == [ROWS[at] for at in (1, 7, 9, 11)]
    review = read_table(results / "review.tsv")
    assert not {("FBA1", "GO:0000004"), ("G00", "GO:0000005")} & set(
        zip(review["symbol"], review["term"], strict=True)
    )

    results = run_audit(tmp_path, rows=[line for line in ROWS if "PMID:666" not in line])
    assert "fixed 1 of the wrong ones" in capsys.readouterr().out
    # Another browser knows them all from the page alone, and saves them again.
    page = visit(results, "view=decisions")
    expect(page.locator("tbody tr", has_text="Fixed upstream")).to_contain_text("CDC7, from PMID:666")
    expect(page.locator("tbody tr", has_text="The gene is not in the file")).to_contain_text("DBF4")
    assert decisions(save(page, tmp_path / "again")) == sorted(
        [*decisions(saved), ["right", "G00", "GO:0000005", "", ""]]
    )


def test_loading_merges_and_a_bad_file_adds_nothing(visit, audited, tmp_path):
    page = visit(audited, SOURCE)
    page.select_option("#scope", label="All 3 with this term")
    page.click("#unsure")
    older = save(page, tmp_path / "older")
    page.click("#wrong")
    assert "changed 0 decisions" in load(page, older)
    typed = '\ufeffChecked\r\nGene;Term;Note;Species\r\nfba1;go:40;"a;""b""\nc";\r\nX;GO:1;;mouse\r\n;;;\r\n'
    assert "1 line for another species" in load(page, write(tmp_path / "dismissed.csv", typed))
    bad = write(tmp_path / "bad.tsv", "decision\tgene\tterm\nwrong\tIDA2\tGO:0000006\nwrong\tIDA2\tsix\n")
    assert "bad.tsv was not loaded: line 3 has no GO id" in load(page, bad)
    saved = save(page, tmp_path)
    assert decisions(saved) == [
        ["right", "", "GO:0000004", "", 'a;"b" c'],
        ["wrong", "", "GO:0000004", "InterPro:IPR000001", ""],
    ]
    assert "UniProtKB:fba1" in saved.read_text("utf-8")


def test_a_verdict_on_a_source_spares_what_is_not_flagged(visit, audited, tmp_path):
    review = read_table(audited / "review.tsv")
    cited = review[review["reference"].str.contains("PMID:1")]
    flagged = cited[cited["suspect"].isin(["True", "yes"])]
    assert 0 < len(flagged) < len(cited)
    page = visit(audited, "view=list&open=source+all+PMID:1")
    page.click("#wrong")
    expected = [["wrong", *line, "PMID:1", ""] for line in flagged[["symbol", "term"]].to_numpy().tolist()]
    assert decisions(save(page, tmp_path)) == sorted(expected)


def test_two_tabs_keep_each_others_decisions(visit, audited):
    page = visit(audited, FBA1)
    other = page.context.new_page()
    other.goto(page.url.replace("fba1", "ida2"))
    other.click("#right")
    page.click("#wrong")
    for tab in (page, other):
        expect(tab.locator("#decided")).to_have_text("2")
    other.close()


def test_a_ticket_names_every_gene_of_a_source_and_term(visit, audited):
    page = visit(audited, FBA1)
    page.keyboard.type("nlacks the site\nw")
    page.goto(f"{page.url.partition('#')[0]}#{SOURCE}")
    page.get_by_text("Write the ticket").click()
    assert page.input_value("#ticket-title").startswith("InterPro:IPR000001: GO:0000004 term 4 on ")
    text = page.input_value("#ticket-text")
    assert "### Wrong (1)\n- **FBA1** ([UniProtKB:fba1](https://www.uniprot.org/uniprotkb/fba1))" in text
    assert "Protein one. lacks the site" in text
    assert [text.count(f"**{symbol}**") for symbol in ("RAD50", "IDA2", "CDC7")] == [1, 1, 0]
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_text("Copy the text").click()
    assert page.evaluate("navigator.clipboard.readText()") == text


def test_a_retracted_paper_has_one_ticket(visit, tmp_path):
    page = visit(run_audit(tmp_path, rows=[*ROWS, row("dbf4", 5, reference="PMID:666")]), "view=list")
    page.get_by_role("button", name="Ticket").click()
    text = page.input_value("#ticket-text")
    assert "retracted" in text
    assert [text.count(f"**{symbol}**") for symbol in ("CDC7", "DBF4")] == [1, 2]


def test_hostile_text_in_every_field_stays_text(visit, tmp_path):
    cells = row("x", 10, "IEA").split("\t")
    for column in (0, 1, 2, 3, 5, 7, 9, 10, 11, 14, 15, 16):
        cells[column] = f"={column}{HOSTILE}"
    cells[5] = f"PMID:{HOSTILE}"
    terms = [*TERMS, term(10, 1, extra=f'def: "{HOSTILE[:44]}" []\n').replace("term 10", HOSTILE)]
    files = {"text": gaf(*ROWS, "\t".join(cells), HOSTILE), "terms": terms, "name": "<i>$x.gaf"}
    options = ("--species", HOSTILE, "--skip-broken")
    page = visit(run_audit(tmp_path, *options, **files))
    assert page.inner_text("h1") == f"Review of {HOSTILE}"
    search(page, cells[2])
    for column in (2, 3, 5, 7, 9, 10, 14, 15):
        assert cells[column] in page.inner_text("#detail")
    assert page.get_attribute(".evidence .outward", "href").startswith(
        "https://pubmed.ncbi.nlm.nih.gov/%3C%2F"
    )
    page.fill("#note", f"={HOSTILE}\t\n!")
    page.click("#wrong")
    page.keyboard.press("t")
    assert "<img" not in page.input_value("#ticket-text").replace("\\<", "")
    page.keyboard.press("Escape")
    written = read_table(save(page, tmp_path)).iloc[0]
    assert [written[name][:2] for name in ("gene", "symbol", "note")] == ["'="] * 3

    results = run_audit(tmp_path, *options, **files)
    assert "\t".join(cells) not in kept(results)
    page = visit(results, "view=decisions")
    assert f"={HOSTILE} !" in page.text_content("tbody")
    for address in (
        "view=list&group=source&show=all",
        "view=list&open=broken",
        f"view=list&gene={HOSTILE}",
        "",
    ):
        assert page.locator("img, i, a[href^=javascript]").count() == 0
        page.goto(f"{page.url.partition('#')[0]}#{address}")
