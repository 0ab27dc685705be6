"""Finds the genes that a user names."""

from collections.abc import Iterator, Sequence

import pandas as pd


def match_names(genes: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Each `name` with each `gene` that it means: by key, with or without its database, or by `symbol`.

    Failing those, it may be one of a single gene's `synonyms`, if `genes` has that column.
    Letter case counts only where a name has an exact match, since some species tell genes apart by it.

    Example: `match_names(inventory.genes, ["YAL024C", "cdc28"])`
    """
    wanted = pd.DataFrame({"name": pd.Series(list(names), dtype=str)})
    found = []
    for known, is_synonym in _spellings(genes):
        for spell in (lambda texts: texts, lambda texts: texts.str.lower()):
            matched = wanted.assign(spelling=spell(wanted["name"])).merge(
                known.assign(spelling=spell(known["spelling"]))
            )
            wanted = wanted[~wanted["name"].isin(matched["name"])]
            if is_synonym:
                matched = matched[matched.groupby("name")["symbol"].transform("nunique") == 1]
            found.append(matched[["name", "gene"]])
        if wanted.empty:
            break
    return pd.concat(found).drop_duplicates()


def _spellings(genes: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, bool]]:
    named = genes[["gene", "symbol"]].drop_duplicates().astype(str)
    spellings = (named["gene"], named["gene"].str.replace(r"^[^:]*:", "", regex=True), named["symbol"])
    yield pd.concat(named.assign(spelling=spelling) for spelling in spellings), False
    if "synonyms" in genes:
        named = genes[["gene", "symbol", "synonyms"]].drop_duplicates().astype(str)
        listed = named.assign(spelling=named["synonyms"].str.split("|")).explode("spelling")
        yield listed.assign(spelling=listed["spelling"].astype(str).str.strip()), True
