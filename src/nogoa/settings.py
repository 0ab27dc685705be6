"""Every setting, with its type and limits. config.yaml holds each default, and explains it.

The workflow, the commands and the library all validate here. It imports nothing heavy.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cache, reduce
from pathlib import Path
from typing import Annotated, Any, Self

import nogoa.missing.variants as variants
from nogoa.errors import InputError
from nogoa.noise.registry import LEARNED, METHODS
from nogoa.values import (
    Reader,
    choice,
    choices,
    file_by_species,
    flag,
    integer,
    matching,
    number,
    optional,
    several,
    suggestion,
    text,
    word_or,
)
from nogoa.vocabulary import BRANCHES, EVIDENCE_CODES

PACKAGE = Path(__file__).resolve().parent
# The checkout, if the package is run from one; else the copy inside the wheel.
WORKFLOW_FOLDER = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]

# The keys under `associations` that name a table of given rules.
GIVEN_FILES = ("never_in_taxon", "only_in_taxon", "lineages", "term_pairs")
_VARIANTS = [
    variants.run_name(method, scheme) for method in variants.METHODS for scheme in variants.WEIGHTINGS
]
Share = Annotated[float, number(0, 1)]
PositiveShare = Annotated[float, number(0, 1, excluding=[0])]
Shares = Annotated[tuple[float, ...], several(number(0, 1), most=200)]
Positive = Annotated[float, number(excluding=[0])]
Flag = Annotated[bool, flag]
Texts = Annotated[tuple[str, ...], several(text)]
OptionalText = Annotated[str | None, optional(text)]
FileBySpecies = Annotated[dict[str, str], file_by_species]


@dataclass(frozen=True)
class Section:
    """A group of settings. A field's name is its key in the config, but `lambda_` stands for `lambda`."""

    def changed(self, changes: Mapping[str, Any], source: str | None = None) -> Self:
        """A validated copy with other values for some keys. `source` leads the message of a mistake.

        >>> defaults().changed({"alpha": 0.3, "missing": {"top": 100}}).missing.top
        100
        """
        return _read(type(self), changes, self, "", source)

    def as_config(self, *keys: str) -> dict[str, Any]:
        """These keys, such as "alpha", "sweeps" or "missing.top", as plain nested values. With none, all."""
        config: dict[str, Any] = {}
        for key in keys or _kinds(type(self)):
            name, _, inner = key.partition(".")
            value = getattr(self, _attribute(name))
            if isinstance(value, Section):
                value = config.get(name, {}) | value.as_config(*filter(None, [inner]))
            config[name] = list(value) if isinstance(value, tuple) else value
        return config

    @classmethod
    def only(cls, config: Mapping[str, Any]) -> Self:
        """Has no other keys than those of `config`. A job cannot then use one whose change would not rerun it."""
        return _read(cls, config, None, "", "config")


@dataclass(frozen=True)
class Sweeps(Section):
    alpha: Shares
    theta: Shares
    tau: Shares
    lambda_: Annotated[tuple[float, ...], several(number(excluding=[0]), most=50)]


@dataclass(frozen=True)
class MassRemoval(Section):
    min_annotations: Annotated[int, integer(1)]
    min_share: PositiveShare


@dataclass(frozen=True)
class AuditSettings(Section):
    dismissed: OptionalText
    decisions: Texts
    taxon: Annotated[int | None, optional(integer(1))]
    gene_column: OptionalText
    skip_broken: Flag
    model: OptionalText
    nogoa: Flag
    suspect_share: Share
    remove_below_nogoa: Annotated[float | None, optional(number())]
    remove_above_probability: Annotated[float | None, optional(number(0, 1))]
    remove_experimental: Flag
    gene_lists: FileBySpecies
    background: FileBySpecies

    @property
    def needs_solver(self) -> bool:
        """Whether the column `nogoa` is filled."""
        return self.nogoa or self.remove_below_nogoa is not None


@dataclass(frozen=True)
class MissingSettings(Section):
    methods: Annotated[tuple[str, ...], choices(variants.METHODS)]
    weightings: Annotated[tuple[str, ...], choices(variants.WEIGHTINGS)]
    min_genes: Annotated[int, integer(1)]
    rank: Annotated[int | str, word_or("best", integer(1, 5000))]
    rank_candidates: Annotated[tuple[int, ...], several(integer(1, 5000), 1, 50)]
    held_out_share: Annotated[float, number(0, 1, excluding=[0, 1])]
    clusters: Annotated[int, integer(0, 50)]
    topics: Annotated[int, integer(1, 5000)]
    plsa_passes: Annotated[int, integer(1)]
    plsa_tolerance: Annotated[float, number()]
    top: Annotated[int, integer(1, 40_000)]
    list_length: Annotated[int, integer(1, 40_000)]
    threshold: Annotated[float | None, optional(number(excluding=[0]))]
    kendall_penalty: Share
    suggest_with: Annotated[str, choice([variants.ADDITIONS_RANKER, *_VARIANTS])]
    review_with: Annotated[str, choice(_VARIANTS)]
    picture_genes: Texts


