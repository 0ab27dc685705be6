"""Hashes of source code. Snakemake does not notice that an imported package changed; a param shows it."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from nogoa.noise.registry import METHODS, with_uses
from nogoa.settings import PACKAGE

# These affect no result, or only through the entries of theirs that a job has in its params.
_IGNORED = {
    "nogoa",
    "nogoa.errors",
    "nogoa.progress",
    "nogoa.settings",
    "nogoa.noise.registry",
    "nogoa.pipeline.job",
    "nogoa.pipeline.targets",
}


def fingerprint(script: Path, methods: Iterable[str] = (), modules: Iterable[str] = ()) -> str:
    """Changes with the script, the noise methods, the other modules, and anything of ours that they import."""
    entries = [METHODS[name] for name in with_uses(methods)]
    digest, imports = _read(script, "")
    digests: dict[str, str] = {}
    waiting = [*imports, *modules, *(entry.module for entry in entries)]
    while waiting:
        name = waiting.pop()
        if name not in digests and name not in _IGNORED and (path := _path(PACKAGE, name)):
            package = name if path.name == "__init__.py" else name.rpartition(".")[0]
            digests[name], imports = _read(path, package)
            # Importing a module runs the __init__.py of each package above it.
            waiting += [*imports, name.rpartition(".")[0]]
    return hashlib.sha256(repr((digest, sorted(digests.items()), entries)).encode()).hexdigest()[:16]


@cache
def _path(root: Path, module: str) -> Path | None:
    top, *inner = module.split(".")
    stem = root.joinpath(*inner)
    places = (stem / "__init__.py", stem.with_suffix(".py")) if top == "nogoa" else ()
    return next(filter(Path.is_file, places), None)


@cache
def _read(path: Path, package: str) -> tuple[str, list[str]]:
    """The digest of a file, and all that it may import. A package's digest covers its templates and data."""
    source = path.read_bytes()
    digest = hashlib.sha256(source)
    if path.name == "__init__.py":
        for data in sorted(_data_files(path.parent)):
            digest.update(data.read_bytes())
    return digest.hexdigest(), list(_imports(ast.parse(source, path), package))


def _imports(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from (module, *(f"{module}.{alias.name}" for alias in node.names))
    elif not isinstance(node, ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child, package)


def _data_files(folder: Path) -> Iterator[Path]:
    for path in folder.glob("[!._]*"):
        if path.is_file() and path.suffix != ".py":
            yield path
        elif path.is_dir() and not (path / "__init__.py").exists():
            yield from _data_files(path)
