import pytest

from nogoa.errors import InputError
from nogoa.settings import Settings, defaults


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"alpah": 0.1}, "unknown key 'alpah'. Did you mean 'alpha'"),
        ({"missing": {"tpo": 1}}, "unknown key 'missing.tpo'. Did you mean 'top'"),
        ({"alpha": 2}, "alpha: 2 is not a number of at least 0 and at most 1"),
        ({"alpha": "0,2"}, "alpha: '0,2' is not a number"),
        ({"alpha": True}, "alpha: True is not a number"),
        ({"alpha": float("nan")}, "alpha: nan is not a number"),
        ({"lambda": 0}, "lambda: 0 is not a number above 0"),
        ({"tau": "median"}, "tau: 'median' is not a number .*, nor 'mean'"),
        ({"seed": 1.5}, "seed: 1.5 is not a whole number"),
        ({"methods": ["NoGO"]}, "methods: unknown name 'NoGO'. Did you mean 'NoGOA'"),
        ({"branches": []}, "branches: has 0 values"),
        ({"exclude_evidence": ["IAE"]}, "exclude_evidence: unknown name 'IAE'"),
        ({"exclude_evidence": None}, r"exclude_evidence: None is not a list. An empty list is written \[\]"),
        ({"sweeps": 3}, "sweeps: 3 is not a set of keys and values"),
        (
            {"audit": {"gene_lists": "genes.txt"}},
            "audit.gene_lists: 'genes.txt' does not give a file for each",
        ),
    ],
)
def test_mistakes_are_named(changes, message):
    with pytest.raises(InputError, match=message):
        defaults().changed(changes)


def test_values_from_the_command_line_equal_those_from_a_file():
    typed = {
        "methods": "nogoa, LF",
        "tolerance": "1e-2",
        "theta": 1,
        "audit": {"nogoa": "True", "taxon": "null"},
    }
    written = {"methods": ["LF", "NoGOA"], "tolerance": 0.01, "theta": 1.0, "audit": {"nogoa": True}}
    assert repr(defaults().changed(typed)) == repr(defaults().changed(written))


def test_a_section_keeps_the_keys_that_are_not_changed():
    changed = defaults().changed({"sweeps": {"lambda": 0.1}, "missing": None})
    assert changed.sweeps.as_config() == defaults().sweeps.as_config() | {"lambda": [0.1]}
    assert changed.missing == defaults().missing


def test_a_job_cannot_read_a_setting_that_its_rule_does_not_declare():
    settings = Settings.only(defaults().as_config("seed", "missing.top", "missing.rank"))
    assert (settings.seed, settings.missing.top) == (defaults().seed, defaults().missing.top)
    for section, key in [(settings, "alpha"), (settings.missing, "topics")]:
        assert not hasattr(section, key)
