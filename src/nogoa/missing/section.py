"""Missing annotations: what to add to each newest release, and how such lists fared before."""

from pathlib import Path

import pandas as pd

from nogoa.formats.tsv import read_tsv
from nogoa.missing.outputs import LIST_COLUMNS
from nogoa.missing.variants import ADDITIONS_RANKER, METHODS, run_name
from nogoa.report.display import Display, display
from nogoa.report.results import Finding, Picture, Results, Section, Topic, counted, picture

_SUGGESTED_ROWS, _OTHER_ROWS = 300, 100
_SUGGESTED = ["rank", "symbol", "term", "term_name", "branch", "bits", "reason", "supporting_genes", "gene"]
_REVIEWED = ["rank", "symbol", "term", "term_name", "branch", "score", "gene"]
_BY_SPECIES = {
    "species": "The species, as the release sheet names it.",
    "periods": "How many of its periods were tested. Bits are means over them.",
    "learned_bits": "The bits of Learned, which is nogoa's own predictor.",
    "best_variant": "The published method and weighting with the most bits in this species.",
    "variant_bits": "The bits of that variant.",
    "learned_news_bits": "Learned's bits among suggestions that the release did not have even as IEA.",
    "variant_news_bits": "The most such bits of any published variant.",
}
_QUESTION = (
    "Which annotations does each gene probably lack? nogoa's own predictor is held against those of "
    "Pinoli et al. (2015)."
)
_METHODS = (
    "The published predictors are those of Pinoli et al. (2015). They see only which genes have which curated "
    "terms. A name such as SIM-ATN is a method and its weighting, and 'none' is unweighted."
)
_TERMS = {
    "Learned": "Here, nogoa's own predictor of missing annotations. It also reads the release's electronic rows, "
    "protein families, papers and gene names, with weights that were fitted to other species.",
    "Frequency": "A baseline that suggests the commonest terms.",
    "tSVD": "Truncated singular value decomposition: rebuilds the gene-by-term matrix from its strongest patterns.",
    "SIM": "Semantically improved tSVD: does what tSVD does, for each cluster of similar genes.",
    "pLSAnorm": "Normalised probabilistic latent semantic analysis: explains each gene as a mix of topics.",
    "NTN": "A weighting that favours rare terms, and terms with many of the gene's other terms below them.",
    "NTM": "The weighting NTN, divided by each gene's largest weight.",
    "ATN": "A weighting like NTN, in which the terms below count for less.",
    "k": "How many patterns of terms tSVD and SIM keep.",
    "bit": "A unit of information: 1 for a term that half the genes have, and 10 for one in a thousand.",
    "cell": "One gene and one term, whether or not the gene has the term.",
    "ROC": "A curve of the annotations that a model gives back against the other cells that it predicts.",
}
_BITS_BY_SPECIES = "Bits, species by species"


def section(results: Results) -> Section:
    findings: list[Finding] = []
    topics = []
    compared, newest = results.table("missing"), results.table("missing_newest")
    if len(compared):
        by_species = _by_species(compared)
        findings += _track_record(by_species, results.settings.missing.top)
        topics.append(_comparison(results, by_species))
    for release, path in zip(newest.itertuples(), results.files("suggestions.tsv"), strict=True):
        found = (
            f"For the {release.species} release of {release.date}, {release.suggested_by} suggests "
            f"{counted(release.suggested, 'new annotation')}, and "
            f"{counted(release.to_confirm, 'electronic one')} for a curator to confirm."
        )
        text = (
            f"{release.suggested_by} was fitted to {release.fitted_to}. Its suggestions are leads to check, and "
            "most will not come true soon. None goes against a NOT row, a taxon constraint in the knowledge "
            "folder or GO's do-not-annotate lists, and none repeats one of the "
            f"{counted(release.distrusted, 'annotation')} that the audit suspects."
        )
        topics.append(_newest(results, release.species, text, path))
        findings.append(Finding(found, topics[-1].title))
    if len(compared):
        topics += [_fit(results), _lists(results)]
    return Section("Missing annotations", findings, topics, _QUESTION, _TERMS)


