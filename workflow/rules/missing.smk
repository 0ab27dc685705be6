# In: each period's last pair of releases, and each species' newest. Out: results/missing, and the tables of how suggestions fared.

from nogoa.missing.variants import FIT_KEYS, SUGGESTION_KEYS
from nogoa.pipeline import audit_files, missing_files
from nogoa.pipeline.missing_files import in_folder
from nogoa.settings import GIVEN_FILES

MISSING_NEWEST = "results/missing/{species}"
MISSING_PERIOD = "results/missing/{species}/periods/{period}"
OTHER_FILES["missing"] = lambda: missing_files.published(study)


rule curate_pair:
    input:
        files(lambda w: study.pair_releases(study.pair(w))),
    output:
        **in_folder(PAIR, "matrix", "confirmations"),
    log:
        "results/logs/curate_pair/{species}/{pair}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 15),
        runtime=minutes(10),
    params:
        **job("missing/curate", "exclude_evidence", "missing.min_genes"),
        gene_key=lambda w: study.pair(w).gene_key,
    script:
        "../../scripts/missing/curate.py"


rule rank_additions:
    input:
        files(lambda w: {"release": study.release_files(study.pair(w).earlier)}),
        **in_folder(PAIR, "matrix"),
    output:
        **in_folder(PAIR, "additions"),
    log:
        "results/logs/rank_additions/{species}/{pair}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(800, 15),
        runtime=minutes(10),
    params:
        **job("missing/rank_additions", "exclude_evidence"),
        gene_key=lambda w: study.pair(w).gene_key,
    script:
        "../../scripts/missing/rank_additions.py"


rule fit_variants:
    input:
        **in_folder(PAIR, "matrix"),
    output:
        folder=directory(f"{PAIR}/missing/{{weighting}}.fit"),
    log:
        "results/logs/fit_variants/{species}/{pair}/{weighting}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 40),
        runtime=minutes(10, 1),
    params:
        **job("missing/fit_variants", *FIT_KEYS, "missing.methods"),
        weighting="{weighting}",
        keep_widest=lambda w: w.weighting == study.settings.missing.weightings[0],
    script:
        "../../scripts/missing/fit_variants.py"


rule compare_predictors:
    input:
        files(lambda w: missing_files.evaluation(study, study.period(w))),
    output:
        **parts("missing"),
        lists=published(f"{MISSING_PERIOD}/lists.tsv"),
    log:
        "results/logs/compare_predictors/{species}/{period}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(1500),
        runtime=minutes(20),
    params:
        **job(
            "missing/compare_predictors",
            "bootstrap_draws",
            "seed",
            "missing.methods",
            "missing.weightings",
            "missing.top",
            "missing.list_length",
            "missing.threshold",
            "missing.kendall_penalty",
        ),
    script:
        "../../scripts/missing/compare_predictors.py"


rule suggest_annotations:
    input:
        files(lambda w: missing_files.suggestion(study, study.timeline(w))),
    output:
        **parts("suggestions"),
        suggested=published(f"{MISSING_NEWEST}/suggestions.tsv"),
        to_confirm=published(f"{MISSING_NEWEST}/to_confirm.tsv"),
        to_review=published(f"{MISSING_NEWEST}/to_review.tsv"),
    log:
        "results/logs/suggest_annotations/{species}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(1500, 50),
        runtime=minutes(10),
    params:
        **job(
            "missing/suggest",
            *SUGGESTION_KEYS,
            "missing.review_with",
            "missing.threshold",
            "knowledge",
            *(f"associations.{key}" for key in GIVEN_FILES),
        ),
        request=lambda w: audit_files.request(study, study.timeline(w)),
    script:
        "../../scripts/missing/suggest.py"


rule picture_newest:
    input:
        files(newest_release),
        listed=f"{MISSING_NEWEST}/suggestions.tsv",
    output:
        svg=published(f"{MISSING_NEWEST}/gene.svg"),
        png=published(f"{MISSING_NEWEST}/gene.png"),
    log:
        "results/logs/picture_newest/{species}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 15),
        runtime=minutes(10),
    params:
        **job("missing/picture_gene", "missing.picture_genes"),
        gene_key=lambda w: study.timeline(w).gene_key,
        run="",
    script:
        "../../scripts/missing/picture_gene.py"


rule picture_period:
    input:
        files(lambda w: study.release_files(study.period(w).releases[-2])),
        listed=f"{MISSING_PERIOD}/lists.tsv",
    output:
        svg=published(f"{MISSING_PERIOD}/gene.svg"),
        png=published(f"{MISSING_PERIOD}/gene.png"),
    log:
        "results/logs/picture_period/{species}/{period}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 15),
        runtime=minutes(10),
    params:
        **job("missing/picture_gene", "missing.picture_genes"),
        gene_key=lambda w: study.period(w).gene_key,
        run=study.settings.missing.suggest_with,
    script:
        "../../scripts/missing/picture_gene.py"
