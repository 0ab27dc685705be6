"""Adds nogoa's checks to Snakemake's planning. This is the one module that uses Snakemake's internals."""

import logging
import os
import sys
import time
from pathlib import Path
from typing import Any

from snakemake.dag import DAG
from snakemake.logging import logger
from snakemake.settings.enums import RerunTrigger

from nogoa.keeping import check_owner, claim
from nogoa.pipeline.owners import study_owners
from nogoa.pipeline.receipts import has_receipt
from nogoa.pipeline.startup import plain_errors
from nogoa.pipeline.study import STORE, Study


def guard_results(workflow: Any, study: Study) -> str:
    """Refuse another study's folder, and rerun what has no proof of being current. Returns the results' folder."""
    # As a Snakemake module, the workflow may have a prefix.
    results = str(Path(workflow.modifier.path_modifier.replace_prefix(STORE, "output")).parent)
    update_needrun = DAG.update_needrun

    async def checked_update(dag: Any, *args: Any, **kwargs: Any) -> None:
        if dag.workflow.is_main_process:
            ours = [job for job in dag.jobs if "source" in job.rule.params.keys()]  # noqa: SIM118
            if ours := [job for job in ours if job.params.get("results") == results]:
                guard = check_owner if dag.workflow.dryrun else claim
                plain_errors(guard)(
                    results, *study_owners(study.settings.releases, study.all_periods, results)
                )
            if RerunTrigger.PARAMS in dag.workflow.rerun_triggers:
                dag.forcefiles.update(path for job in ours if _is_unproven(dag, job) for path in job.output)
        await update_needrun(dag, *args, **kwargs)

    DAG.update_needrun = checked_update
    return results


def _is_unproven(dag: Any, job: Any) -> bool:
    if dag.finished(job) or not any(map(os.path.exists, job.output)):
        return False
    return not dag.workflow.persistence.has_metadata(job) and not has_receipt(job)


class Mistakes:
    """Keeps a job's one line about a user's mistake from being lost in Snakemake's account of the failure."""

    def __init__(self, results: str):
        self._logs, self._started = Path(results, "logs"), time.time()
        logger.addFilter(self._is_news)

    def repeat(self) -> None:
        lines = [
            line
            for path in self._logs.rglob("*.log")
            if path.stat().st_mtime >= self._started
            for line in path.read_text("utf-8").splitlines()
        ]
        for cause in dict.fromkeys(line.partition(" ERROR ")[2] for line in lines if " ERROR " in line):
            print(f"nogoa: error: {cause}", file=sys.stderr)

    @staticmethod
    def _is_news(record: logging.LogRecord) -> bool:
        """A job exits with status 2 when it has named the mistake itself."""
        return "returned non-zero exit status 2." not in str(record.msg)
