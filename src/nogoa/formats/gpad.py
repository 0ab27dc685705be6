"""GPAD 1.1 to 2.0, and the GPI file that describes its genes."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.cells import matches, recode, trimmed
from nogoa.formats.eco import evidence_code
from nogoa.formats.layout import Layout, Sample
from nogoa.formats.rows import Reading, joined, open_sampled
from nogoa.formats.taxa import taxon_numbers

GENE_COLUMNS = ("symbol", "description", "synonyms", "gene_type", "taxon")
_SHARED_COLUMNS = {"reference": 4, "code": 5, "with_from": 6, "date": 8, "assigned_by": 9}
_RELATIONS = {
    "RO:0002327": "enables",
    "RO:0002326": "contributes_to",
    "RO:0002331": "involved_in",
    "RO:0002263": "acts_upstream_of",
    "RO:0004034": "acts_upstream_of_positive_effect",
    "RO:0004035": "acts_upstream_of_negative_effect",
    "RO:0002264": "acts_upstream_of_or_within",
    "RO:0004032": "acts_upstream_of_or_within_positive_effect",
    "RO:0004033": "acts_upstream_of_or_within_negative_effect",
    "RO:0001025": "located_in",
    "RO:0002432": "is_active_in",
    "RO:0002325": "colocalizes_with",
    "BFO:0000050": "part_of",
}
_GENE_TYPES = {
    "PR:000000001": "protein",
    "SO:0000704": "gene",
    "SO:0001217": "protein_coding_gene",
    "SO:0000655": "ncRNA",
    "GO:0032991": "protein_complex",
}


def gpad_layout(sample: Sample) -> Layout | None:
    """The layout of a GPAD file, if the `sample` is of one."""
    stated = re.search(r"(?im)^\W*gpad?-version", sample.header)
    if not stated and not (
        sample.mostly(3, "^GO:") and sample.mostly(5, "^ECO:") and sample.mostly(8, r"^\d")
    ):
        return None
    if sample.mostly(0, ":") and all(cell.upper() == "NOT" for cell in sample.column(1)):
        columns = {"id": 0, "negation": 1, "qualifier": 2}
    else:
        columns = {"db": 0, "id": 1, "qualifier": 2}
    columns |= _SHARED_COLUMNS | {"extension": 10, "properties": 11}
    return Layout("GPAD", sample.delimiter, columns, terms=(3,), strict=True, width=10, finish=_as_gaf)


def read_gpi(path: StrPath, taxa: Collection[int] = ()) -> tuple[pd.DataFrame, bool]:
    """The `GENE_COLUMNS` of a GPI file by `db:id`, and whether it has genes outside the chosen `taxa`.

    Example: `genes, _ = read_gpi("pombase.gpi.gz")`
    """
    sample, blocks = open_sampled(path, limited=not taxa)
    at = next((at for at in (6, 5) if sample.mostly(at, r"^(NCBIT|t)axon:")), None)
    if at is None:
        raise InputError("is not a GPI file: it has no taxon in column 6 or 7", path)
    namespace = re.search(r"(?im)^!\s*namespace:\s*(\w+)", sample.header)
    tables, has_others = [], False
    reading = Reading(Layout("GPI", sample.delimiter, {}, (), strict=True, width=at + 1), path)
    for cells in reading.rows_of(blocks):
        if taxa:
            wanted = np.isin(taxon_numbers(cells.column(at)), list(taxa))
            cells, has_others = cells.select(wanted), has_others or not wanted.all()
        genes = trimmed(cells.column(at - 5))
        if at == 6 or namespace:
            db = namespace[1] if namespace and at == 5 else trimmed(cells.column(0))
            genes = pc.binary_join_element_wise(db, genes, ":")
        described = {name: trimmed(cells.column(place)) for place, name in enumerate(GENE_COLUMNS, at - 4)}
        tables.append(pa.table({"gene": genes} | described))
    table = pa.concat_tables(tables).to_pandas().drop_duplicates("gene").set_index("gene")
    table["taxon"] = table["taxon"].str.replace("NCBITaxon:", "taxon:")
    return table.replace({"gene_type": _GENE_TYPES}), has_others


def is_listed(db: pa.Array | None, ids: pa.Array, genes: pa.Array) -> np.ndarray:
    """Which rows, by their `db` and `ids` cells, are of the `genes` of a GPI file, or of their isoforms."""
    names = trimmed(ids) if db is None else pc.binary_join_element_wise(trimmed(db), trimmed(ids), ":")
    listed = pc.is_in(names, genes).to_numpy(zero_copy_only=False)
    if matches(names, "^UniProtKB:.*-").any():
        listed |= pc.is_in(_canonical(names), genes).to_numpy(zero_copy_only=False)
    return listed


def describe_genes(rows: pd.DataFrame, genes: pd.DataFrame) -> tuple[pd.DataFrame, int]:
    """The `rows` with what the `genes` of a GPI file say, and the number of genes that it lacks."""
    names = joined(rows["db"], rows["id"], ":").cat
    places = genes.index.get_indexer(names.categories)
    parents = genes.index.get_indexer(_canonical(pa.array(names.categories, pa.utf8())).to_pandas())
    places = np.where(places >= 0, places, parents)
    taxa = genes["taxon"].unique()
    unlisted = dict.fromkeys(GENE_COLUMNS, "") | {"taxon": taxa[0] if len(taxa) == 1 else ""}
    described = pd.concat([genes, pd.DataFrame([unlisted])]).iloc[places].astype("category")
    filled = {name: column.array.take(names.codes) for name, column in described.items()}
    return rows.assign(**filled), int((places < 0).sum())


def _canonical(names: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(names, r"^(UniProtKB:\w+)-\w+$", r"\1")


def _as_gaf(rows: pd.DataFrame) -> pd.DataFrame:
    rows["qualifier"] = recode(rows["qualifier"], lambda text: _RELATIONS.get(text, text))
    if "negation" in rows:
        rows["qualifier"] = joined(rows["negation"], rows["qualifier"], "|")
        rows["db"] = recode(rows["id"], lambda text: text.partition(":")[0] if ":" in text else "")
        rows["id"] = recode(rows["id"], lambda text: text.split(":", 1)[-1])
    rows["code"] = recode(rows["code"], evidence_code)
    if rows["code"].cat.categories.str.startswith("ECO:").any():
        # GOA states the evidence code among a row's properties.
        stated = recode(rows["properties"], lambda text: "".join(re.findall(r"go_evidence=(\w+)", text)[:1]))
        both = joined(rows["code"], stated, "|")
        rows["code"] = recode(both, lambda text: text.split("|")[-1 if text.startswith("ECO:") else 0])
    rows["date"] = recode(rows["date"], lambda text: text[:10].replace("-", ""))
    return rows
