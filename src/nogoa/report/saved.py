"""Each target's section of the report, stored as it was made, so that a run of another target leaves it alone."""

import json
import logging
import platform
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, is_dataclass, replace
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import pandas as pd

from nogoa.atomic import write_text
from nogoa.report.declarations import INPUTS, imported
from nogoa.report.display import Display, display
from nogoa.report.results import Results, Section, Topic

log = logging.getLogger(__name__)

# Raise it when a field of these classes changes.
_FORMAT_VERSION = 1
_LIBRARIES = ("numpy", "scipy", "numba", "pandas", "pyarrow", "scikit-learn", "matplotlib")


@dataclass(frozen=True)
class SavedSection:
    """`record` has the settings, software and input files that made the section."""

    section: Section
    species: list[str]
    record: list[Display]


def make_section(results: Results, versions: Mapping[str, str]) -> SavedSection:
    """`versions` are those of nogoa and Snakemake, which need not be installed where this job runs."""
    section = imported(results.target.section)(results)
    software = {**versions, "Python": platform.python_version()}
    software |= {name: metadata.version(name) for name in _LIBRARIES}
    settings = _flattened(results.settings.as_config(*results.target.settings))
    record = [
        _pairs(
            settings,
            "Parameters",
            key="The setting, as config.yaml names it.",
            value="Its value in this run.",
        ),
        _pairs(
            software.items(), "Software", software="The program or library.", version="The version that ran."
        ),
        results.shown(INPUTS.name),
    ]
    if further := [results.shown(name) for name in results.unused()]:
        section = replace(section, topics=[*section.topics, Topic("Further tables", [], tables=further)])
    return SavedSection(section, results.table(INPUTS.name)["species"].unique().tolist(), record)


def _pairs(rows: Iterable[tuple[str, str]], title: str, **meanings: str) -> Display:
    return display(pd.DataFrame(rows, columns=list(meanings)), title, "", meanings)


def save_section(folder: Path, target: str, section: SavedSection) -> None:
    stored = {"format_version": _FORMAT_VERSION, "section": section}
    # What JSON does not know is a dataclass, or one of NumPy's numbers.
    text = json.dumps(stored, default=lambda value: vars(value) if is_dataclass(value) else value.item())
    write_text(folder / f"{target}.json", text)


def load_sections(folder: Path, targets: Iterable[str]) -> Iterator[SavedSection]:
    """Those of the targets that have been run."""
    for path in filter(Path.is_file, (folder / f"{target}.json" for target in targets)):
        stored = json.loads(path.read_bytes())
        if stored["format_version"] == _FORMAT_VERSION:
            yield _rebuilt(SavedSection, stored["section"])
        else:
            log.warning("another version of nogoa ran the target %s. Run it again to report on it", path.stem)


_field_types = cache(get_type_hints)


def _rebuilt(kind: Any, value: Any) -> Any:
    if isinstance(value, dict) and isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: _rebuilt(_field_types(kind)[name], item) for name, item in value.items()})
    if isinstance(value, list):
        return get_origin(kind)(_rebuilt(get_args(kind)[0], item) for item in value)
    return value


def _flattened(config: Mapping[str, Any], prefix: str = "") -> list[tuple[str, str]]:
    rows = []
    for key, value in config.items():
        if isinstance(value, Mapping) and value:
            rows += _flattened(value, f"{prefix}{key}.")
        else:
            rows.append(
                (prefix + key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
            )
    return rows
