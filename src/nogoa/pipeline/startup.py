"""Opens the study that a Snakemake command asks for."""

import os
import sys
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from nogoa.errors import InputError
from nogoa.pipeline.recovery import clear_dead_locks
from nogoa.pipeline.study import Study
from nogoa.settings import GIVEN_FILES, PACKAGE, WORKFLOW_FOLDER, defaults

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# Snakemake has entered --directory before it reads the Snakefile. Cluster jobs inherit this variable.
STARTED_IN = "NOGOA_STARTED_IN"
_USERS_FILES = {
    "audit": ("dismissed", "decisions", "model", "gene_lists", "background"),
    "associations": GIVEN_FILES,
}


def plain_errors(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Show a user's mistake as one line, where Snakemake would bury it in a traceback."""

    @wraps(function)
    def guarded(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        try:
            return function(*args, **kwargs)
        except InputError as error:
            print(f"nogoa: error: {error}", file=sys.stderr)
            raise SystemExit(2) from None

    return guarded


@plain_errors
def open_study(overrides: Mapping[str, Any]) -> Study:
    """The study of the user's config, with the full path of each file that it names."""
    if STARTED_IN not in os.environ:
        os.environ[STARTED_IN] = os.environ.get("PWD", str(Path.cwd()))
        clear_dead_locks(Path(".snakemake"))
    # For the conda environment, which holds the libraries but not nogoa.
    os.environ["NOGOA_IMPORTED_FROM"] = str(PACKAGE.parent)
    settings = defaults().changed(overrides, "config")
    sheet = settings.releases if "releases" in overrides else str(WORKFLOW_FOLDER / settings.releases)
    dismissed = settings.audit.dismissed
    # The default file need not exist; one that the user names must.
    if (
        dismissed
        and "dismissed" not in (overrides.get("audit") or {})
        and not any(map(Path.is_file, _places(dismissed)))
    ):
        settings = settings.changed({"audit": {"dismissed": None}})
    paths = {
        "releases": _located(sheet, "releases"),
        "knowledge": _located(settings.knowledge, "knowledge", folder=True),
        "downloads": os.path.normpath(Path(settings.downloads).expanduser()),
    }
    for section, keys in _USERS_FILES.items():
        values = getattr(settings, section).as_config(*keys)
        paths[section] = {key: _located(value, f"{section}.{key}") for key, value in values.items()}
    return Study(settings.changed(paths, "config"))


def _located(value: Any, key: str, folder: bool = False) -> Any:
    """The paths in a setting, each looked for where the command was typed and in the working directory."""
    if isinstance(value, dict):
        return {name: _located(path, key) for name, path in value.items()}
    if isinstance(value, list):
        return [_located(path, key) for path in value]
    if value is None:
        return None
    places = _places(value)
    found = list(filter(Path.is_dir if folder else Path.is_file, places))
    if not found:
        cause = f"no {'folder' if folder else 'file'} at {' or '.join(map(str, places))}"
        raise InputError(f"{key}: {cause}", "config")
    if len(found) > 1:
        raise InputError(f"{key}: {value} could be {found[0]} or {found[1]}. Give the full path", "config")
    return str(found[0])


def _places(path: str) -> list[Path]:
    folders = (Path(os.environ[STARTED_IN]), Path.cwd())
    return list(dict.fromkeys((folder / Path(path).expanduser()).resolve() for folder in folders))
