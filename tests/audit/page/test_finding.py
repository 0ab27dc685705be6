"""Finding things in the review page, and reading them."""

import pytest
from examples import row
from playwright.sync_api import expect
from reviewing import ROWS, listed, read_table, run_audit, search

RAD50 = "view=list&open=gene+GO:0000004+UniProtKB:rad50"


def names(review):
    return (review["symbol"] + " " + review["term_name"]).tolist()


def test_it_opens_with_what_was_found_and_what_was_not_checked(visit, audited):
    review = read_table(audited / "review.tsv")
    page = visit(audited)
    suspects = review["suspect"].isin(["True", "yes"]).sum() - 2
    assert page.locator(".card b").all_inner_texts()[:3] == ["2", str(suspects), "1"]
    unchecked = page.locator(".panel", has_text="Not checked").first.inner_text()
    assert "Impossible in the taxon" in unchecked
    assert "nogoa knowledge" in unchecked
    page.click("#start")
    expect(page.locator("#content")).to_contain_text(str(len(ROWS) + 2))
    # The broken line, one entry for the retracted paper, and then every suspect, over three pages.
    assert listed(page) == [
        "1 broken line ",
        f"{', '.join(review['symbol'][:2])} term 3",
        *names(review)[2 : 2 + suspects],
    ]
    assert page.inner_text("#pager").split()[1:4] == [f"61\N{EN DASH}{suspects + 2}", "of", str(suspects + 2)]


def test_a_gene_is_found_whole_by_any_name_and_back_restores_the_view(visit, audited):
    page = visit(audited)
    whole = [f"RAD50 {name}" for name in ("NOT term 8", "term 4", "term 5", "term 7", "term 9")]
    for name in ("RAD50", "rad50", "UniProtKB:rad50", " ynl250w "):
        search(page, name)
        assert sorted(listed(page)) == whole
    search(page, "FBA1")
    assert listed(page) == ["FBA1 term 4"]
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator(".chip")).to_contain_text("RAD50")
        assert sorted(listed(page)) == whole
    page.fill("#search", "G0")
    assert page.locator("#suggestions li", has_text="Gene").count() == 10
    page.fill("#search", "protein")
    expect(page.locator("#suggestions li").last).to_contain_text("33 more")
    page.fill("#search", "no such (")
    expect(page.locator("#suggestions")).to_contain_text("No gene")


def test_filters_are_exact(visit, audited):
    page = visit(audited)
    for typed, expected in {
        "IDA": ["RAD50 NOT term 8", "RAD50 term 5", "RAD50 term 9"],  # and not the gene IDA2
        "PMID:2": ["RAD50 term 7"],
        "IPR000001": ["FBA1 term 4", "IDA2 term 4", "IDA2 term 6", "RAD50 term 4"],
        "GO:0000040": ["FBA1 term 4", "IDA2 term 4", "RAD50 term 4"],
    }.items():
        search(page, typed)
        assert sorted(listed(page)) == expected
    page.select_option("#filter-evidence", "IMP")
    assert listed(page) == ["RAD50 term 4"]
    # It has a row with that code and a row by that group, but none with both.
    page.select_option("#filter-by", "InterPro")
    assert listed(page) == []
    page = visit(audited, "view=list&new=yes")
    assert listed(page) == ["DBF4 term 3"]
    page.goto(page.url.replace("new=yes", "show=errors&gene=UniProtKB:rad50"))
    page.get_by_text("5 in the whole file").click()
    expect(page.locator("#entries a")).to_have_count(5)


def test_a_finding_shows_what_settles_it(visit, audited):
    page = visit(audited, RAD50)
    shown = page.inner_text("#content")
    assert "Protein one" in page.inner_text("#heading")
    for fact in (
        "What four means.",
        "YNL250W",
        "PMID:1",
        "line\N{NO-BREAK SPACE}3",
        "to 3 genes",
        "NOT term 8",
    ):
        assert fact in shown
    # The path runs through term 2, which the gene's term 5 shares, and not through term 3.
    steps = page.eval_on_selector_all(
        ".picture .step",
        "steps => steps.map(s => [...s.querySelectorAll(':scope > span, a')].map(e => e.innerText))",
    )
    assert steps == [["term 1", "term 7"], ["term 2", "term 5"], ["term 4"]]


