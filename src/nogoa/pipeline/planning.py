"""Adds nogoa's checks to Snakemake's planning. This is the one module that uses Snakemake's internals."""

import atexit
import contextlib
import logging
import re
import sys
import time
from pathlib import Path
from typing import Any

from snakemake.logging import logger
from snakemake.settings.enums import RerunTrigger

from nogoa.keeping import check_owner, claim
from nogoa.pipeline.owners import study_owners
from nogoa.pipeline.receipts import is_outdated, write_receipt
from nogoa.pipeline.startup import plain_errors
from nogoa.pipeline.study import STORE, Study
from nogoa.settings import WORKFLOW_FOLDER

# As a script logs it, or `nogoa download`.
_LOGGED_MISTAKE = re.compile(r"^(?:[\d:, -]+ ERROR|error:) (.*)", re.MULTILINE)


def guard_results(workflow: Any, study: Study) -> str:
    """Refuse another study's folder, and rerun what has no proof of being current. Returns the results' folder."""
    # Snakemake's modules import one another, and this one loads only once it is running.
    from snakemake.dag import DAG

    # As a Snakemake module, the workflow may have a prefix.
    results = str(Path(workflow.modifier.path_modifier.replace_prefix(STORE, "output")).parent)
    update_needrun = DAG.update_needrun

    async def checked_update(dag: Any, *args: Any, **kwargs: Any) -> None:
        await update_needrun(dag, *args, **kwargs)
        ours = [
            job for job in dag.jobs if job.rule.params.get("source") and job.params.get("results") == results
        ]
        _keep_in_place(workflow.persistence, results)
        if not ours or not workflow.is_main_process:
            return
        owners = study_owners(study.settings.releases, study.all_periods, results)
        plain_errors(check_owner if workflow.dryrun else claim)(results, *owners)
        if workflow.touch:
            # With --touch the user vouches for the files, whose times are about to change.
            atexit.register(_vouch_for, ours, Path.cwd())
        elif RerunTrigger.PARAMS in workflow.rerun_triggers:
            idle = (job for job in ours if not dag.needrun(job) and not dag.finished(job))
            if outdated := [path for job in filter(is_outdated, idle) for path in job.output]:
                dag.forcefiles.update(outdated)
                await update_needrun(dag, *args, **kwargs)

    DAG.update_needrun = checked_update
    return results


def _keep_in_place(persistence: Any, results: str) -> None:
    """Our jobs put their own files back when they fail, so Snakemake needs no backups of them.

    On a cluster it would use up its backup on the node, find none here, and delete the last good file.
    """
    back_up, restore = persistence.backup_output, persistence.restore_output
    persistence.backup_output = lambda path: path.is_relative_to(results) or back_up(path)
    persistence.restore_output = lambda path: path.exists() if path.is_relative_to(results) else restore(path)


def _vouch_for(jobs: list[Any], folder: Path) -> None:
    with contextlib.chdir(folder):
        for job in jobs:
            write_receipt(job)


class Mistakes:
    """Keeps a job's one line about a user's mistake from being lost in Snakemake's account of the failure."""

    def __init__(self, results: str):
        self._logs, self._started = Path(results, "logs"), time.time()
        logger.addFilter(self._is_news)

    def repeat(self) -> None:
        recent = (path for path in self._logs.rglob("*.log") if path.stat().st_mtime >= self._started)
        causes = (cause for path in recent for cause in _LOGGED_MISTAKE.findall(path.read_text("utf-8")))
        for cause in dict.fromkeys(causes):
            print(f"nogoa: error: {cause}", file=sys.stderr)

    @staticmethod
    def _is_news(record: logging.LogRecord) -> bool:
        """Our jobs exit with status 2 when they have named the mistake."""
        message = str(record.msg)
        is_ours = str(WORKFLOW_FOLDER / "workflow/rules") in message
        return not (is_ours and "non-zero exit status 2." in message)
