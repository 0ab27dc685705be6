"""Opens the study that a Snakemake command asks for."""

import os
import sys
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from nogoa.errors import InputError
from nogoa.pipeline.config import load_config
from nogoa.pipeline.recovery import clear_dead_locks
from nogoa.pipeline.rule_files import GIVEN_FILES
from nogoa.pipeline.study import Study
from nogoa.settings import PACKAGE

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# Snakemake has entered --directory before it reads the Snakefile. Cluster jobs inherit this variable.
STARTED_IN = "NOGOA_STARTED_IN"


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
def open_study(overrides: Mapping[str, Any], folder: Path) -> Study:
    """`folder` is that of the Snakefile."""
    if STARTED_IN not in os.environ:
        os.environ[STARTED_IN] = os.environ.get("PWD", str(Path.cwd()))
        clear_dead_locks(Path(".snakemake"))
    # For the conda environment, which holds the libraries but not nogoa.
    os.environ["NOGOA_IMPORTED_FROM"] = str(PACKAGE.parent)
    config = load_config(overrides, folder)
    config["releases"] = (
        users_file(config["releases"], "releases")
        if "releases" in overrides
        else str(folder / config["releases"])
    )
    config["downloads"] = os.path.normpath(Path(config["downloads"]).expanduser())
    audit = config["audit"]
    audit["gene_lists"] = {
        name: users_file(path, "audit.gene_lists") for name, path in audit["gene_lists"].items()
    }
    # The default file need not exist; one that the user names must.
    named = "dismissed" in (overrides.get("audit") or {})
    if audit["dismissed"] and (named or any(place.is_file() for place in _places(audit["dismissed"]))):
        audit["dismissed"] = users_file(audit["dismissed"], "audit.dismissed")
    else:
        audit["dismissed"] = None
    for key in GIVEN_FILES:
        if path := config["associations"][key]:
            config["associations"][key] = users_file(path, f"associations.{key}")
    return Study(config)


def users_file(path: str, key: str) -> str:
    """A file named in the config, looked for where the command was typed and in the working directory."""
    places = _places(path)
    found = [place for place in places if place.is_file()]
    if not found:
        raise InputError(f"{key}: no file at {' or '.join(map(str, places))}", "config")
    if len(found) > 1:
        raise InputError(f"{key}: {path} could be {found[0]} or {found[1]}. Give the full path", "config")
    return str(found[0])


def _places(path: str) -> list[Path]:
    folders = (Path(os.environ[STARTED_IN]), Path.cwd())
    return list(dict.fromkeys((folder / Path(path).expanduser()).resolve() for folder in folders))
