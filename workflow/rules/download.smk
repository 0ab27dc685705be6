# In: the addresses in the sheet. Out: their files, under the `downloads` folder.

import sys

DOWNLOADS = study.settings.downloads

# The archives ask for no more.
if "connections" not in workflow.global_resources:
    workflow.register_resource("connections", 2)


# A shell rule with no code in its params, so that an upgrade of nogoa fetches nothing again.
rule download:
    output:
        f"{DOWNLOADS}/{{kind}}/{{key}}",
    log:
        "results/logs/download/{kind}/{key}.log",
    wildcard_constraints:
        kind="gaf|obo|network",
    # A busy server may send a web page once. Failed connections are retried inside the job.
    retries: 1
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        connections=1,
        mem_mb=200,
        runtime=120,
    params:
        url=lambda w: study.download(w.kind, w.key).address,
        # Snakemake does not rerun a job for a change in a param that takes `threads`.
        sha256=lambda w, threads: study.download(w.kind, w.key).sha256 or "",
        mirror=lambda w, threads: study.settings.mirror or "",
        python=lambda w, threads: sys.executable,
    shell:
        "{params.python:q} -m nogoa download {params.url:q} {output:q} --kind {wildcards.kind} "
        "--sha256={params.sha256:q} --mirror={params.mirror:q} --log {log:q}"
