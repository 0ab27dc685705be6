import re

import pytest
from examples import write
from running import ROOT

from nogoa.pipeline import fingerprint


@pytest.mark.parametrize(
    ("statement", "changed", "noticed"),
    [
        ("import nogoa.inner.deep", "inner/deep.py", True),
        ("from . import deep", "inner/deep.py", True),
        ("from .deep import name", "inner/deep.py", True),
        ("def late():\n    from ..top import name", "top.py", True),
        ("", "inner/__init__.py", True),
        ("", "inner/templates/page.css", True),
        ("'''\nfrom nogoa.top import name\n'''", "top.py", False),
    ],
)
def test_it_follows_every_kind_of_import(tmp_path, monkeypatch, statement, changed, noticed):
    script, found = write(tmp_path / "script.py", "from nogoa.inner.used import name"), set()
    for version in "12":
        package = tmp_path / version
        for name in ("top.py", "inner/__init__.py", "inner/deep.py", "inner/templates/page.css"):
            write(package / name, version * (name == changed))
        write(package / "inner/used.py", statement)
        monkeypatch.setattr(fingerprint, "PACKAGE", package)
        found.add(fingerprint.fingerprint(script))
    assert len(found) == 1 + noticed


def test_each_rule_hashes_the_script_that_it_runs_and_every_script_has_a_rule():
    rules = "".join(path.read_text() for path in ROOT.glob("workflow/rules/*.smk"))
    pairs = re.findall(r'\*\*job\(\s*"([\w/]+)"(?:(?!\*\*job).)*?scripts/([\w/]+)\.py', rules, re.DOTALL)
    assert all(hashed == run for hashed, run in pairs)
    scripts = {f"{path.parent.name}/{path.stem}" for path in ROOT.glob("scripts/*/*.py")}
    assert {run for _, run in pairs} == scripts
