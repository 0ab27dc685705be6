"""Reads the parts of an OBO file that nogoa needs, so that bad syntax elsewhere does no harm."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.blocks import text_blocks

REGULATES = ("regulates", "positively_regulates", "negatively_regulates")
_NEEDED_LINE = (
    r"^[ \t]*(\[\w+\]|(id|name|namespace|def|subset|alt_id|is_a|relationship|is_obsolete|replaced_by|consider"
    r"|default-namespace|data-version|date):)"
)
_TRAILER = r"(\s+\{\w+=[^{}]*\})?(\s+!.*)?$"
_ESCAPES = {"n": " ", "t": " ", "W": " "}


@dataclass(frozen=True)
class Links:
    """Each of `terms` points to one of `targets`, on one of `lines`. Terms and targets are GO numbers."""

    terms: np.ndarray
    targets: np.ndarray
    lines: np.ndarray


@dataclass(frozen=True)
class Obo:
    """The GO terms of a file, in its order. `parents` are those by `is_a` and `part_of`."""

    version: str
    numbers: np.ndarray
    names: np.ndarray
    definitions: np.ndarray
    namespaces: np.ndarray
    obsolete: np.ndarray
    subsets: dict[str, np.ndarray]
    parents: Links
    is_a: Links
    regulates: Links
    alt_ids: Links
    replaced_by: Links
    consider: Links


def read_obo(path: StrPath) -> Obo:
    """The GO terms of the plain or compressed OBO file at `path`. Terms of other ontologies are left out.

    Example: `read_obo("go-basic.obo").version`
    """
    stanzas = _Stanzas(path)
    if not len(stanzas.numbers):
        raise InputError("has no GO terms. Give an ontology in OBO format, such as go-basic.obo", path)
    subset_terms, subsets = stanzas.values("subset")
    subsets = _first_word(subsets)
    namespaces = stanzas.texts("namespace", stanzas.header("default-namespace"))
    return Obo(
        version=_version(stanzas.header("data-version"), stanzas.header("date")),
        numbers=stanzas.numbers,
        names=_unescaped(_without_trailer(stanzas.texts("name"))),
        definitions=_unescaped(_quoted(stanzas.texts("def"))),
        namespaces=_first_word(namespaces).to_numpy(zero_copy_only=False),
        obsolete=_mask(pc.starts_with(stanzas.texts("is_obsolete"), "true", ignore_case=True)),
        subsets={
            name: stanzas.numbers[subset_terms[_mask(pc.equal(subsets, name))]]
            for name in sorted(subsets.unique().to_pylist())
        },
        parents=stanzas.links("is_a", "part_of"),
        is_a=stanzas.links("is_a"),
        regulates=stanzas.links(*REGULATES),
        alt_ids=stanzas.links("alt_id"),
        replaced_by=stanzas.links("replaced_by"),
        consider=stanzas.links("consider", strict=False),
    )


class _Stanzas:
    """The needed lines, as arrays. A relationship's kind counts as its tag."""

    def __init__(self, path: StrPath):
        self._path = path
        table = pa.Table.from_batches(_needed_lines(path), pa.schema({"line": pa.int64(), "text": pa.utf8()}))
        self._lines, texts = table["line"].to_numpy(), table["text"].combine_chunks()
        opens = _mask(pc.starts_with(texts, "["))
        self._stanza = np.cumsum(opens)
        is_term = np.append(False, _mask(pc.starts_with(texts.filter(opens), "[Term]")))

        related = _mask(pc.starts_with(texts, "relationship:"))
        relations = pc.replace_substring_regex(
            texts.filter(related), r"^relationship:\s*(\S+)", r"\1:", max_replacements=1
        )
        texts = pc.replace_with_mask(texts, pa.array(related), relations)
        halves = pc.split_pattern(texts, ":", max_splits=1)
        offsets = halves.offsets.to_numpy()
        self._tags = halves.values.take(offsets[:-1]).dictionary_encode()
        self._values = halves.values.take(offsets[1:] - 1)

        rows, numbers = self._go_numbers(
            np.flatnonzero(self._tagged("id") & is_term[self._stanza]), strict=True
        )
        self.numbers = numbers
        term_of_stanza = np.full(len(is_term), -1)
        term_of_stanza[self._stanza[rows]] = np.arange(len(rows))
        self._term = term_of_stanza[self._stanza]

    def header(self, tag: str) -> str:
        rows = np.flatnonzero(self._tagged(tag) & (self._stanza == 0))
        return self._values[rows[0]].as_py().strip() if len(rows) else ""

    def values(self, tag: str) -> tuple[np.ndarray, pa.Array]:
        """Each line of a term with this tag: the term's position, and the value."""
        rows = np.flatnonzero(self._tagged(tag) & (self._term >= 0))
        return self._term[rows], pc.ascii_trim_whitespace(self._values.take(rows))

    def texts(self, tag: str, default: str = "") -> pa.Array:
        """One value for each term."""
        terms, values = self.values(tag)
        chosen = np.full(len(self.numbers), len(values))
        chosen[terms] = np.arange(len(values))
        return pa.concat_arrays([values, pa.array([default])]).take(chosen)

    def links(self, *tags: str, strict: bool = True) -> Links:
        rows = np.flatnonzero(self._tagged(*tags) & (self._term >= 0))
        # Such an edge holds only in some taxa or tissues.
        rows = rows[~_mask(pc.match_substring(self._values.take(rows), "gci_relation"))]
        rows, targets = self._go_numbers(rows, strict)
        return Links(self.numbers[self._term[rows]], targets, self._lines[rows])

    def _tagged(self, *tags: str) -> np.ndarray:
        return _mask(pc.is_in(self._tags.dictionary, pa.array(tags)))[self._tags.indices.to_numpy()]

    def _go_numbers(self, rows: np.ndarray, strict: bool) -> tuple[np.ndarray, np.ndarray]:
        """The rows whose value is a GO id, and its number."""
        values = pc.ascii_trim_whitespace(self._values.take(rows))
        is_go = _mask(pc.match_substring_regex(values, r"^GO:[0-9]{7}($|[\s!{])"))
        for index in np.flatnonzero(~is_go & strict):
            if not re.match(r"(?!GO:)\w+:\S", value := values[index].as_py()):
                cause = f"{value[:40]!r} is not a GO id such as GO:0005634"
                raise InputError(cause, self._path, int(self._lines[rows[index]]))
        return rows[is_go], pc.utf8_slice_codeunits(values.filter(is_go), 3, 10).cast(pa.int32()).to_numpy()


