import pandas as pd

from nogoa.formats.tsv import read_tsv, write_tsv
from nogoa.report.display import display
from nogoa.report.markup import latex, markdown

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
