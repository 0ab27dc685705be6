"""Where the workflow is installed."""

from pathlib import Path

from nogoa.settings import WORKFLOW_FOLDER


def workflow_folder() -> Path:
    """The folder of nogoa's Snakefile, for use as a Snakemake module.

    >>> (workflow_folder() / "Snakefile").is_file()
    True
    """
    return WORKFLOW_FOLDER
