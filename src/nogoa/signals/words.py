"""The words of terms' names and definitions, and of genes' descriptions."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from nogoa.signals.misfit import unit_sparse_rows
from nogoa.signals.survey import indicator

_EMPTY_WORDS = re.compile(
    r".{0,2}|\d+|the|and|from|with|that|which|for|any|via|its|are|into|process|activity|protein|containing"
    r"|family|putative|probable|involved|regulation|positive|negative|cellular"
)
_ENDING = re.compile(r"(?:ation|ator|ing|ion|al|ar|ic|er|es|e|s)$")


@dataclass(frozen=True)
class Wording:
    """Matrices with a column for each stem. The two `_weights` have rows of length 1, and favour rare stems."""

    names: csr_array
    descriptions: csr_array
    term_weights: csr_array
    description_weights: csr_array


def read_wording(names: np.ndarray, definitions: np.ndarray, descriptions: np.ndarray) -> Wording:
    stems = _stems(np.concatenate([names, definitions, descriptions]))
    count = len(names)
    named, defined, described = stems[:count], stems[count : 2 * count], stems[2 * count :]
    rarity = rarities(named + defined)
    term_weights = unit_sparse_rows(named * rarity) + 0.7 * unit_sparse_rows(defined * rarity)
    return Wording(named, described, unit_sparse_rows(term_weights), unit_sparse_rows(described * rarity))


def rarities(matrix: csr_array) -> np.ndarray:
    """The inverse document frequency of each column."""
    return np.log((matrix.shape[0] + 2) / (np.bincount(matrix.indices, minlength=matrix.shape[1]) + 1))


def _stems(texts: np.ndarray) -> csr_array:
    spaced = pc.replace_substring_regex(pc.utf8_lower(pa.array(texts, pa.large_string())), "[^a-z0-9 ]", " ")
    lists = pc.ascii_split_whitespace(spaced)
    words = pc.list_flatten(lists).dictionary_encode()
    stems, stem_of_word = np.unique(["", *map(_stem, words.dictionary.to_pylist())], return_inverse=True)
    columns = stem_of_word[1:][words.indices.to_numpy()]
    rows = pc.list_parent_indices(lists).to_numpy()
    return indicator(rows[columns > 0], columns[columns > 0], (len(texts), len(stems)))


def _stem(word: str) -> str:
    if _EMPTY_WORDS.fullmatch(word):
        return ""
    return (_ENDING.sub("", word) if len(word) > 5 else word.rstrip("s"))[:9]
