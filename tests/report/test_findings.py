import pandas as pd

from nogoa.formats.tsv import write_tsv
from nogoa.report.results import Results
from nogoa.settings import defaults
from nogoa.study.findings import findings
from nogoa.study.outputs import TARGET


def test_the_opening_shows_a_loss_that_a_mean_would_hide(tmp_path):
    f1 = {
        ("fly", "BP"): (0.9, 0.5),
        ("fly", "MF"): (0.4, 0.6),
        ("worm", "BP"): (0.5, 0.6),
        ("rat", "BP"): (0.5, 0.5),
    }
    rows = [
        {"species": species, "period": "2016", "branch": branch, "method": method, "f1": value}
        for (species, branch), values in f1.items()
        for method, value in zip(["Learned", "NoGOA"], values, strict=True)
    ]
    sizes = {
        "species": ["fly", "worm"],
        "noisy": [1, 30],
        "annotations": 100,
        "noisy_genes": 1,
        "emptied_genes": 0,
    }
    write_tsv(tmp_path / "performance.tsv", pd.DataFrame(rows))
    write_tsv(tmp_path / "statistics.tsv", pd.DataFrame(sizes))
    write_tsv(tmp_path / "mass_removals.tsv", pd.DataFrame(columns=["kind", "removed"]))
    removed, fly, worm, rat, _ = (
        one.text for one in findings(Results(TARGET, tmp_path.iterdir(), defaults()))
    )
    assert "in fly (1.0%) and 30 of 100 annotations in worm (30.0%)" in removed
    assert (
        "beat Learned in 1 of 2 cases, most clearly NoGOA in MF of period 2016 (0.600 against 0.400)" in fly
    )
    assert worm.startswith(
        "In worm, NoGOA found them best, with a mean F1 of 0.600, against 0.500 for Learned"
    )
    assert rat.startswith("In rat, Learned and NoGOA found them best")
