"""Brings the cells of other tools' tables to the spellings of a GAF."""

import re
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from nogoa.formats.cells import recode
from nogoa.formats.eco import evidence_code
from nogoa.formats.layout import NOTHING
from nogoa.formats.rows import constant, joined
from nogoa.formats.taxa import taxon_numbers
from nogoa.vocabulary import NAMESPACES

ASPECTS = {
    spelling: namespace.partition("_")[2][0].upper()
    for branch, namespace in NAMESPACES.items()
    for spelling in (branch.lower(), namespace, namespace.partition("_")[2], branch[1].lower())
}
# Every annotation of these tools is an unreviewed prediction.
_PREDICTORS = ("eggNOG-mapper", "InterProScan", "Blast2GO", "PANNZER")
_NOTHING = re.compile(NOTHING)
_DASH = re.compile("^-$")
_SPELLINGS = {
    "qualifier": lambda text: re.sub(r"(?i)^NOT[\s_]+", "NOT|", text),
    "negation": lambda text: "" if text.lower() in ("", "false", "f", "no", "0", "0.0") else "NOT",
    "code": lambda text: evidence_code(text.upper()),
    "reference": lambda text: re.sub(r"(?<![^|])(\d+)(\.0)?(?![^|])", r"PMID:\1", text),
    "aspect": lambda text: ASPECTS.get(text.lower().replace(" ", "_"), ""),
    "date": lambda text: re.sub(r"^(\d{4})-(\d\d)-(\d\d).*", r"\1\2\3", text),
}


def as_gaf(rows: pd.DataFrame, tool: str, database: str = "") -> pd.DataFrame:
    """The `rows` of a table that this `tool` wrote, with what the tool implies, and the genes' `database`."""
    for name in rows.columns.difference(["line", "term", "id"]):
        # NA and NAN are also symbols.
        nothing = _DASH if name == "symbol" else _NOTHING
        rows[name] = recode(rows[name], partial(nothing.sub, ""))
        if name in _SPELLINGS:
            rows[name] = recode(rows[name], _SPELLINGS[name])
    if "negation" in rows:
        qualifiers = rows["qualifier"] if "qualifier" in rows else pd.Series(constant("", len(rows)))
        relations = recode(qualifiers, lambda text: re.sub(r"(?i)^NOT(\||$)|\|NOT$", "", text))
        rows["qualifier"] = joined(rows["negation"], relations, "|")
    if "taxon" in rows:
        rows["taxon"] = _taxa(rows["taxon"])
    if database:
        rows["db"] = constant(database, len(rows))
    if tool in _PREDICTORS:
        rows["code"], rows["assigned_by"] = constant("IEA", len(rows)), constant(tool, len(rows))
    _add_own_columns(rows, tool)
    return rows


def _add_own_columns(rows: pd.DataFrame, tool: str) -> None:
    if tool == "InterProScan":
        signatures = joined(rows["analysis"], rows["signature"], ":")
        rows["with_from"] = recode(joined(signatures, rows["with_from"], "\n"), _interpro_source)
    elif tool == "eggNOG-mapper" and "with_from" in rows:
        rows["with_from"] = recode(rows["with_from"], _narrowest_group)
    elif tool == "UniProt" and "synonyms" in rows:
        rows["synonyms"] = recode(rows["synonyms"], lambda text: "|".join(text.replace(";", " ").split()))
        if "symbol" not in rows:
            rows["symbol"] = recode(rows["synonyms"], lambda text: text.partition("|")[0])
    elif tool == "Blast2GO" and "description" in rows:
        described = rows["description"].where(rows["description"] != "")
        first = described.groupby(rows["id"], observed=True).transform("first")
        rows["description"] = first.fillna(rows["description"])


def _interpro_source(text: str) -> str:
    """PANTHER's families bring terms of their own. Any other signature has those of its InterPro entry."""
    signature, _, entry = text.partition("\n")
    return f"InterPro:{entry}" if entry and not signature.startswith("PANTHER") else signature


def _narrowest_group(groups: str) -> str:
    names = re.findall(r"(\w+)@", groups)
    return f"eggNOG:{names[-1]}" if names else ""


def _taxa(column: pd.Series) -> pd.Series:
    written = column.cat.categories.tolist()
    numbers = dict(zip(written, np.asarray(taxon_numbers(pa.array(written, pa.utf8()))), strict=True))
    return recode(
        column,
        lambda text: text if text.startswith("taxon:") else f"taxon:{numbers[text]}" * bool(numbers[text]),
    )
