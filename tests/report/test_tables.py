from unittest import mock

import pandas as pd
import pytest

from nogoa.formats.tsv import read_tsv, write_tsv
from nogoa.report.declarations import INPUTS, Stage, Table, Target
from nogoa.report.display import display
from nogoa.report.markup import latex, markdown
from nogoa.report.page import render_page
from nogoa.report.results import Results, Section
from nogoa.report.saved import load_sections, make_section, save_section
from nogoa.report.tables import write_table
from nogoa.settings import defaults

NAMES = ["<script>", "a_b&c%", "=1+1", "'=x", "NA", "007", 'say "x"', "[a]|*b*\\"]


def test_names_come_back_unchanged_and_are_no_formulas(tmp_path):
    write_tsv(tmp_path / "t.tsv", pd.DataFrame({"gene": NAMES, "score": -1.5}))
    assert read_tsv(tmp_path / "t.tsv").to_dict("list") == {"gene": NAMES, "score": [-1.5] * len(NAMES)}
    assert "\n'=1+1\t-1.5\n" in (tmp_path / "t.tsv").read_text()


def test_names_stay_text():
    shown = display(pd.DataFrame({"gene": NAMES}), "Title", "Caption")
    assert r"\textless{}script\textgreater{} \\" in latex(shown)
    assert r"a\_b\&c\% \\" in latex(shown)
    assert r"{[}a{]}\textbar{}{*}b{*}\textbackslash{} \\" in latex(shown)
    assert "| &lt;script> |" in markdown(shown)
    assert r"| \[a\]\|\*b\*\\ |" in markdown(shown)


def test_the_best_mean_is_bold():
    table = pd.DataFrame(
        {"f1": [0.5, None], "f1_mean": [0.51, None], "f1_sd": 0.01, "f1_best": [True, False]}
    )
    shown = display(table, "Title", "Caption")
    assert markdown(shown).endswith("| F1 |\n| ---: |\n| **0.5100 ± 0.0100** |\n| n/a |\n")
    assert r"\textbf{0.5100 $\pm$ 0.0100}" in latex(shown)


def test_numbers_show_the_digits_that_matter():
    table = pd.DataFrame({"bits": [606.765, 3.0], "share": [0.01234, 1.0], "count": [1200.0, None]})
    rows = display(table, "Title", "Caption").rows
    assert [[cell.text for cell in row] for row in rows] == [
        ["606.8", "0.0123", "1,200"],
        ["3.0", "1.0000", "n/a"],
    ]


COUNTS = Table(
    "counts", "Counts", "Caption", {"genes": "The genes that were counted."}, Stage("counts", "species")
)


def test_a_table_must_have_the_columns_that_it_declares(tmp_path):
    with pytest.raises(ValueError, match=r"differ in the columns \['gene', 'genes'\]"):
        write_table(tmp_path / "counts.tsv", pd.DataFrame([{"species": "fly", "gene": 3}]), COUNTS)


def test_a_declared_table_reaches_the_report_with_its_meanings(tmp_path):
    write_table(tmp_path / "counts.tsv", pd.DataFrame([{"genes": 3, "species": "fly"}]), COUNTS)
    write_table(tmp_path / "inputs.tsv", pd.DataFrame([dict.fromkeys(INPUTS.meanings, "fly")]), INPUTS)
    target = Target("new", [COUNTS], [], "nogoa.study.section:section", ["seed"])
    with mock.patch("nogoa.study.section.section", return_value=Section("New", [], [])):
        made = make_section(Results(target, tmp_path.iterdir(), defaults()), {})
    save_section(tmp_path, "new", made)
    assert list(load_sections(tmp_path, ["new", "never run"])) == [made]
    assert 'title="The genes that were counted."' in render_page([made])
