"""The functions of the package `nogoa`, as a notebook calls them."""

import inspect
import re
import shutil

import pandas as pd
import pytest
from running import documented

import nogoa
from nogoa.simulation.archive import write_archive


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    write_archive(folder, species=("simulated",), genes=150, terms=150, releases=3)
    for pattern, name in [("simulated/*.gaf.gz", "{}.gaf.gz"), ("ontology/*", "go-{}.obo.gz")]:
        for month, path in zip(("april", "may", "september"), sorted(folder.glob(pattern)), strict=True):
            shutil.copy(path, folder / name.format(month))
    return folder


@pytest.fixture(scope="module")
def files(folder):
    return folder / "may.gaf.gz", folder / "go-may.obo.gz"


@pytest.fixture(scope="module")
def release(files):
    return nogoa.read_release(*files)


def test_the_library_page_runs(folder, monkeypatch):
    monkeypatch.chdir(folder)
    names = {}
    for block in documented("library.md", "python"):
        exec(block, names)
    assert names["result"].performance["f1"].between(0.1, 1).all()
    assert names["worst"]["NoGOA"].is_monotonic_increasing
    assert "IEA" in names["weights"]
    for table, column in [
        ("review", "term"),
        ("suggestions", "term"),
        ("flagged", "term"),
        ("rules", "right_id"),
    ]:
        assert names[table][column].str.contains(r"GO:\d{7}").any()


@pytest.mark.parametrize("name", [name for name in nogoa.__all__ if name != "InputError"])
def test_every_function_explains_its_parameters_and_has_an_example(name):
    function = getattr(nogoa, name)
    assert ">>> " in function.__doc__
    assert all(re.search(rf"\b{one}\b", function.__doc__) for one in inspect.signature(function).parameters)


@pytest.mark.parametrize(
    ("names", "settings", "message"),
    [
        (["NoGOA"], {"alpah": 0.9}, "unknown setting 'alpah'. Did you mean 'alpha'"),
        (["NoGOA"], {"theta": 0.1}, "give it to evidence_table"),
        (["NoGOA"], {"alpha": 7}, "alpha: 7 is not a number"),
        (["EC"], {"evidence_weights": {"IEA": "low"}}, "evidence_weights: 'low' is not a number"),
        (["Learned"], {}, "only the workflow runs it"),
        (["NoGO"], {}, "Did you mean 'NoGOA'"),
    ],
)
def test_scoring_refuses_what_the_config_would(release, names, settings, message):
    with pytest.raises(nogoa.InputError, match=message):
        nogoa.score_methods(nogoa.build_branches(release)["CC"], names, settings)


def test_values_are_read_as_in_the_config(release):
    typed, written = (
        nogoa.build_branches(release, *how)["CC"] for how in [("Symbol", "iea"), ("symbol", ["IEA"])]
    )
    assert typed.genes.tolist() == written.genes.tolist()
    assert "IEA" not in typed.direct.codes
    assert list(nogoa.score_methods(typed, "lf")) == ["LF"]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        ("suggest", {"list_lenght": 5}, "Did you mean 'list_length'"),
        ("suggest", {"gene_key": "name"}, "gene_key: unknown name"),
        ("mine_rules", {"max_items": 0}, "max_items: 0 is not a whole number"),
        ("mine_rules", {"table": "rule"}, "Did you mean 'rules'"),
    ],
)
def test_a_bad_argument_is_named(files, function, arguments, message):
    with pytest.raises(nogoa.InputError, match=message):
        getattr(nogoa, function)(*files, **arguments)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [("suggest", {"suggest_with": "tSVD-NTN", "rank": 9}), ("mine_rules", {"table": "flagged"})],
)
def test_a_frame_gives_what_its_file_gives(files, function, arguments):
    from_file = getattr(nogoa, function)(*files, **arguments)
    from_frame = getattr(nogoa, function)(nogoa.read_annotations(files[0]), files[1], **arguments)
    assert len(from_file) > 10
    pd.testing.assert_frame_equal(from_frame, from_file)