@pytest.mark.parametrize("size", [(1366, 768), (360, 640)])
def test_a_reason_and_the_verdicts_fit_the_screen(visit, audited, size):
    line = read_table(audited / "review.tsv").iloc[2]
    page = visit(audited, f"view=list&open=gene+{line['term']}+{line['gene']}", *size)
    expect(page.locator(".why.suspect")).to_contain_text(line["reason"])
    for part in (".why.suspect", "#wrong", "#unsure", "#note"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    too_wide = "[...document.querySelectorAll('body *')].filter(e => e.getBoundingClientRect().right > innerWidth + 1)"
    for address in ("view=list&open=source+all+PMID:1", "view=list&group=source", "view=decisions", ""):
        assert page.evaluate(f"{too_wide}.map(e => e.tagName)") == []
        page.goto(f"{page.url.partition('#')[0]}#{address}")


def test_each_kind_of_link(visit, tmp_path):
    addresses = {
        "UniProtKB:P12753": "https://www.uniprot.org/uniprotkb/P12753",
        "GO:0000004": "https://www.ebi.ac.uk/QuickGO/term/GO:0000004",
        "PMID:8552102": "https://pubmed.ncbi.nlm.nih.gov/8552102/",
        "DOI:10.1002/a<1>": "https://doi.org/10.1002/a%3C1%3E",
        "GO_REF:0000033": "https://geneontology.org/GO_REF/0000033",
        "Reactome:R-HSA-1": "https://reactome.org/content/detail/R-HSA-1",
        "PANTHER:PTN1": "https://www.pantherdb.org/panther/lookupId.jsp?id=PTN1",
        "InterPro:IPR1": "https://www.ebi.ac.uk/interpro/entry/InterPro/IPR1/",
        "UniProtKB-KW:KW-1": "https://www.uniprot.org/keywords/KW-1",
        "UniProtKB-SubCell:SL-1": "https://www.uniprot.org/locations/SL-1",
        "UniRule:UR1": "https://www.uniprot.org/unirule/UR1",
        "ARBA:ARBA1": "https://www.uniprot.org/arba/ARBA1",
        "EC:1.1.1.1": "https://enzyme.expasy.org/EC/1.1.1.1",
        "SGD:S1": "https://www.yeastgenome.org/locus/S1",
        "MGI:MGI:1": "https://www.informatics.jax.org/accession/MGI:1",
        "FB:FBgn1": "https://flybase.org/reports/FBgn1",
        "PomBase:SPAC1.01": "https://www.pombase.org/gene/SPAC1.01",
    }
    ids = list(addresses)
    linked = row("P12753", 4, "IBA", reference="|".join(ids[2:6]), source="|".join([*ids[6:], "Nowhere:1"]))
    page = visit(run_audit(tmp_path, rows=[*ROWS, linked]), "view=list&open=gene+GO:0000004+UniProtKB:P12753")
    page.locator(".evidence").get_by_text("Show 7 more").click()
    assert "Nowhere:1" in page.inner_text(".evidence")
    assert (
        dict(page.eval_on_selector_all("#content .outward", "all => all.map(a => [a.text, a.href])"))
        == addresses
    )


def test_an_address_that_names_nothing_says_so(visit, audited):
    page = visit(audited, "view=list&page=x&show=y&queue=z&term=0&open=gene+GO:1+nobody")
    assert "does not hold" in page.inner_text("#content")
    assert page.input_value("#filter-queue") == "z"
    assert listed(page) == []


def test_a_bare_table_has_a_page_too(visit, tmp_path):
    lines = [f"g{gene}\tGO:000000{number}" for gene in range(9) for number in (4, 5 + gene % 3)]
    page = visit(run_audit(tmp_path, text="\n".join(["gene\tterm", *lines]), name="genes.tsv"))
    search(page, "g1")
    assert sorted(listed(page)) == ["g1 term 4", "g1 term 6"]
    page.keyboard.press("w")
    assert page.locator("#entries .wrong").count() == 1
