# In: the sheet's files. Out: each one parsed, the matrices of each pair or release, and the table of inputs.


rule parse_gaf:
    input:
        file=lambda w: study.files["gaf", w.key].path,
        gpi=lambda w: study.files["gaf", w.key].gpi,
    output:
        parsed=f"{STORE}/gaf/{{key}}.parquet",
    log:
        "results/logs/parse_gaf/{key}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 15),
        runtime=minutes(10),
    params:
        **job("releases/parse_annotations"),
        stamp=lambda w: study.files["gaf", w.key].stamp,
        options=lambda w: dict(study.files["gaf", w.key].source.options),
        address=lambda w: study.files["gaf", w.key].source.address,
        sha256=lambda w: study.files["gaf", w.key].source.sha256,
    script:
        "../../scripts/releases/parse_annotations.py"


rule parse_obo:
    input:
        file=lambda w: study.files["obo", w.key].path,
    output:
        parsed=f"{STORE}/obo/{{key}}.npz",
    log:
        "results/logs/parse_obo/{key}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500),
        runtime=minutes(10),
    params:
        **job("releases/parse_ontology"),
        stamp=lambda w: study.files["obo", w.key].stamp,
        sha256=lambda w: study.files["obo", w.key].source.sha256,
    script:
        "../../scripts/releases/parse_ontology.py"


rule parse_network:
    input:
        file=lambda w: study.files["network", w.key].path,
    output:
        parsed=f"{STORE}/network/{{key}}.parquet",
    log:
        "results/logs/parse_network/{key}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 6),
        runtime=minutes(10),
    params:
        **job("releases/parse_network"),
        stamp=lambda w: study.files["network", w.key].stamp,
        address=lambda w: study.files["network", w.key].source.address,
    script:
        "../../scripts/releases/parse_network.py"


rule pair_releases:
    input:
        files(lambda w: study.pair_releases(study.pair(w))),
    output:
        **named(
            {
                "branches": {
                    name: {"matrix": f"{PAIR}/{name}.branch.npz", "outcome": f"{PAIR}/{name}.outcome.npz"}
                    for name in BRANCHES
                }
            }
        ),
        **parts("rows"),
    log:
        "results/logs/pair_releases/{species}/{pair}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 15),
        runtime=minutes(10),
    params:
        **job("releases/pair_releases", "exclude_evidence"),
        dates=pair_dates,
        gene_key=lambda w: study.pair(w).gene_key,
    script:
        "../../scripts/releases/pair_releases.py"


rule build_release:
    input:
        files(newest_release),
    output:
        **{name: f"{RELEASE}/{name}.branch.npz" for name in BRANCHES},
    log:
        "results/logs/build_release/{species}/{release}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 15),
        runtime=minutes(10),
    params:
        **job("releases/build_release", "exclude_evidence"),
        gene_key=lambda w: study.timeline(w).gene_key,
    script:
        "../../scripts/releases/build_release.py"


rule list_inputs:
    input:
        files=lambda w: [file.path for file, _ in study_files.inputs(study)],
    output:
        **parts("inputs"),
    log:
        "results/logs/list_inputs.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300),
        runtime=minutes(10),
    params:
        **job("releases/list_inputs"),
        rows=lambda w: [
            row | {"address": file.source.address, "sha256": file.source.sha256}
            for file, row in study_files.inputs(study)
        ],
        stamps=lambda w: [file.stamp for file, _ in study_files.inputs(study)],
    script:
        "../../scripts/releases/list_inputs.py"
