"""What a curator has decided: read from their files, merged, and applied to the rows of a release.

A decision names a gene and a term, or a source, or both. It covers the rows that match all that it names.
"""

import logging
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
import pandas as pd

from nogoa.atomic import StrPath
from nogoa.audit.origins import origins
from nogoa.errors import InputError
from nogoa.formats.curation import go_number
from nogoa.formats.taxonomy import species_of
from nogoa.formats.typed_table import read_typed_table
from nogoa.releases.gene_names import match_names
from nogoa.releases.ontology import Ontology
from nogoa.releases.release import Release
from nogoa.vocabulary import go_id

log = logging.getLogger(__name__)

# "undecided" takes an earlier decision back, and holds the note of an annotation that has no verdict yet.
VERDICTS = ("undecided", "wrong", "right", "unsure")
_TEXTS = ["gene", "symbol", "term_name", "source", "note", "taxon"]
_COLUMNS = ["decision", *_TEXTS, "term", "decided_at", "place"]
_SUBJECT = ["gene", "term", "source"]
# What a decision can name. Where two cover one row, the later in this list holds.
_SCOPES = (["source"], ["term", "source"], ["gene", "term"], _SUBJECT)
_EVERY_TERM = -1


@dataclass(frozen=True)
class Decided:
    """The decisions that bear on one release.

    `rows` has the verdict on each row of the file: "wrong", "right", "unsure" or "".
    `table` has the columns of a decisions file, and the `outcome` of each decision: "present" if the release
    has rows that it covers; "gene absent" if the release lacks its gene; else "fixed" for what was
    judged wrong, and "gone" for the rest.
    """

    rows: pd.Categorical
    table: pd.DataFrame

    @property
    def sentence(self) -> str:
        """What was decided and what upstream has fixed since, or "" if nothing was decided."""
        counts = self.table["decision"].value_counts()
        verdicts = [f"{counts[verdict]:,} {verdict}" for verdict in VERDICTS[1:] if verdict in counts]
        if not verdicts:
            return ""
        fixed = (self.table["outcome"] == "fixed").sum()
        upstream = f" Upstream has fixed {fixed:,} of the wrong ones." if "wrong" in counts else ""
        return f"Earlier decisions: {', '.join(verdicts)}.{upstream}"


def read_decisions(
    files: Iterable[StrPath] = (),
    dismissed: Iterable[StrPath] = (),
    species: Collection[str] = (),
    others: Collection[str] = (),
) -> pd.DataFrame:
    """Every line of a curator's files, oldest first. Lines with no time count as the oldest.

    `files` were saved by the review page, or typed in its form. Each line of `dismissed` is a decision that
    an annotation is right. `species` holds the names of the audited species. Lines that name another
    are left out, with a warning unless it is one of the `others`, since it may be a slip.

    >>> read_decisions(["decisions-yeast.tsv"], ["dismissed.tsv"], ["yeast"])  # doctest: +SKIP
    """
    own, known = ({"", *map(str.casefold, names)} for names in (species, others))
    lines = []
    for paths, dismissing in ((dismissed, True), (files, False)):
        for path in paths:
            read = list(_lines(path, dismissing))
            lines += [line for line in read if line["species"].casefold() in own]
            for name in sorted({line["species"] for line in read}):
                if name.casefold() not in own | known:
                    log.warning("%s: the lines for %r do not apply to the species being audited", path, name)
    table = pd.DataFrame(lines, columns=_COLUMNS).astype(dict.fromkeys(_COLUMNS, str) | {"term": int})
    return table.sort_values("decided_at", kind="stable", ignore_index=True)


