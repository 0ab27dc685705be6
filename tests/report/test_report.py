"""The report in a browser, and the LaTeX tables in LaTeX, with names that are markup in each."""

import gzip
import re
import shutil
import subprocess

import pytest
from running import snakemake, table

from nogoa.simulation.archive import write_archive

ODD_GENES = ["<script>", "a_b&c%"]
ODD_SPECIES = "simulated $x_ <i>"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    sheet = write_archive(folder, species=("simulated",), releases=3)
    sheet.write_text(sheet.read_text().replace("\nsimulated\t", f"\n{ODD_SPECIES}\t"))
    renamed = {}
    for path in sorted(folder.rglob("*.gaf.gz")):
        rows = [line.split("\t") for line in gzip.decompress(path.read_bytes()).decode().splitlines()]
        symbols = dict.fromkeys(cells[2] for cells in rows if len(cells) > 2)
        renamed = renamed or dict(zip(symbols, ODD_GENES, strict=False))
        lines = ["\t".join(renamed.get(cell, cell) for cell in cells) + "\n" for cells in rows]
        path.write_bytes(gzip.compress("".join(lines).encode()))
    snakemake(folder / "out", releases=sheet, branches="BP", example_genes=",".join(ODD_GENES))
    return folder / "out"


@pytest.fixture(scope="module")
def browser(results, chromium):
    """The open page, with the errors and requests that it made."""
    page, errors, requests = chromium.new_page(), [], []
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))
    page.goto((results / "results/report/index.html").as_uri())
    return page, errors, requests


def test_the_page_needs_nothing_else_and_has_no_error(browser):
    page, errors, requests = browser
    assert errors == []
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    widths = page.eval_on_selector_all("img", "images => images.map(image => image.naturalWidth)")
    assert len(widths) >= 5
    assert min(widths) > 100


def test_it_opens_with_the_numbers(browser, results):
    opening = browser[0].inner_text("header")
    assert f"had withdrawn {table(results, 'statistics')['noisy'].sum():,} of" in opening
    assert f"mean F1 of {table(results, 'performance')['f1'].max():.3f}" in opening
    assert "mass removal" in opening
    assert table(results, "inputs")["sha256"][0] in browser[0].inner_text("main")


def test_tables_sort_by_number_and_can_be_searched(browser):
    figure = browser[0].locator("#how-each-method-differs-from-nogoa")

    def differences():
        return [float(text) for text in figure.locator("tbody tr:visible td:nth-child(4)").all_inner_texts()]

    before = differences()
    figure.get_by_role("button", name="Difference").click()
    assert differences() == sorted(before) != before
    figure.get_by_role("button", name="Difference").click()
    assert differences() == sorted(before, reverse=True)
    figure.get_by_role("searchbox").fill("random recall")
    assert len(differences()) == 1


def test_methods_sort_by_f1(browser, results):
    figure = browser[0].locator("#precision-recall-and-f1-of-each-method")
    figure.get_by_role("button", name="F1", exact=True).click()
    expected = table(results, "performance").sort_values("f1_mean", kind="stable")["method"].tolist()
    assert figure.locator("td:nth-child(2)").all_inner_texts() == expected


def test_every_column_and_method_is_explained_where_it_appears(browser, results):
    page = browser[0]
    for figure in page.locator("figure:has(table)").all():
        # A column that is named after a species or a setting's value is explained by the caption.
        unexplained = set(figure.locator("th:not([title])").all_text_contents()) - {ODD_SPECIES, "In use"}
        assert [name for name in unexplained if not re.fullmatch(r"[\d.]+", name)] == []
    explained = page.locator("#finding-noisy-annotations > dl dt").all_inner_texts()
    assert set(table(results, "performance")["method"]) <= set(explained)
    text = page.text_content("main")
    assert "Biological process" in text
    assert "the paper" not in re.sub("none of the papers", "", text.lower())
    assert "assigned_by" not in text
    assert page.locator("#references li").count() == 1


def test_every_link_leads_somewhere(browser, results):
    page = browser[0]
    assert page.locator("header li").count() == page.locator("header li a.see").count() >= 3
    ids = page.eval_on_selector_all("[id]", "all => all.map(one => one.id)")
    assert len(ids) == len(set(ids))
    for link in page.eval_on_selector_all("a", "all => all.map(one => one.getAttribute('href'))"):
        if link.startswith("#"):
            assert link[1:] in ids
        elif not link.startswith("https:"):
            assert (results / "results/report" / link).is_file()


def test_figures_can_be_read_on_a_phone(browser, chromium):
    page = chromium.new_page(viewport={"width": 360, "height": 740})
    page.goto(browser[0].url)
    scales = "all => all.map(one => one.getBoundingClientRect().width / one.naturalWidth)"
    assert min(page.eval_on_selector_all("img", scales)) >= 1
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_names_stay_text_in_the_page(browser):
    page = browser[0]
    assert {*ODD_GENES, ODD_SPECIES} <= set(page.locator("td, .extent b").all_text_contents())
    assert (page.locator("script").count(), page.locator("i").count()) == (1, 0)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_every_table_compiles_in_latex(results, tmp_path):
    tables = sorted((results / "results/tables").glob("*.tex"))
    examples = (results / "results/tables/examples.tex").read_text()
    assert r"\textless{}script\textgreater{}" in examples
    assert r"a\_b\&c\%" in examples
    body = "".join(path.read_text() for path in tables)
    (tmp_path / "all.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,longtable}\begin{document}"
        "\n" + body + r"\end{document}"
    )
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "all.tex"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-2000:]
