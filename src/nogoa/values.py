"""Readers of one setting's value. Each returns it in one spelling, or raises ValueError with what was expected.

They accept text too, since Snakemake passes whatever is nested in `--config` as strings. One spelling keeps
1 and 1.0, or another order of names, from looking like a change that needs a rerun.
"""

import difflib
import math
import numbers
import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

Reader = Callable[[Any], Any]


def number(
    least: float = 0, most: float = math.inf, *, whole: bool = False, excluding: Collection[float] = ()
) -> Reader:
    """From `least` to `most`. `excluding` holds those of the two bounds that are not allowed themselves."""
    lower = f"above {least:,}" if least in excluding else f"of at least {least:,}"
    upper = f" and below {most:,}" if most in excluding else f" and at most {most:,}"
    expected = f"a {'whole ' * whole}number {lower}{upper * math.isfinite(most)}"

    def read(value: Any) -> float:
        if isinstance(value, str | numbers.Real) and not isinstance(value, bool):
            with suppress(ValueError, OverflowError):
                found = float(value)
                allowed = math.isfinite(found) and least <= found <= most and found not in excluding
                if allowed and (found.is_integer() or not whole):
                    return int(found) if whole else found
        raise ValueError(f"{value!r} is not {expected}")

    return read


def integer(least: int, most: float = math.inf) -> Reader:
    return number(least, most, whole=True)


def flag(value: Any) -> bool:
    if str(value).lower() not in ("true", "false"):
        raise ValueError(f"{value!r} is not true or false")
    return str(value).lower() == "true"


def text(value: Any) -> str:
    """A name or a path. YAML reads a name such as 2019 as a number."""
    if isinstance(value, bool) or not isinstance(value, str | int | os.PathLike) or value == "":
        raise ValueError(f"{value!r} is not a name or a path")
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def matching(pattern: str, expected: str) -> Reader:
    def read(value: Any) -> str:
        if not re.fullmatch(pattern, text(value)):
            raise ValueError(f"{value!r} is not {expected}")
        return text(value)

    return read


def choice(allowed: Collection[str]) -> Reader:
    """One of the names, in any letter case."""

    def read(value: Any) -> str:
        for name in allowed:
            if str(value).lower() == name.lower():
                return name
        raise ValueError(f"unknown name {value!r}. {suggestion(str(value), allowed)}")

    return read


def optional(reader: Reader) -> Reader:
    return lambda value: None if str(value).lower() in ("", "null", "none") else reader(value)


def word_or(word: str, reader: Reader) -> Reader:
    def read(value: Any) -> Any:
        try:
            return word if str(value).lower() == word else reader(value)
        except ValueError as error:
            raise ValueError(f"{error}, nor '{word}'") from None

    return read


def several(reader: Reader, least: int = 0, most: int = 1000) -> Reader:
    """A list, or text with commas, or a single value."""

    def read(value: Any) -> tuple[Any, ...]:
        if value is None or isinstance(value, Mapping):
            raise ValueError(f"{value!r} is not a list. An empty list is written []")
        if isinstance(value, str):
            value = [item.strip() for item in value.split(",")]
        items = tuple(map(reader, value if isinstance(value, Iterable) else [value]))
        if not least <= len(items) <= most:
            raise ValueError(f"has {len(items):,} values, and takes {least} to {most:,}")
        return items

    return read


def choices(allowed: Collection[str], least: int = 1) -> Reader:
    """Some of the names, in the order of `allowed`."""

    def read(value: Any) -> tuple[str, ...]:
        chosen = several(choice(allowed), least)(value)
        return tuple(name for name in allowed if name in chosen)

    return read


def file_by_species(value: Any) -> dict[str, str]:
    if not isinstance(value, Mapping | None):
        raise ValueError(f"{value!r} does not give a file for each species, as in {{mouse: genes.txt}}")
    return {text(species): text(path) for species, path in (value or {}).items()}


def weight_by_code(value: Any) -> dict[str, float]:
    if not isinstance(value, Mapping):
        raise ValueError("is not a dict from evidence code to weight, such as weights_of gives")
    return {str(code).upper(): number(0, 1)(weight) for code, weight in value.items()}


def suggestion(name: str, allowed: Collection[str]) -> str:
    """The end of a message about a name that is not among those `allowed`."""
    close = difflib.get_close_matches(name, list(allowed), 1)
    return f"Did you mean '{close[0]}'?" if close else f"Choose from {', '.join(allowed)}"
