"""Hashes of source code. Snakemake does not notice that an imported package changed; a param shows it."""

import hashlib
import re
from functools import cache
from pathlib import Path

from nogoa.noise.registry import METHODS, with_uses
from nogoa.settings import PACKAGE

_IMPORT = re.compile(r"^\s*from (nogoa[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
# Of the registry, only the entries that a job uses count. The others do not affect its results.
_IGNORED = {"nogoa.noise.registry", "nogoa.errors", "nogoa.progress"}


def fingerprint(modules: list[str], methods: list[str] | None = None) -> str:
    """Changes with the modules, the methods, and anything of ours that they import."""
    entries = [METHODS[name] for name in with_uses(methods or [])]
    reached: set[str] = set()
    waiting = [*modules, *(entry.module for entry in entries)]
    while waiting:
        name = waiting.pop()
        if name not in reached and name not in _IGNORED:
            reached.add(name)
            waiting += _read(name)[1]
    digests = [_read(name)[0] for name in sorted(reached)]
    return hashlib.sha256(repr((digests, entries)).encode()).hexdigest()[:16]


def _path(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def _read(module: str) -> tuple[str, list[str]]:
    """The digest of a module, with the templates named after it, and the modules that it imports."""
    path = _path(module)
    source = path.read_text(encoding="utf-8")
    candidates = [
        candidate
        for package, names in _IMPORT.findall(source)
        for candidate in [package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
    ]
    templates = sorted(path.parent.glob(f"templates/{path.stem}.*"))
    digest = hashlib.sha256(source.encode() + b"".join(template.read_bytes() for template in templates))
    return digest.hexdigest(), [name for name in candidates if name != "nogoa" and _path(name).is_file()]
