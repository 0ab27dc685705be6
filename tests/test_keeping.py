import json
import os

import pytest
from examples import write

from nogoa.atomic import write_text
from nogoa.errors import InputError
from nogoa.keeping import Owner, claim, replacing


def run(folder, **texts):
    with replacing(folder, [folder / name for name in texts]):
        for name, text in texts.items():
            write_text(folder / name, text)


def kept(folder):
    return sorted(path.read_text() for path in folder.glob("kept/**/*") if path.is_file())


def test_only_what_nogoa_did_not_write_is_kept(tmp_path):
    write(tmp_path / "foreign", "a user's own")
    write(tmp_path / "same", "1")
    run(tmp_path, foreign="1", edited="1", untouched="1", same="1")
    write(tmp_path / "edited", "1 and a note")
    run(tmp_path, foreign="2", edited="2", untouched="2", same="2")
    assert kept(tmp_path) == ["1 and a note", "a user's own"]
    assert (tmp_path / "edited").read_text() == "2"


def test_two_edits_in_quick_succession_are_both_kept(tmp_path):
    for note in "ab":
        write(tmp_path / "table", note)
        run(tmp_path, table="1")
    assert kept(tmp_path) == ["a", "b"]


def test_a_failure_puts_every_file_back(tmp_path):
    run(tmp_path, plain="1", edited="1")
    write(tmp_path / "edited", "a note")
    paths = [tmp_path / name for name in ("plain", "edited", "new")]
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path, paths):
        for path in paths:
            write_text(path, "2")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.glob("[!.]*")} == {
        "plain": "1",
        "edited": "a note",
    }


def test_an_input_is_not_replaced_under_another_name(tmp_path):
    run(tmp_path, table="1")
    (tmp_path / "link").symlink_to("table")
    with (
        pytest.raises(InputError, match="is an input"),
        replacing(tmp_path, [tmp_path / "table"], [tmp_path / "link"]),
    ):
        pytest.fail("the block ran")


def test_in_a_folder_of_the_first_version_only_later_edits_are_kept(tmp_path):
    os.utime(write(tmp_path / "untouched", "old"), (1, 1))
    os.utime(write(tmp_path / "store/published.json", json.dumps(["untouched", "edited"])), (2, 2))
    write(tmp_path / "edited", "a note")
    run(tmp_path, untouched="new", edited="new")
    assert kept(tmp_path) == ["a note"]


def test_a_folder_is_refused_to_other_work_once_it_has_results(tmp_path):
    claim(tmp_path / "failed", Owner("cow", ["y"]))
    write(tmp_path / "failed/logs/job.log", "")
    write(tmp_path / "failed/README.md", "")
    claim(tmp_path / "failed", Owner("fly", ["z"]))
    with pytest.raises(InputError, match="holds old work, which yeast would replace"):
        claim(tmp_path, Owner("yeast", ["a"]), unrecorded=Owner("old work", ["z"]))
    claim(tmp_path, Owner("yeast", ["a", "b"]))
    claim(tmp_path, Owner("more yeast", ["b", "c"]))
    with pytest.raises(InputError, match="holds more yeast, which mouse would replace"):
        claim(tmp_path, Owner("mouse", ["d"]))
