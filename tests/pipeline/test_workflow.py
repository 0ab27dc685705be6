"""The whole workflow on the simulated archive."""

import pytest
from running import planned_jobs, snakemake, table, table_bytes

from nogoa.noise.registry import METHODS
from nogoa.simulation.archive import write_archive


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    sheet = write_archive(folder / "archive", species=("simulated_yeast",))
    snakemake(folder / "out", releases=sheet)
    return folder / "out", sheet


def test_the_planted_errors_are_found(study):
    f1 = table(study[0], "performance").groupby("method")["f1"].mean()
    assert set(f1.index) >= set(METHODS)
    assert f1["SR"] > max(f1["LF"], f1["Random"]) + 0.1


def test_tables_are_the_same_on_one_core(study, tmp_path):
    snakemake(tmp_path, releases=study[1], cores=1)
    assert table_bytes(tmp_path) == table_bytes(study[0])


def test_every_job_leaves_a_log(study):
    logs = list((study[0] / "results/logs").rglob("*.log"))
    assert len(logs) > 20
    assert all("took" in path.read_text() for path in logs)


def test_a_second_run_does_nothing(study):
    assert planned_jobs(study[0], releases=study[1]) == {}


def test_the_ends_of_the_sweeps_are_other_methods(study):
    f1 = table(study[0], "performance").set_index(["method", "branch"])["f1"].sort_index()
    sweeps = table(study[0], "sensitivity")
    for parameter, setting, method in [("alpha", 0, "EC"), ("alpha", 1, "SR"), ("theta", 1, "SR")]:
        rows = sweeps[(sweeps["parameter"] == parameter) & (sweeps["setting"] == setting)]
        assert rows["f1"].tolist() == f1[method].tolist()
    for _, rows in sweeps[sweeps["in_use"]].groupby("parameter"):
        assert rows["f1"].tolist() == f1["NoGOA"].tolist()


def test_alpha_is_chosen_as_a_study_of_the_history_would_choose_it(study, tmp_path):
    shorter = study[1].with_name("history.tsv")
    shorter.write_text("".join(study[1].read_text().splitlines(keepends=True)[:-1]))
    snakemake(
        tmp_path, "results/tables/sensitivity.tsv", releases=shorter, branches="CC", sweeps="{lambda: [0.9]}"
    )
    sweeps = table(tmp_path, "sensitivity")
    choice = table(study[0], "alpha_choice").set_index("branch").loc["CC"]
    by_alpha = sweeps.query("parameter == 'alpha'").set_index("setting")["f1"]
    assert choice["validation_f1"] == by_alpha[choice["alpha"]] == by_alpha.max()
    assert sweeps.query("parameter == 'lambda'")["setting"].tolist() == [0.5, 0.9]


def test_calls_by_code_and_examples(study):
    codes, examples = table(study[0], "codes"), table(study[0], "examples")
    assert (codes["correct"] <= codes[["noisy", "predicted"]].min(axis=1)).all()
    assert codes.query("code == 'RCA'")["noisy"].sum() == table(study[0], "mass_removals")["removed"][0] > 0
    assert examples["gene"].nunique() == 4
    assert "rightly flagged" in set(examples["call"])


def test_function_prediction_has_every_metric(study):
    predicted = table(study[0], "function_prediction")
    assert len(predicted) == 3 * 2 * 6
    assert (predicted["value"] > 0).all()
    assert table(study[0], "networks")["matched_share"].item() > 0.9


def test_changing_alpha_or_theta_solves_nothing(study):
    for change in ({"alpha": 0.3}, {"theta": 0.4}):
        jobs = planned_jobs(study[0], releases=study[1], **change)
        assert jobs["evaluate_branch"] == 3
        assert not jobs.keys() & {"score_costly", "pair_releases", "parse_gaf", "parse_obo"}


def test_snakemakes_own_report_has_captions(study, tmp_path):
    snakemake(study[0], "--report", str(tmp_path / "report.html"), releases=study[1])
    assert "A ring marks the value in use" in (tmp_path / "report.html").read_text()
