# In: what the features' jobs stored. Out: their tables, their figures, and the report.

from nogoa.pipeline.reporting import Reporting
from nogoa.pipeline.targets import FIGURES, captions, figure_files
from nogoa.report.declarations import module_of

reporting = Reporting(study, RESULTS, OTHER_FILES)
# The captions of `snakemake --report` can read nothing but the config.
config = {**reporting.public_settings(), "captions": captions()}


for stage in STAGES:

    rule:
        name:
            f"tabulate_{stage}"
        input:
            files(lambda w, stage=stage: reporting.parts(stage)),
        output:
            **named({table.name: rendered(table.name) for table in tables_of(stage)}),
        log:
            f"results/logs/tabulate/{stage}.log",
        localrule: True
        conda:
            ENVIRONMENT
        resources:
            mem_mb=memory(300),
            runtime=minutes(10),
        params:
            **job(
                "report/tabulate",
                modules=[module_of(table.summary.function) for table in tables_of(stage) if table.summary],
            ),
            stage=stage,
            labels=lambda w, stage=stage: reporting.labels(stage),
            declared=lambda w, stage=stage: repr(tables_of(stage)),
        script:
            "../../scripts/report/tabulate.py"


rule draw_figure:
    input:
        table=lambda w: table_files(FIGURES[w.figure].table.name)[0],
    output:
        svg=captioned(figure_files("{figure}")[0], "Figures", "{figure}"),
        png=published(figure_files("{figure}")[1]),
    log:
        "results/logs/draw_figure/{figure}.log",
    wildcard_constraints:
        figure="|".join(FIGURES),
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500),
        runtime=minutes(10),
    params:
        **job("report/draw_figure", modules=lambda w: [module_of(FIGURES[w.figure].function)]),
        function=lambda w: FIGURES[w.figure].function,
    script:
        "../../scripts/report/draw_figure.py"


rule write_report:
    input:
        files(lambda w: {target.name: reporting.files(target) for target in reporting.targets()}),
    output:
        page=captioned(REPORT, "Report", "report"),
    log:
        "results/logs/write_report.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500),
        runtime=minutes(10),
    params:
        **job(
            "report/write_report",
            lambda w: [key for target in reporting.targets() for key in target.settings],
            modules=lambda w: [module_of(target.section) for target in reporting.targets()],
        ),
        declared=lambda w: repr(reporting.targets()),
        versions=lambda w: reporting.versions(),
    script:
        "../../scripts/report/write_report.py"