def _needed_lines(path: StrPath) -> Iterator[pa.RecordBatch]:
    for first_line, text in text_blocks(path):
        lines = pc.split_pattern(pa.array([text]), "\n").values
        needed = _mask(pc.match_substring_regex(lines, _NEEDED_LINE))
        texts = pc.ascii_ltrim_whitespace(lines.filter(needed))
        yield pa.record_batch({"line": first_line + np.flatnonzero(needed), "text": texts})


def _mask(flags: pa.Array) -> np.ndarray:
    return flags.to_numpy(zero_copy_only=False)


def _first_word(values: pa.Array) -> pa.Array:
    distinct = values.dictionary_encode()
    return pc.replace_substring_regex(distinct.dictionary, r"[\s!{].*", "").take(distinct.indices)


def _without_trailer(names: pa.Array) -> pa.Array:
    """Modifiers and a comment may follow a value."""
    marked = pc.match_substring_regex(names, r"[!{]")
    return pc.replace_with_mask(names, marked, pc.replace_substring_regex(names.filter(marked), _TRAILER, ""))


def _quoted(values: pa.Array) -> pa.Array:
    """The text of `"text" [references]`."""
    return pc.ascii_ltrim(
        pc.list_element(pc.split_pattern(values, '" [', max_splits=1, reverse=True), 0), '"'
    )


def _unescaped(values: pa.Array) -> np.ndarray:
    texts = pc.replace_substring(values, "\t", " ").to_numpy(zero_copy_only=False)
    for index in np.flatnonzero(_mask(pc.match_substring_regex(values, r"\\"))):
        texts[index] = re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), texts[index])
    return texts


def _version(data_version: str, written: str) -> str:
    """The release's date, if the header has one. Old files have only the day they were written, day first."""
    if found := re.search(r"\d{4}-\d\d-\d\d", data_version):
        return found[0]
    found = re.match(r"(\d\d):(\d\d):(\d{4})", written)
    return "-".join(reversed(found.groups())) if found else data_version
