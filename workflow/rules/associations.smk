# In: each species' newest release, each period's last pair, and any given rules. Out: results/associations.

from nogoa.pipeline import rule_files

SCOPES = rule_files.scopes(study)
OTHER_FILES["associations"] = lambda: rule_files.published(study)


rule mine_rules:
    input:
        files(lambda w: {"releases": [study.release_files(line.newest) for line in SCOPES[w.scope]]}),
        given=rule_files.given_files(study),
    output:
        **parts("rules"),
        **{key: published(f"results/associations/{{scope}}/{name}") for key, name in rule_files.LISTS.items()},
    log:
        "results/logs/mine_rules/{scope}.log",
    wildcard_constraints:
        scope=f"{rule_files.POOLED}|species/[^/]+",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(1000, 20),
        runtime=minutes(15, 0.5),
    params:
        **job("associations/mine", "exclude_evidence", "branches", "knowledge", "associations"),
        gene_keys=lambda w: {line.species: line.gene_key for line in SCOPES[w.scope]},
        stamps=list(map(stamp, rule_files.given_files(study))),
    script:
        "../../scripts/associations/mine.py"


rule follow_up_rules:
    input:
        files(lambda w: {"release": study.release_files(study.period(w).releases[-2])}),
        files(lambda w: {"branches": study_files.judged(study, study.period(w).pairs[-1])}),
    output:
        **parts("associations"),
    log:
        "results/logs/follow_up_rules/{species}/{period}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(800, 5),
        runtime=minutes(15),
    params:
        **job(
            "associations/follow_up",
            "exclude_evidence",
            "branches",
            "associations",
            "bootstrap_draws",
            "seed",
        ),
        species=lambda w: study.period(w).species,
        gene_key=lambda w: study.period(w).gene_key,
    script:
        "../../scripts/associations/follow_up.py"
