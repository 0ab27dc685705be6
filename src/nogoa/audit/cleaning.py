"""Which rows the cleaned file leaves out, and why."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from nogoa.audit.texts import joined, term_ids
from nogoa.errors import InputError
from nogoa.releases.inventory import Inventory
from nogoa.releases.ontology import Ontology
from nogoa.releases.release import Release
from nogoa.report.results import counted, listed
from nogoa.settings import AuditSettings, Settings
from nogoa.vocabulary import BRANCHES, EXPERIMENTAL_CODES


@dataclass(frozen=True)
class Cut:
    """The positions of the file's rows that a user's bounds take, and those bounds in words."""

    rows: np.ndarray
    bounds: str


def apply_cut(
    scores: pd.DataFrame, eligible: pd.Series, inventory: Inventory, settings: AuditSettings
) -> Cut:
    """`scores` has each annotation's `nogoa` and `probability`. Only the `eligible` can be taken."""
    bounds = {}
    if (below := settings.remove_below_nogoa) is not None:
        bounds[f"a NoGOA score below {below:g}"] = scores["nogoa"] < below
    if (above := settings.remove_above_probability) is not None:
        if len(scores) and scores["probability"].isna().all():
            raise InputError(
                "remove_above_probability is set, but there is too little history for probabilities"
            )
        bounds[f"a probability above {above:g}"] = scores["probability"] > above
    taken, rows = np.all([eligible, *bounds.values()], axis=0) & bool(bounds), inventory.rows
    if not settings.remove_experimental:
        taken[rows["annotation"][rows["code"].isin(EXPERIMENTAL_CODES)]] = False
    return Cut(rows["row"].to_numpy()[taken[rows["annotation"]]], " and ".join(bounds))


def choose_removals(
    release: Release, violations: pd.DataFrame, verdicts: pd.Categorical, cut: Cut, settings: Settings
) -> tuple[pd.Series, str]:
    """Why each removed row goes, by its position in the file's rows; and the whole rule as a sentence.

    `violations` are those that stand, and `verdicts` a curator's word on each row.
    """
    errors = violations[(violations["severity"] == "error") & (violations["row"] >= 0)]
    errors = errors[_removable(release, settings)[errors["row"]]]
    spared = release.rows["code"].isin(EXPERIMENTAL_CODES).to_numpy()[errors["row"]]
    spared = spared & (not settings.audit.remove_experimental)
    causes = {
        "with a definite error": errors.assign(why=_stated(errors))[~spared],
        "that you judged wrong": _because(np.flatnonzero(verdicts == "wrong"), "You judged it wrong."),
        f"with {cut.bounds}": _because(cut.rows, f"It has {cut.bounds}."),
    }
    direct = np.concatenate([chosen["row"] for chosen in causes.values()])
    implied = np.setdiff1d(np.flatnonzero(release.with_implied(direct)), direct)
    causes["that only those implied"] = _because(implied, "Only removed rows implied it.")
    stated = pd.concat(chosen[["row", "why"]] for chosen in causes.values())
    rows, position = np.unique(stated["row"].to_numpy(int), return_inverse=True)

    # A row with several causes counts under the first, so that the parts add up.
    first = pd.concat({cause: chosen["row"] for cause, chosen in causes.items()}).drop_duplicates()
    sizes = first.groupby(level=0, sort=False).size()
    parts = [f"{counted(size, 'row')} {cause}" for cause, size in sizes.items()]
    if broken := (violations["row"] < 0).sum():
        parts.append(counted(broken, "broken line"))
    sentence = f"The cleaned file leaves out {listed(parts)}." if parts else "Nothing is removed."
    if staying := len(np.setdiff1d(errors["row"][spared], rows)):
        sentence += (
            f" The file keeps {counted(staying, 'experimental row')} with an error, for a curator to settle."
        )
    return pd.Series(joined(position, stated["why"], len(rows), " "), rows), sentence


def describe_removals(
    release: Release, gene_key: str, why: pd.Series, violations: pd.DataFrame
) -> pd.DataFrame:
    """The lines of removed.tsv, by position in the file's rows, or -1 for a line that could not be read."""
    rows = release.rows.iloc[why.index]
    genes, gene_of_row = release.genes(gene_key)
    columns = {
        "line": rows["line"].array,
        "gene": pd.array(genes[gene_of_row[why.index]], str),
        "symbol": rows["symbol"].array,
        "term": term_ids(rows["term"].to_numpy()),
        "evidence": rows["code"].array,
        "why": why.array,
    }
    broken = violations[violations["row"] < 0].set_index("row")
    broken = broken.assign(symbol="", evidence="", why=_stated(broken))[list(columns)]
    return pd.concat([pd.DataFrame(columns, why.index), broken]).sort_values("line", kind="stable")


def _stated(violations: pd.DataFrame) -> pd.Series:
    return violations["check"] + ": " + violations["message"]


def _because(rows: np.ndarray, why: str) -> pd.DataFrame:
    return pd.DataFrame({"row": rows, "why": why})


def in_branches(ontology: Ontology, settings: Settings) -> np.ndarray:
    """A mask of the terms in the branches that are audited."""
    return np.isin(BRANCHES, settings.branches)[ontology.branches]


def _removable(release: Release, settings: Settings) -> np.ndarray:
    """NOT rows always stay, and so do those of the codes and branches that the settings leave out."""
    unusable = release.unusable_rows(settings.exclude_evidence)
    other_branch = ~in_branches(release.ontology, settings)[release.terms.clip(0)]
    return ~(unusable["negated"] | unusable["excluded_evidence"] | (other_branch & (release.terms >= 0)))
