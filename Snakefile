# Find noisy Gene Ontology annotations. README.md says how to run it; docs/outputs.md what it writes.

from pathlib import Path

from snakemake.utils import min_version

min_version("9.14.8")

from nogoa.pipeline.planning import Mistakes
from nogoa.pipeline.startup import open_study

ROOT = Path(workflow.current_basedir.get_path_or_uri(secret_free=True))
# config.yaml holds the defaults, whatever the working directory.
study = open_study(config)


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/download.smk"
include: "workflow/rules/releases.smk"
include: "workflow/rules/noise.smk"
include: "workflow/rules/study.smk"
include: "workflow/rules/audit.smk"
include: "workflow/rules/missing.smk"
include: "workflow/rules/associations.smk"
include: "workflow/rules/report.smk"


mistakes = Mistakes(RESULTS)


onerror:
    mistakes.repeat()


rule all:
    default_target: True
    input:
        target("all"),
        REPORT,


rule audit:
    input:
        target("audit"),
        REPORT,


rule missing:
    input:
        target("missing"),
        REPORT,


rule associations:
    input:
        target("associations"),
        REPORT,
