"""What the target `all` writes."""

from nogoa.noise.registry import METHODS, setting_keys
from nogoa.report.declarations import Target
from nogoa.study.outputs import methods, nogoa, releases

TARGET = Target(
    "all",
    [*releases.TABLES, *methods.TABLES, *nogoa.TABLES],
    [*releases.FIGURES, *methods.FIGURES, *nogoa.FIGURES],
    section="nogoa.study.section:section",
    settings=[
        "releases",
        "methods",
        "branches",
        "exclude_evidence",
        *setting_keys(METHODS),
        "theta",
        "tau",
        "bootstrap_draws",
        "bootstrap_share",
        "sweeps",
        "example_genes",
        "cleaning_threshold",
        "mass_removal",
    ],
    needs_pairs=True,
)
