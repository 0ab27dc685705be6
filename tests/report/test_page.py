"""The page's tables and lists in Chromium, made without the workflow."""

import pandas as pd
import pytest
from examples import release, row, term

from nogoa.associations import outputs as associations
from nogoa.associations.genes import read_genome
from nogoa.associations.mining import MinedRules
from nogoa.formats.tsv import read_tsv, write_tsv, write_tsv_blocks
from nogoa.report.declarations import INPUTS
from nogoa.report.display import display
from nogoa.report.page import render_page
from nogoa.report.results import Results, Section, Topic
from nogoa.report.saved import SavedSection, make_section
from nogoa.report.style import nothing_to_draw, save_figure
from nogoa.report.tables import write_table
from nogoa.settings import defaults

STRAYS, COLUMNS = 60, 18
LISTS = "associations/species/a fly#1"


def rules_section(folder):
    """Two families of genes, and 60 genes that have both: 120 flagged annotations."""
    rows = [row(f"g{n}", 2 + n % 2) for n in range(6000)] + [
        row(f"g{2 * n}", 3, "IEA") for n in range(STRAYS)
    ]
    loaded = release(folder, "fly", rows, [term(1), term(2, 1), term(3, 1)])
    mined = MinedRules([read_genome(loaded, "fly", "id", [])], defaults())
    lists = folder / LISTS
    write_tsv(lists / "flagged.tsv", mined.flagged())
    write_tsv_blocks(lists / "exceptions.tsv.gz", mined.exceptions())
    for kind in ("negative", "positive"):
        write_tsv(lists / f"{kind}_rules.tsv", mined.rules(kind))
    write_table(
        folder / "tables/rule_coverage.tsv",
        mined.coverage().assign(species="fly"),
        associations.RULE_COVERAGE,
    )
    write_table(folder / "tables/associations.tsv", pd.DataFrame(), associations.ASSOCIATIONS)
    write_table(folder / "tables/inputs.tsv", pd.DataFrame([dict.fromkeys(INPUTS.meanings, "fly")]), INPUTS)
    save_figure(nothing_to_draw("No taxon was checked."), folder / "figures/rule_taxa.svg")
    return make_section(Results(associations.TARGET, map(str, folder.rglob("*")), defaults()), {})


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    rules = rules_section(folder)
    wide = pd.DataFrame(
        {"branch": ["BP", "CC"] * 50, "method": [f"method {n // 2}" for n in range(100)]}
        | {f"measure_{column}": [n / 100 for n in range(100)] for column in range(COLUMNS)}
    )
    section = Section("Made up", [], [Topic("Numbers", [], tables=[display(wide, "Wide", "")])])
    (folder / "report").mkdir()
    (folder / "report/index.html").write_text(
        render_page([rules, SavedSection(section, ["fly"], rules.record)]), "utf-8"
    )
    return folder / "report/index.html"


@pytest.fixture(scope="module")
def tab(chromium):
    return chromium.new_page()


@pytest.fixture
def page(tab, report, request):
    """A new tab costs seconds. A new query loads the report afresh."""
    tab.set_viewport_size({"width": 1000, "height": 700})
    tab.emulate_media(media="screen")
    tab.goto(f"{report.as_uri()}?{request.node.name}")
    return tab


def test_a_cut_list_gives_both_numbers_and_its_search_is_no_all_clear(page, report):
    figure = page.locator("#flagged-annotations")
    assert f"Only 100 of {2 * STRAYS} rows are shown" in figure.inner_text()
    link = figure.get_by_role("link", name="flagged.tsv").evaluate("link => link.href")
    assert link == (report.parents[1] / LISTS / "flagged.tsv").as_uri()
    last = read_tsv(report.parents[1] / LISTS / "flagged.tsv").iloc[-1]
    figure.get_by_role("searchbox").fill(f"{last['symbol']} {last['evidence']}")
    assert figure.locator("output").inner_text() == (
        "Found in 0 of 100 rows. The other 20 rows were not searched: look in flagged.tsv."
    )


def test_a_flagged_annotation_leads_to_its_rule_and_the_rule_names_its_genes(page):
    page.locator("#flagged-annotations").get_by_role("link", name="N1").first.click()
    rule = page.locator("#negative-rules tr:has(:target)").inner_text()
    assert all(text in rule for text in ("N1", "term 2", "term 3", "G0, "))


def test_the_contents_are_grouped_and_a_citation_leads_to_its_paper(page):
    groups = page.locator("nav details > ul > li > a").all_inner_texts()
    assert groups == ["Findings", "Association rules", "Made up", "How this was made"]
    page.locator("header").get_by_role("link", name="Artamonova et al. (2007)").click()
    assert "BMC Bioinformatics 8:261" in page.inner_text(":target")


def test_an_empty_figure_says_why_and_describes_no_bars(page):
    figure = page.locator("figure", has_text="Exceptions settled by taxon")
    assert (
        figure.inner_text() == "Exceptions settled by taxon. There is nothing to draw. No taxon was checked."
    )


def test_sorting_goes_back_to_the_top(page):
    box = page.locator("#wide .scroll")
    box.evaluate("box => box.scrollTop = 900")
    box.get_by_role("button", name="Method").evaluate("button => button.click()")
    assert box.evaluate("box => box.scrollTop") == 0


@pytest.mark.parametrize("width", [1000, 360])
def test_a_wide_table_keeps_its_labels_in_view(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    box = page.locator("#wide .scroll")
    box.scroll_into_view_if_needed()
    assert box.evaluate("box => (box.scrollLeft = 5000, box.scrollLeft)") > 300
    seen = box.evaluate(
        """box => {
        const [frame, row] = [box, box.querySelector("tbody tr")].map(one => one.getBoundingClientRect());
        const at = x => document.elementFromPoint(frame.left + x, row.top + 5);
        return [20, 100, frame.width - 30].map(x => at(x).textContent + (at(x).dataset.others ?? ""));
    }"""
    )
    assert "BP" in seen[0]
    assert "method 0" in seen[1]
    assert seen[2] == "0.0000"


@pytest.mark.parametrize("width", [1030, 700])
def test_print_loses_no_column_or_row(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.locator("#wide .scroll").evaluate("box => box.scrollHeight - box.clientHeight") == 0


def test_a_table_is_one_tab_stop_and_its_links_are_reached_by_arrows(page):
    figure = page.locator("#flagged-annotations")
    figure.get_by_role("searchbox").focus()
    for key in ("Tab", "ArrowRight", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    assert page.inner_text(":focus") == "N1"
    page.keyboard.press("Tab")
    assert page.locator("#negative-rules :focus").count() == 1

    figure.locator(".skip").focus()
    for key in ("Enter", "Tab"):
        page.keyboard.press(key)
    assert page.locator("#negative-rules :focus").count() == 1
