"""Missing annotations: what to add to each newest release, and how such lists fared before."""

from pathlib import Path

import pandas as pd

from nogoa.formats.tsv import read_tsv
from nogoa.missing.variants import ADDITIONS_RANKER, BASELINE, BLEND, METHODS, run_name
from nogoa.report.display import display
from nogoa.report.results import Picture, Results, Section, Topic, counted, picture

_SUGGESTED_ROWS, _REVIEW_ROWS = 300, 100
_COLUMNS = ["rank", "symbol", "term", "term_name", "branch", "score"]


def section(results: Results) -> Section:
    findings, topics = [], []
    newest = results.table("missing_newest")
    for release, path in zip(newest.itertuples(), results.files("suggestions.tsv"), strict=True):
        findings.append(
            f"For the {release.species} release of {release.date}, {release.suggested_by} suggests "
            f"{counted(release.suggested, 'annotation')} that no curator has made."
        )
        text = (
            f"The scores of {release.suggested_by} were fitted to {release.fitted_to}. They order the list, and are "
            "not probabilities. A suggestion marked electronic is already in the file, with IEA evidence only."
        )
        topics.append(_newest(release.species, text, path))
    if len(compared := results.table("missing")):
        findings += _track_record(compared)
        topics += [_comparison(results), _fit(results), _lists(results)]
    return Section("Missing annotations", findings, topics)


def _newest(species: str, text: str, path: Path) -> Topic:
    suggested = read_tsv(path).query("most_specific == True").head(_SUGGESTED_ROWS)
    review = read_tsv(path.with_name("to_review.tsv")).query("most_specific == True").head(_REVIEW_ROWS)
    tables = [
        display(
            suggested[[*_COLUMNS, "electronic", "gene"]],
            "The best suggestions",
            "Only the most specific term of each chain. suggestions.tsv lists its ancestors too.",
        ),
        display(
            review[[*_COLUMNS, "gene"]],
            "Annotations to review (AR)",
            "Curated annotations that the rest of the matrix does not bear out. Rare terms score low by nature, "
            "so this is a list of the unusual more than of the wrong. to_review.tsv lists all.",
        ),
    ]
    gene = picture(path.with_name("gene.svg"), "One gene's suggestions", "Each term hangs below its parents.")
    return Topic(f"To add in {species}", [text], [gene], tables)


def _track_record(table: pd.DataFrame) -> list[str]:
    shares = table.groupby(["method", "weighting"], sort=False)["ucur"].mean().dropna()
    papers = shares[shares.index.get_level_values("method").isin(METHODS)]
    if papers.empty or (ADDITIONS_RANKER, "none") not in shares:
        return []
    return [
        f"Of the top {table['listed'].max():,} suggestions for a historical release, curators had made on average "
        f"{shares[ADDITIONS_RANKER, 'none']:.1%} of {ADDITIONS_RANKER}'s by the recent one, "
        f"{papers.max():.1%} of those of {run_name(*papers.idxmax())}, the best of the published variants, "
        f"and {shares[BASELINE, 'none']:.1%} "
        f"of a list of the commonest terms. {BLEND} reached {shares[BLEND, 'none']:.1%}, with general terms. "
        "The others are unconfirmed, which does not make them wrong."
    ]


def _comparison(results: Results) -> Topic:
    text = (
        "Each predictor sees a period's historical release without its IEA and ND rows. The recent release then "
        "confirms some of its suggestions. Over a few months these are few, and come in bunches: mind the intervals."
    )
    pictures = results.pictures("missing_confirmed") + _examples(results)
    return Topic(
        "How suggestions fared", [text], pictures, [results.shown("missing"), results.shown("missing_lists")]
    )


def _examples(results: Results) -> list[Picture]:
    periods = results.table("missing")[["species", "period"]].drop_duplicates().itertuples(index=False)
    return [
        picture(
            path.with_name("gene.svg"),
            f"One gene of {species} {period} (Figure 5 of Pinoli et al.)",
            "A suggestion is confirmed when the recent release has it with curated evidence.",
        )
        for (species, period), path in zip(periods, results.files("lists.tsv"), strict=True)
    ]


def _fit(results: Results) -> Topic:
    text = (
        "The area says how closely a model gives its own input back, so it rises with k whether or not the "
        "suggestions improve. Held-out cells tell the values of k apart."
    )
    tables = [results.shown("missing_classes"), results.shown("missing_rank")]
    return Topic("How the models fit", [text], results.pictures("missing_roc"), tables)


def _lists(results: Results) -> Topic:
    text = (
        "Two runs are compared on the cells that either suggests. Lists with few cells in common therefore "
        "correlate negatively: each ranks the other's cells last."
    )
    return Topic(
        "How alike the lists are",
        [text],
        results.pictures("list_correlation"),
        [results.shown("list_correlation")],
    )
