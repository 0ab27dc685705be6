"""No ordinary use of `nogoa audit` destroys a result, an input or a curator's work."""

import json
import shutil

import pytest
from auditing import Curator, contents, rows_of
from examples import write

from nogoa.formats.tsv import read_tsv


@pytest.fixture
def curator(tmp_path):
    return Curator(tmp_path)


def test_a_second_species_leaves_the_first(curator):
    curator.audit()
    before = contents(curator.out)
    other = Curator(curator.folder, "other", 7227)
    assert (curator.run(*other.newest, "--directory", "work"), other.status()) == (0, 2)
    assert contents(curator.out) == before


def test_next_months_file_replaces_an_audit_but_a_few_of_its_genes_do_not(curator):
    curator.audit(files=curator.earlier)
    curator.audit()
    before = contents(curator.out)
    few = [line for line in rows_of(curator.newest[0].read_bytes()) if line.split("\t")[1].endswith("7")]
    status = curator.status(files=[write(curator.folder / "few.gaf", "\n".join(few)), curator.newest[1]])
    assert (contents(curator.out), status) == (before, 2)


def test_a_study_in_the_same_folder_is_left_alone(curator):
    results = curator.folder / "work/results"
    names = ["tables/performance.tsv", "tables/inputs.tsv", "report/index.html", "audit/mouse/review.tsv"]
    study = {write(results / name, name): name.encode() for name in names}
    write(results / "store/published.json", json.dumps(names))
    curator.audit()
    assert study.items() <= contents(results).items()
    assert curator.run(*curator.newest, "--species", "mouse", "--directory", "work") == 2
    assert study.items() <= contents(results).items()


def test_an_input_that_is_an_output_is_refused(curator):
    curator.audit()
    before = contents(curator.out)
    again = curator.status(files=[curator.out / "cleaned.gaf.gz", curator.newest[1]])
    assert (contents(curator.out), again) == (before, 2)
    dismissing = curator.status("--dismissed", curator.out / "review.tsv")
    assert (contents(curator.out), dismissing) == (before, 2)


def test_notes_typed_into_the_list_survive_a_rerun(curator):
    first = curator.audit().iloc[0]
    notes = (curator.out / "review.tsv").read_bytes().replace(b"\n", b"\task Kim\n", 2)
    write(curator.out / "review.tsv", notes)
    write(curator.folder / "dismissed.tsv", f"gene\tterm\n{first.gene}\t{first.term}\n")
    curator.audit()
    assert notes in contents(curator.folder).values()
    shutil.rmtree(curator.folder / "work/results/kept")
    curator.audit("--suspect-share", "0.1")
    assert not (curator.folder / "work/results/kept").exists()


def test_a_typo_leaves_the_last_good_audit(curator):
    curator.audit()
    before = contents(curator.out)
    write(curator.folder / "dismissed.tsv", "gene\tterm\nA\tnucleus\n")
    status = curator.status()
    assert (contents(curator.out), status) == (before, 2)


def test_a_full_disk_leaves_the_last_good_audit(curator, monkeypatch):
    def fail(*arguments):
        raise OSError("No space left on device")

    curator.audit()
    before = contents(curator.out)
    monkeypatch.setattr("nogoa.audit.writing.write_page", fail)
    assert curator.status("--suspect-share", "0.5") == 2
    assert contents(curator.out) == before


def test_no_prediction_removes_anything_without_a_cut(curator):
    # One code loses nearly all of its rows, so that withdrawal is easy to predict.
    old = [line.split("\t") for line in rows_of(curator.earlier[0].read_bytes())]
    doomed = [
        "\t".join([*gene[:3], "", other[4], "PMID:1", "ISM", *other[7:]]) + "\n"
        for gene, other in zip(old[::12], old[::-12], strict=True)
    ]
    for (path, _), rows in ((curator.earlier, doomed), (curator.newest, doomed[::10])):
        write(path, path.read_text() + "".join(rows))
    review = curator.audit("--earlier", *curator.earlier)
    assert (review["probability"] > 0.5).any()
    assert not [line for line in curator.rows("removed") if "\tISM\t" in line]
    assert not review.query("evidence == 'ISM'")["removed"].any()


def test_a_folder_of_version_0_1_reruns_under_its_own_name(curator):
    first = curator.audit().iloc[0]
    old = curator.folder / "audit-simulated_new"
    sheet = (
        f"species\tperiod\tdate\tgaf\tobo\nsimulated_new\taudit\t2020-10-01\t{curator.newest[0]}\tnew.obo\n"
    )
    write(old / "nogoa-releases.tsv", sheet)
    names = ["audit/simulated_new/review.tsv", "report/index.html"]
    review, report = (write(old / "results" / name, "old") for name in names)
    write(old / "results/store/published.json", json.dumps(names))
    write(
        curator.folder / "dismissed.tsv",
        f"gene\tterm\tspecies\n{first.symbol}\t{first.term}\tsimulated_new\n",
    )
    assert curator.run(*curator.newest) == 0
    assert len(read_tsv(review)) == len(curator.table("review")) - 1
    assert 'href="../audit/simulated_new/review.html"' in report.read_text()
    assert not (old / "results/kept").exists()
