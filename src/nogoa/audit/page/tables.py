"""The whole file as the page's tables, which point at each other by position.

An *annotation* here is any distinct gene and term, so that a gene's NOT rows, dismissed annotations and
obsolete terms can be looked up too. A row's `pair` numbers its source and term together.
"""

import numpy as np
import pandas as pd

from nogoa.audit.decisions import live_numbers
from nogoa.audit.result import Audit
from nogoa.releases.matrices import find_sorted
from nogoa.releases.ontology import Ontology
from nogoa.vocabulary import BRANCHES

_ROW_COLUMNS = ["line", "code", "qualifier", "reference", "with_from", "assigned_by", "date", "extension"]


def page_tables(audit: Audit) -> dict[str, pd.DataFrame]:
    """The tables of `audit` that scripts/data.js reads, by name.

    Example: `page_tables(audit)["genes"]`
    """
    rows, ontology = audit.file.rows, audit.inventory.ontology
    _, gene_of_row = audit.release.genes(audit.gene_key)
    written_of_row, written = pd.factorize(rows["term"].to_numpy())
    numbers = live_numbers(written, ontology)
    terms, edges, merged = _ontology_tables(numbers, ontology)
    shape = (len(audit.inventory.genes), len(terms), 2)
    cells = (
        gene_of_row,
        np.searchsorted(terms["number"], numbers)[written_of_row],
        rows["negated"].to_numpy(int),
    )
    distinct, annotation_of_row = np.unique(np.ravel_multi_index(cells, shape), return_inverse=True)
    annotations = pd.DataFrame(
        dict(zip(("gene", "term", "negated"), np.unravel_index(distinct, shape), strict=True))
    )
    violations = _violations(audit, annotation_of_row)
    return {
        "genes": audit.inventory.genes[["gene", "symbol", "description", "synonyms"]].rename(
            columns={"gene": "id"}
        ),
        "terms": terms,
        "edges": edges,
        "merged": merged,
        "annotations": _with_standing(annotations, audit, annotation_of_row, violations),
        "rows": rows[_ROW_COLUMNS].assign(
            annotation=annotation_of_row,
            source=audit.origins,
            pair=pd.factorize(audit.origins.codes.astype(np.int64) * len(terms) + cells[1])[0],
            removed=np.isin(np.arange(len(rows)), audit.removed_rows.index),
        ),
        "violations": violations,
    }


def _ontology_tables(used: np.ndarray, ontology: Ontology) -> tuple[pd.DataFrame, ...]:
    """The `used` GO numbers and all above them, the edges between those, and the ids merged into them."""
    hierarchy = ontology.hierarchy
    live = find_sorted(hierarchy.terms, used)
    kept = np.unique(hierarchy.ancestors[live[live >= 0]].indices)
    known = pd.DataFrame(
        {
            "name": ontology.names[kept],
            "definition": np.where(np.isin(kept, live), ontology.definitions[kept], ""),
            "branch": np.array(BRANCHES)[ontology.branches[kept]],
        },
        hierarchy.terms[kept],
    )
    numbers = np.union1d(known.index, used)
    terms = known.reindex(numbers).fillna({"name": pd.Series(ontology.obsolete.names, dtype=str)}).fillna("")
    places = np.searchsorted(numbers, known.index)
    children, parents = hierarchy.select(kept).parents.nonzero()
    merged = pd.DataFrame({"number": ontology.retired, "into": live_numbers(ontology.retired, ontology)})
    return (
        terms.assign(number=numbers, used=np.isin(numbers, used)),
        pd.DataFrame({"child": places[children], "parent": places[parents]}),
        merged[merged["into"].isin(used)],
    )


def _violations(audit: Audit, annotation_of_row: np.ndarray) -> pd.DataFrame:
    """A broken line has no row and no annotation."""
    found = audit.checked.violations
    texts = {
        name: found[name].astype(str).astype("category")
        for name in ("check", "severity", "message", "finding")
    }
    return found[["row", "line"]].assign(annotation=np.append(annotation_of_row, -1)[found["row"]], **texts)


def _with_standing(
    annotations: pd.DataFrame, audit: Audit, annotation_of_row: np.ndarray, violations: pd.DataFrame
) -> pd.DataFrame:
    """Adds what the review list says of each, and its first `error`. One that is not listed has rank 0."""
    listed = audit.inventory.rows
    positions = np.empty(len(audit.inventory.annotations), int)
    positions[listed["annotation"]] = annotation_of_row[listed["row"]]
    review = audit.review.set_axis(positions[audit.review.index])
    errors = violations[(violations["severity"] == "error") & (violations["annotation"] >= 0)]
    errors = errors.drop_duplicates("annotation").set_index("annotation")["finding"]
    findings = review[review["suspect"] | review.index.isin(errors.index)]
    return annotations.assign(
        rank=review["rank"].reindex(annotations.index, fill_value=0),
        suspect=review["suspect"].reindex(annotations.index, fill_value=False),
        error=errors.cat.remove_unused_categories(),
        new=review["new"].astype("category"),
        queue=review["queue"].astype("category"),
        **{
            name: findings[name].astype(str).astype("category")
            for name in ("cause", "reason", "closest_genes")
        },
    )
