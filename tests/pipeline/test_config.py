import inspect
from importlib import import_module

import pytest

from nogoa.errors import InputError
from nogoa.noise.registry import METHODS
from nogoa.pipeline.config import load_config


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"alpah": 0.1}, "unknown key 'alpah'. Did you mean 'alpha'"),
        ({"alpha": 2}, "alpha: 2.0 is greater than the maximum"),
        ({"alpha": "0,2"}, "alpha: '0,2' is not of type 'number'"),
        ({"alpha": float("nan")}, "alpha: nan is not a finite number"),
        ({"seed": 1.5}, "seed: 1.5 is not of type 'integer'"),
        ({"methods": ["NoGO"]}, "methods: unknown name 'NoGO'. Did you mean 'NoGOA'"),
        ({"branches": []}, "branches: "),
        ({"exclude_evidence": ["IAE"]}, "exclude_evidence: unknown name 'IAE'"),
    ],
)
def test_mistakes_are_named(overrides, message):
    with pytest.raises(InputError, match=message):
        load_config(overrides)


def test_values_from_the_command_line_equal_those_from_a_file():
    typed = load_config({"methods": "nogoa, LF", "branches": "cc", "tolerance": "1e-2", "theta": 1})
    assert typed == load_config(
        {"methods": ["LF", "NoGOA"], "branches": ["CC"], "tolerance": 0.01, "theta": 1.0}
    )


def test_the_library_has_the_same_defaults_as_the_workflow():
    config = load_config()
    for method in METHODS.values():
        parameters = inspect.signature(import_module(method.module).score).parameters
        defaults = {name.rstrip("_"): parameter.default for name, parameter in parameters.items()}
        assert all(defaults[key] == config[key] for key in config.keys() & set(method.settings))