def _newest(results: Results, species: str, text: str, path: Path) -> Topic:
    tables = [
        _head(
            results,
            path,
            _SUGGESTED,
            _SUGGESTED_ROWS,
            "The best suggestions",
            "The file has none of these, even as IEA.",
        ),
        _head(
            results,
            path.with_name("to_confirm.tsv"),
            _SUGGESTED,
            _OTHER_ROWS,
            "Electronic annotations to confirm",
            "The file has these only as IEA, which means that no curator has checked them.",
        ),
        _head(
            results,
            path.with_name("to_review.tsv"),
            _REVIEWED,
            _OTHER_ROWS,
            "Unusual annotations",
            "Curated annotations that the rest of the matrix does not bear out, without their ancestors. Rare "
            "terms score low by nature, so the audit is the better guide to errors.",
        ),
    ]
    gene = picture(path.with_name("gene.svg"), "One gene's suggestions", "Each term hangs below its parents.")
    return Topic(f"To add in {species}", [text], [gene], tables)


def _head(results: Results, path: Path, columns: list[str], rows: int, title: str, caption: str) -> Display:
    table = read_tsv(path)
    shown = table.query("most_specific == True").head(rows)
    if "supporting_genes" in columns:
        shown["supporting_genes"] = shown["supporting_genes"].fillna("").astype(str).str.replace("|", ", ")
    return results.part_of(path, shown[columns], len(table), title, caption, LIST_COLUMNS)


def _by_species(compared: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for species, periods in compared.groupby("species", sort=False):
        means = periods.groupby(["method", "weighting"], sort=False)[["bits", "news_bits"]].mean()
        ours, published = means.loc[ADDITIONS_RANKER, "none"], means[means.index.isin(METHODS, "method")]
        best = published["bits"].idxmax()
        bits = {
            "learned_bits": ours["bits"],
            "variant_bits": published["bits"].max(),
            "learned_news_bits": ours["news_bits"],
            "variant_news_bits": published["news_bits"].max(),
        }
        rows.append(
            {"species": species, "periods": periods["period"].nunique(), "best_variant": run_name(*best)}
            | {name: round(value) for name, value in bits.items()}
        )
    return pd.DataFrame(rows)[list(_BY_SPECIES)]


def _track_record(by_species: pd.DataFrame, top: int) -> list[Finding]:
    findings = [
        f"In {row.species}, the suggestions of {ADDITIONS_RANKER} that curators went on to make held "
        f"{counted(row.learned_bits, 'bit')} of information, against {row.variant_bits:,} for {row.best_variant}, "
        f"the best published variant{f' (means of {row.periods} periods)' if row.periods > 1 else ''}."
        for row in by_species.itertuples()
    ]
    findings[0] += (
        f" Bits count a predictor's {top:,} best suggestions, and a rare term for more than a common one."
    )
    return [Finding(text, _BITS_BY_SPECIES) for text in findings]


def _comparison(results: Results, by_species: pd.DataFrame) -> Topic:
    text = (
        "Each predictor sees a period's historical release, and the recent release shows which suggestions "
        "curators then made. Each of those earns log2(genes / (genes with the term + 1)) bits: about 10 for a "
        "term that one gene in a thousand has, and 1 for a term that half have. An unconfirmed suggestion may "
        "still be right. Confirmations come in bunches, so mind the intervals."
    )
    leading = ["species", "period", "method", "weighting", "bits", "bits_low", "bits_high", "news_bits"]
    tables = [display(by_species, _BITS_BY_SPECIES, "More is better.", _BY_SPECIES)]
    for name in ("missing", "missing_lists"):
        table = results.table(name)
        tables.append(results.shown(name, table[[*leading, *table.columns.drop(leading)]]))
    pictures = results.pictures("missing_bits", "missing_confirmed") + _examples(results)
    return Topic("How suggestions fared", [text, _METHODS], pictures, tables)


def _examples(results: Results) -> list[Picture]:
    periods = results.table("missing")[["species", "period"]].drop_duplicates().itertuples(index=False)
    return [
        picture(
            path.with_name("gene.svg"),
            f"One gene of {species} {period} (Figure 5 of Pinoli et al., 2015)",
            "A suggestion is confirmed when the recent release has it with curated evidence.",
        )
        for (species, period), path in zip(periods, results.files("lists.tsv"), strict=True)
    ]


def _fit(results: Results) -> Topic:
    text = (
        "The area under a ROC curve says how closely a model gives its own input back. It rises with k, the "
        "number of patterns that the model keeps, whether or not the suggestions improve. Annotations that are "
        "hidden from the model tell the values of k apart."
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