def apply_decisions(decisions: pd.DataFrame, release: Release, gene_key: str = "id") -> Decided:
    """Find the rows that each decision covers. Of two on the same subject, the newer holds.

    `decisions` come from `read_decisions`. They follow their terms through merges in the ontology of
    `release`, and name genes by `gene_key` or by symbol. No decision covers a NOT row.

    >>> apply_decisions(read_decisions(["decisions-yeast.tsv"]), release).sentence  # doctest: +SKIP
    'Earlier decisions: 12 wrong, 30 right. Upstream has fixed 5 of the wrong ones.'
    """
    verdicts = np.zeros(len(release.rows), np.int8)
    table = decisions.assign(outcome="")
    if len(table):
        rows = _subjects(release, gene_key)
        table = _newest(_in_release(table, release, rows))
        present = _cover(table, rows[~release.rows["negated"].to_numpy()], verdicts)
        absent = (table["gene"] != "") & ~table["gene"].isin(rows["gene"].cat.categories)
        table["outcome"] = np.select(
            [present, absent, table["decision"] == "wrong"], ["present", "gene absent", "fixed"], "gone"
        )
        # The page's own lines name what it saw, but a typed one that matches nothing may be a slip.
        if places := table["place"][~present & (table["decided_at"] == "")].tolist():
            log.warning(
                "%d decisions match nothing in this release (%s)", len(places), "; ".join(places[:10])
            )
    terms = ["" if number == _EVERY_TERM else go_id(number) for number in table["term"]]
    table = table.assign(term=pd.array(terms, str)).drop(columns="place")
    return Decided(pd.Categorical.from_codes(verdicts, ["", *VERDICTS[1:]]), table)


def live_numbers(numbers: np.ndarray, ontology: Ontology) -> np.ndarray:
    """The GO number of the term that each was merged into or replaced by, or else its own.

    >>> live_numbers(np.array([4840, 5634]), ontology)  # doctest: +SKIP
    array([4842, 5634])
    """
    positions = ontology.resolve(numbers)
    return np.where(positions >= 0, ontology.hierarchy.terms[positions.clip(0)], numbers)


def _lines(path: StrPath, dismissing: bool) -> Iterator[dict]:
    for line, cells in read_typed_table(
        path, ("gene", "term") if dismissing else ("decision", "gene", "term")
    ):
        # The other columns of a dismissed list are the curator's own, unless the page wrote the file.
        if dismissing and not cells.keys() >= {"decision", "decided_at"}:
            if not cells["gene"]:
                raise InputError("gene is empty", path, line)
            cells |= {"decision": "right", "source": "", "taxon": "", "decided_at": ""}
        yield _decision(cells, path, line)


def _decision(cells: dict[str, str], path: StrPath, line: int) -> dict:
    # An apostrophe keeps a spreadsheet from running a cell as a formula.
    texts = {name: re.sub(r"^'(?='*[=+\-@])", "", cells.get(name, "")) for name in _TEXTS}
    verdict = cells["decision"].lower() or "undecided"
    if verdict not in VERDICTS:
        raise InputError(f"decision is {verdict[:40]!r}, not one of {', '.join(VERDICTS)}", path, line)
    if not texts["gene"] and not texts["source"]:
        raise InputError("names neither a gene nor a source", path, line)
    if not (taxon := re.fullmatch(r"(?:[A-Za-z]+:)?(\d{0,9})(?:\.0+)?", texts["taxon"])):
        raise InputError(f"taxon is {texts['taxon'][:40]!r}, not an NCBI number such as 9606", path, line)
    return texts | {
        "taxon": taxon[1],
        "decision": verdict,
        "species": cells.get("species", ""),
        "term": go_number(cells["term"], path, line) if texts["gene"] or cells["term"] else _EVERY_TERM,
        "decided_at": _utc(cells["decided_at"], path, line) if cells.get("decided_at") else "",
        "place": f"{path}, line {line}",
    }


def _utc(text: str, path: StrPath, line: int) -> str:
    """In the form that a browser writes, which sorts as text."""
    try:
        time = datetime.fromisoformat(text)
        time = time.astimezone(UTC) if time.tzinfo else time
    except (ValueError, OverflowError) as error:
        cause = f"decided_at is {text[:40]!r}, not a time such as 2026-01-27 or 2026-01-27T14:30:00Z"
        raise InputError(cause, path, line) from error
    return time.replace(tzinfo=None).isoformat(timespec="milliseconds") + "Z"