@dataclass(frozen=True)
class AssociationSettings(Section):
    max_items: Annotated[int, integer(1, 6)]
    negative_strength: PositiveShare
    negative_support: Annotated[float | None, optional(number(0, 10**9))]
    negative_leverage: Annotated[float | None, optional(number(1, 10**9))]
    positive_strength: Annotated[float, number(0, 1, excluding=[1])]
    positive_coverage: Annotated[int, integer(0, 10**9)]
    min_conviction: Annotated[float, number()]
    min_gain: Annotated[float | None, optional(number(0, 10**9))]
    max_rules: Annotated[int, integer(1, 10**8)]
    pool: Flag
    never_in_taxon: OptionalText
    only_in_taxon: OptionalText
    lineages: OptionalText
    term_pairs: OptionalText


@dataclass(frozen=True)
class Settings(Section):
    releases: Annotated[str, text]
    methods: Annotated[tuple[str, ...], choices([*METHODS, LEARNED])]
    branches: Annotated[tuple[str, ...], choices(BRANCHES)]
    exclude_evidence: Annotated[tuple[str, ...], choices(sorted(EVIDENCE_CODES), least=0)]
    knowledge: OptionalText
    seed: Annotated[int, integer(0, 2**32 - 1)]
    alpha: Share
    theta: Share
    tau: Annotated[float | str, word_or("mean", number(0, 1))]
    lambda_: Positive
    tolerance: Positive
    ntn_rank: Annotated[int, integer(1, 5000)]
    noisygoa_neighbours: Annotated[int, integer(1, 1000)]
    bootstrap_draws: Annotated[int, integer(2, 100_000)]
    bootstrap_share: PositiveShare
    sweeps: Sweeps
    example_genes: Texts
    cleaning_threshold: Annotated[float, number()]
    mass_removal: MassRemoval
    audit: AuditSettings
    missing: MissingSettings
    associations: AssociationSettings
    max_threads: Annotated[int, integer(1)]
    solver_jobs: Annotated[int, integer(1, 1000)]
    downloads: Annotated[str, matching(r"[^{}]+", "a folder with no braces in its name")]
    mirror: Annotated[str | None, optional(matching(r"https?://.+", "an http or https address"))]


@cache
def defaults() -> Settings:
    """The settings of config.yaml.

    >>> defaults().changed({"exclude_evidence": "iea"}).exclude_evidence
    ('IEA',)
    """
    import yaml

    path = WORKFLOW_FOLDER / "config.yaml"
    try:
        config = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise InputError(" ".join(str(error).split()), path) from error
    settings = _read(Settings, config, None, "", str(path))
    try:
        settings.as_config()
    except AttributeError as error:
        raise InputError(f"has no key {error.name!r}, and must hold every default", path) from None
    return settings


def checked(key: str, value: Any) -> Any:
    """A function's argument, validated and spelled as the setting `key` is. None gives the default.

    >>> checked("branches", "mf, cc"), checked("missing.top", None)
    (('CC', 'MF'), 500)
    """
    settings = defaults() if value is None else defaults().changed(_nested(key, value))
    return reduce(getattr, map(_attribute, key.split(".")), settings)


def from_arguments(arguments: Mapping[str, Any], keys: Iterable[str]) -> Settings:
    """The defaults, changed by a function's keyword arguments. Each is the last word of one of its `keys`.

    >>> from_arguments({"top": 100}, ["seed", "missing.top"]).missing.top
    100
    """
    settings, known = defaults(), {key.rpartition(".")[2]: key for key in keys}
    for given, value in arguments.items():
        if (name := _key(given)) not in known:
            raise InputError(f"unknown setting {name!r}. {suggestion(str(name), known)}")
        settings = settings.changed(_nested(known[name], value))
    return settings


def checked_gene_key(gene_key: str) -> str:
    """What identifies a gene, "id" or "symbol", in any letter case as in the release sheet."""
    return validated("gene_key", choice(["id", "symbol"]), gene_key)


def validated(name: str, reader: Reader, value: Any, source: str | None = None) -> Any:
    """What one of the readers of `nogoa.values` makes of the value, or an error that names it."""
    try:
        return reader(value)
    except ValueError as error:
        raise InputError(f"{name}: {error}", source) from None


def _nested(key: str, value: Any) -> dict[str, Any]:
    name, _, inner = key.partition(".")
    return {name: _nested(inner, value) if inner else value}


def _attribute(key: str) -> str:
    return "lambda_" if key == "lambda" else key


def _key(attribute: str) -> str:
    return "lambda" if attribute == "lambda_" else attribute


def _kinds(section: type[Section]) -> dict[str, Any]:
    return {_key(field.name): field.type for field in fields(section)}


def _read(section: Any, config: Any, base: Section | None, prefix: str, source: str | None) -> Any:
    """A `section` with the values of `config`, and for its other keys those of `base`."""
    # None is a section whose keys are all commented out.
    if not isinstance(config, Mapping | None):
        raise InputError(
            f"{prefix.rstrip('.') or 'settings'}: {config!r} is not a set of keys and values", source
        )
    kinds, result = _kinds(section), object.__new__(section)
    values = vars(result)
    values.update(vars(base) if base is not None else {})
    for given, value in (config or {}).items():
        key = _key(given)
        if key not in kinds:
            raise InputError(f"unknown key '{prefix}{key}'. {suggestion(str(key), kinds)}", source)
        kind, name = kinds[key], _attribute(key)
        if isinstance(kind, type):
            values[name] = _read(kind, value, values.get(name), f"{prefix}{key}.", source)
        else:
            values[name] = validated(prefix + key, kind.__metadata__[0], value, source)
    return result
