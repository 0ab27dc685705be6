# In: each period's matrices and scores. Out: the tables of the NoGOA paper, the method Learned, and the back-test.

OTHER_FILES["all"] = lambda: [
    f"results/genes/{study.period_key(period)}/{branch}.tsv"
    for period in study.periods
    for branch in study.settings.branches
]


rule count_annotations:
    input:
        files(
            lambda w: {
                "periods": [
                    {"branches": study_files.judged(study, period.pairs[-1])} for period in study.periods
                ]
            }
        ),
    output:
        **parts("statistics"),
    log:
        "results/logs/count_annotations.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600),
        runtime=minutes(10),
    params:
        **job("study/count_annotations"),
        labels=lambda w: list(map(label, study.periods)),
    script:
        "../../scripts/study/count_annotations.py"


rule trace_departures:
    input:
        files(lambda w: study.pair_releases(study.pair(w))),
        files(lambda w: {"branches": study_files.judged(study, study.pair(w))}),
    output:
        **parts("departures"),
    log:
        "results/logs/trace_departures/{species}/{pair}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 15),
        runtime=minutes(10),
    params:
        **job("study/trace_departures", "exclude_evidence", "mass_removal"),
        dates=pair_dates,
        gene_key=lambda w: study.pair(w).gene_key,
    script:
        "../../scripts/study/trace_departures.py"


rule evaluate_branch:
    input:
        files(lambda w: study_files.scored(study, study.period(w), w.branch)),
    output:
        **parts("performance"),
        genes=published("results/genes/{species}/{period}/{branch}.tsv"),
    log:
        "results/logs/evaluate_branch/{species}/{period}/{branch}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 15),
        runtime=minutes(10),
    params:
        **job(
            "study/evaluate_branch",
            "methods",
            "bootstrap_draws",
            "bootstrap_share",
            "seed",
            methods=study.settings.methods,
        ),
    script:
        "../../scripts/study/evaluate_branch.py"


rule sweep_settings:
    input:
        files(lambda w: study_files.sweeps(study, study.period(w))),
    output:
        **parts("sensitivity"),
    log:
        "results/logs/sweep_settings/{species}/{period}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 3),
        runtime=minutes(10),
    params:
        **job("study/sweep_settings", "theta", "tau", "sweeps", methods=["NoGOA"]),
    script:
        "../../scripts/study/sweep_settings.py"


rule explain_calls:
    input:
        files(lambda w: study_files.nogoa(study, study.period(w))),
    output:
        **parts("calls"),
    log:
        "results/logs/explain_calls/{species}/{period}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 8),
        runtime=minutes(10),
    params:
        **job("study/explain_calls", "example_genes", methods=["NoGOA"]),
        gene_key=lambda w: study.period(w).gene_key,
    script:
        "../../scripts/study/explain_calls.py"


rule predict_function:
    input:
        files(lambda w: study_files.nogoa(study, study.period(w))),
        network=lambda w: study_files.network(study, study.period(w)),
    output:
        **parts("function"),
    log:
        "results/logs/predict_function/{species}/{period}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(800, 15),
        runtime=minutes(20),
    params:
        **job("study/predict_function", "cleaning_threshold", methods=["NoGOA"]),
        gene_key=lambda w: study.period(w).gene_key,
    script:
        "../../scripts/study/predict_function.py"


rule learn_withdrawals:
    input:
        files(lambda w: study_files.learning(study, study.period(w))),
    output:
        **parts("validation"),
        scores=[f"{PERIOD}/{branch}.{LEARNED}.scores.npz" for branch in study.settings.branches],
    log:
        "results/logs/learn_withdrawals/{species}/{period}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(1500, 3),
        runtime=minutes(20, 0.05),
    params:
        **job("study/learn_withdrawals", "exclude_evidence", "seed"),
        day=lambda w: str(study.period(w).releases[-2].date),
        history_dates=lambda w: list(map(study_files.dates, study.before(study.period(w).pairs[-1]))),
        gene_key=lambda w: study.period(w).gene_key,
    script:
        "../../scripts/study/learn_withdrawals.py"


rule backtest_period:
    input:
        files(lambda w: study_files.scored(study, study.period(w))),
        validation=part("validation", WILDCARDS["period"]) if LEARNED in study.settings.methods else [],
    output:
        **parts("backtest"),
    log:
        "results/logs/backtest_period/{species}/{period}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 5),
        runtime=minutes(10),
    params:
        **job("study/backtest", "methods", methods=study.settings.methods),
    script:
        "../../scripts/study/backtest.py"