def _subjects(release: Release, gene_key: str) -> pd.DataFrame:
    keys, gene_of_row = release.genes(gene_key)
    return pd.DataFrame(
        {
            "gene": pd.Categorical.from_codes(gene_of_row, keys),
            **{name: release.rows[name].array for name in ("symbol", "synonyms")},
            "term": live_numbers(release.rows["term"].to_numpy(), release.ontology),
            "source": origins(release.rows),
        }
    )


def _in_release(table: pd.DataFrame, release: Release, rows: pd.DataFrame) -> pd.DataFrame:
    """The decisions for this release's species, with the ids that it uses for their genes and terms."""
    if species := {species_of(taxon) for taxon in np.unique(release.taxa).tolist() if taxon}:
        table = table.loc[[not taxon or species_of(int(taxon)) in species for taxon in table["taxon"]]]
    names = _named_genes([name for name in table["gene"].unique() if name], release, rows)
    table = table.rename(columns={"gene": "name"}).merge(names, how="left")
    terms = live_numbers(table["term"].to_numpy(), release.ontology)
    # A typed line gives neither a symbol nor a term's name, and ids alone are hard to read.
    symbols = rows.drop_duplicates("gene").astype({"gene": str, "symbol": str}).set_index("gene")["symbol"]
    term_names = pd.Series(release.ontology.names, release.ontology.hierarchy.terms)
    return table.assign(
        gene=table["gene"].fillna(table["name"]),
        symbol=table["gene"].map(symbols).fillna(table["symbol"]),
        term=terms,
        term_name=pd.Series(terms).map(term_names).fillna(table["term_name"]),
    ).drop(columns="name")


def _named_genes(names: list[str], release: Release, rows: pd.DataFrame) -> pd.DataFrame:
    """Each `name` with its `gene`. An id also names its gene in an audit that goes by symbol."""
    found = match_names(rows, names)
    if unknown := sorted(set(names) - set(found["name"])):
        ids, id_of_row = release.genes("id")
        keys = pd.DataFrame({"id": pd.Categorical.from_codes(id_of_row, ids), "gene": rows["gene"]})
        keys = keys.drop_duplicates().astype(str)
        by_id = match_names(keys.assign(gene=keys["id"], symbol=""), unknown).rename(columns={"gene": "id"})
        found = pd.concat([found, by_id.merge(keys)[["name", "gene"]].drop_duplicates()])
    return found


def _newest(table: pd.DataFrame) -> pd.DataFrame:
    holding = table.drop_duplicates(_SUBJECT, keep="last").reset_index(drop=True)
    # A typed line has no time, so it may be the later thought of the two.
    typed = table[table["decided_at"] == ""].merge(holding, on=_SUBJECT, suffixes=("", "_holding"))
    for line in typed[typed["decision"] != typed["decision_holding"]].itertuples():
        log.warning(
            "%s: %s is overruled by %s in %s",
            line.place,
            line.decision,
            line.decision_holding,
            line.place_holding,
        )
    return holding


def _cover(table: pd.DataFrame, rows: pd.DataFrame, verdicts: np.ndarray) -> np.ndarray:
    """Fill in the `verdicts` of the rows, and say which decisions cover any."""
    present = np.zeros(len(table), bool)
    codes = pd.Index(VERDICTS).get_indexer(table["decision"])
    is_named = table[_SUBJECT] != ["", _EVERY_TERM, ""]
    for scope in _SCOPES:
        chosen = table[scope][(is_named == np.isin(_SUBJECT, scope)).all(axis=1)]
        near = rows[scope][rows[scope[0]].isin(chosen[scope[0]])]
        pairs = near.reset_index(names="row").merge(chosen.reset_index(names="position"))
        present[pairs["position"]] = True
        pairs = pairs[codes[pairs["position"]] > 0]
        verdicts[pairs["row"]] = codes[pairs["position"]]
    return present
