"""What runs again after a change, in a copy of the project whose code may be edited."""

import os
import shutil
from contextlib import contextmanager

import pytest
from running import ROOT, planned_jobs, snakemake, table

from nogoa.simulation.archive import write_archive

TABLES = [f"results/tables/{name}.tsv" for name in ("performance", "evidence")]


class Project:
    def __init__(self, folder):
        self.root, self.out = folder / "my project", folder / "my results"
        shutil.copytree(
            ROOT, self.root, ignore=shutil.ignore_patterns(".*", "results", "downloads", "demo", "tests")
        )
        self.sheet = write_archive(folder / "archive", genes=60, terms=150)
        self.whole_sheet = self.sheet.read_text()
        *earlier, _ = self.whole_sheet.splitlines(keepends=True)
        self.sheet.write_text("".join(earlier))
        self.options = {
            "root": self.root,
            "releases": self.sheet,
            "branches": "CC",
            "methods": "LF,NtN,NoGOA",
        }
        snakemake(self.out, *TABLES, **self.options)

    def planned(self, **changes):
        return planned_jobs(self.out, *TABLES, **self.options | changes)

    @contextmanager
    def edited(self, path, text=None):
        before, status = path.read_bytes(), path.stat()
        path.write_bytes(text.encode() if text else before + b"\nEDITED = True\n")
        yield
        path.write_bytes(before)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("reruns"))


def test_a_new_release_runs_only_what_depends_on_it(project):
    with project.edited(project.sheet, project.whole_sheet):
        assert project.planned() == {
            "parse_gaf": 1,
            "pair_releases": 1,
            "score_costly": 2,
            "weigh_evidence": 1,
            "evaluate_branch": 1,
            "tabulate_evidence": 1,
            "tabulate_performance": 1,
        }


def test_the_order_of_rows_changes_nothing(project):
    header, *rows = project.sheet.read_text().splitlines(keepends=True)
    with project.edited(project.sheet, "".join([header, *reversed(rows)])):
        assert project.planned(max_threads=3) == {}


def test_alpha_runs_only_the_evaluation(project):
    assert project.planned(alpha=0.3) == {"evaluate_branch": 2, "tabulate_performance": 1}


@pytest.mark.parametrize(
    ("module", "costly"),
    [("ntn.py", 2), ("sparse/lanes.py", 2), ("lowest_frequency.py", 0), ("noisygoa.py", None)],
)
def test_editing_a_method_runs_only_that_method(project, module, costly):
    expected = (
        {"score_costly": costly, "evaluate_branch": 2, "tabulate_performance": 1}
        if costly is not None
        else {}
    )
    with project.edited(project.root / "src/nogoa/noise" / module):
        assert project.planned() == {rule: count for rule, count in expected.items() if count}


def test_a_file_replaced_by_an_older_one_is_read_again(project):
    path = min(project.sheet.parent.glob("simulated_yeast/*.gaf.gz"))
    with project.edited(path):
        os.utime(path, (0, 0))
        assert project.planned()["parse_gaf"] == 1


def test_a_solve_split_over_jobs_gives_the_same_table(project, tmp_path):
    done = snakemake(tmp_path, TABLES[0], **project.options | {"solver_jobs": 3})
    assert done.stdout.count("(Rule: solve_share)") == 6
    assert table(tmp_path, "performance").equals(table(project.out, "performance"))
