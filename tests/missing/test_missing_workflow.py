"""The target `missing`, run as a user does."""

from examples import gaf, obo, row, term, write
from running import planned_jobs, snakemake, table, table_bytes

from nogoa.formats.tsv import read_tsv
from nogoa.simulation.archive import write_archive


def test_a_simulated_study_at_one_core_and_at_two(tmp_path):
    sheet = write_archive(tmp_path / "in", species=("simulated_yeast",), genes=80, terms=100, releases=3)
    config = {
        "releases": sheet,
        "missing": "{weightings: [none, ATN], rank: best, rank_candidates: [5, 20], top: 50, list_length: 200}",
    }
    snakemake(tmp_path, "missing", **config)
    assert planned_jobs(tmp_path, "missing", **config) == {}

    compared = table(tmp_path, "missing").set_index(["method", "weighting"])
    assert len(compared) == 3 * 2 + 2
    lists = read_tsv(next(tmp_path.glob("results/missing/*/periods/*/lists.tsv")))
    recounted = lists[lists["rank"] <= 50].groupby(["method", "weighting"])[["cmp", "uany", "ucur"]].mean()
    assert (abs(recounted - compared[recounted.columns]) < 1e-9).all(axis=None)
    best = lists[lists["most_specific"]].groupby(["method", "weighting"]).head(50)
    earning = best.groupby(["method", "weighting"])["ucur"].any()
    assert earning[compared.index[compared["bits"] > 0]].all()
    assert lists.query("method == 'Learned'")["most_specific"].all()
    assert {"method", "weighting", "k"} <= set(table(tmp_path, "list_correlation")["differ_in"])
    suggested = read_tsv(tmp_path / "results/missing/simulated_yeast/suggestions.tsv")
    assert len(suggested) == 200
    assert suggested["score"].is_monotonic_decreasing
    assert not suggested["electronic"].any()
    report = (tmp_path / "results/report/index.html").read_text()
    assert suggested["supporting_genes"].iloc[0].replace("|", ", ") in report
    assert f"held {round(compared.loc[('Learned', 'none'), 'bits'])} bits" in report

    before = table_bytes(tmp_path)
    rerun = ["results/tables/missing.tsv", "--forcerun", "fit_variants", "rank_additions"]
    snakemake(tmp_path, *rerun, cores=1, **config)
    assert table_bytes(tmp_path) == before


def test_one_release_of_a_handful_of_genes(tmp_path):
    write(tmp_path / "a.gaf", gaf(row("a", 3), row("b", 3), row("c", 3), row("d", 2), row("d", 3, "IEA")))
    write(tmp_path / "a.obo", obo(term(1), term(2, 1), term(3, 2)))
    sheet = write(tmp_path / "sheet.tsv", "species\tperiod\tdate\tgaf\tobo\nx\t1\t2020-01-01\ta.gaf\ta.obo\n")
    snakemake(tmp_path, "missing", releases=sheet, audit="{suspect_share: 0}")
    assert read_tsv(tmp_path / "results/missing/x/suggestions.tsv").empty
    suggested = read_tsv(tmp_path / "results/missing/x/to_confirm.tsv")
    assert suggested[["symbol", "term", "electronic"]].to_numpy().tolist() == [["D", "GO:0000003", True]]
    assert table(tmp_path, "missing").empty
