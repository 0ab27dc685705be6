# In: the matrices of each pair or release. Out: the costly methods' scores, and each period's evidence weights.

import re

SOLVER_JOBS = study.settings.solver_jobs
ONE_JOB_METHODS = [
    name for name, method in METHODS.items() if method.costly and (name != "SR" or SOLVER_JOBS == 1)
]


rule score_costly:
    input:
        matrix=f"{MATRICES}/{{branch}}.branch.npz",
    output:
        scores=f"{MATRICES}/{{branch}}.{{method}}.scores.npz",
    log:
        "results/logs/score_costly/{group}/{species}/{release}/{branch}.{method}.log",
    wildcard_constraints:
        method="|".join(map(re.escape, ONE_JOB_METHODS)),
    conda:
        ENVIRONMENT
    threads: scoring_threads
    resources:
        mem_mb=memory(500, 30),
        runtime=minutes(10, 2),
    params:
        **job("noise/score", methods=lambda w: [w.method]),
        method=lambda w: w.method,
        changes={},
    script:
        "../../scripts/noise/score.py"


use rule score_costly as score_at_lambda with:
    output:
        scores=f"{MATRICES}/{{branch}}.SR-lambda-{{penalty}}.scores.npz",
    log:
        "results/logs/score_at_lambda/{group}/{species}/{release}/{branch}.{penalty}.log",
    params:
        **job("noise/score", "tolerance", modules=[METHODS["SR"].module]),
        method="SR",
        changes=lambda w: {"lambda": float(w.penalty)},


if SOLVER_JOBS > 1:

    rule solve_share:
        input:
            matrix=f"{MATRICES}/{{branch}}.branch.npz",
        output:
            solved=f"{MATRICES}/{{branch}}.SR-{{share}}-of-{SOLVER_JOBS}.npz",
        log:
            "results/logs/solve_share/{group}/{species}/{release}/{branch}.{share}.log",
        conda:
            ENVIRONMENT
        threads: scoring_threads
        resources:
            mem_mb=memory(500, 30),
            runtime=minutes(10, 2 / SOLVER_JOBS),
        params:
            **job("noise/solve_share", methods=["SR"]),
            part=lambda w: (int(w.share) - 1, SOLVER_JOBS),
        script:
            "../../scripts/noise/solve_share.py"

    rule join_shares:
        input:
            matrix=f"{MATRICES}/{{branch}}.branch.npz",
            shares=[f"{MATRICES}/{{branch}}.SR-{n + 1}-of-{SOLVER_JOBS}.npz" for n in range(SOLVER_JOBS)],
        output:
            scores=f"{MATRICES}/{{branch}}.SR.scores.npz",
        log:
            "results/logs/join_shares/{group}/{species}/{release}/{branch}.log",
        conda:
            ENVIRONMENT
        resources:
            mem_mb=memory(500, 10),
            runtime=minutes(10),
        params:
            **job("noise/join_shares"),
        script:
            "../../scripts/noise/join_shares.py"


rule weigh_evidence:
    input:
        files(lambda w: study_files.weighing(study, study.period(w))),
    output:
        **parts("evidence"),
    log:
        "results/logs/weigh_evidence/{species}/{period}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 1),
        runtime=minutes(10),
    params:
        **job("noise/weigh_evidence", "theta", "tau"),
    script:
        "../../scripts/noise/weigh_evidence.py"
