"""What the rules of the tables and of the report take."""

from collections.abc import Callable, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from nogoa.pipeline.parts import units
from nogoa.pipeline.study import Study, part
from nogoa.pipeline.targets import SECTIONS, STAGES, TARGETS, figure_files, table_files, tables_of
from nogoa.report.declarations import INPUTS, Target


class Reporting:
    """`other_files` lists, for each target, what it writes beside its tables and figures."""

    def __init__(self, study: Study, results: str, other_files: Mapping[str, Callable[[], list[str]]]):
        self._study, self._results, self._other_files = study, results, other_files
        self._requested: set[str] = set()

    def request(self, name: str) -> list[str]:
        """A target's files. Snakemake asks for those of every target of the run before it plans the report."""
        self._requested.add(name)
        return self.files(TARGETS[name])

    def targets(self) -> list[Target]:
        """Those whose sections this run makes. The page alone is made from the stored sections, if there are any."""
        results = Path(self._results)
        has_run = any(results.glob(f"{SECTIONS}/*.json")) and any(results.glob("tables/*.tsv"))
        names = self._requested or ([] if has_run else ["all"])
        return [target for name, target in TARGETS.items() if name in names]

    def files(self, target: Target) -> list[str]:
        settings = self._study.settings
        return [
            *(
                path
                for table in [INPUTS, *target.wanted_tables(settings)]
                for path in table_files(table.name)
            ),
            *(path for figure in target.wanted_figures(settings) for path in figure_files(figure.name)),
            *self._other_files[target.name](),
        ]

    def parts(self, stage: str) -> dict[str, list[str]]:
        keys = [key for key, _ in self._units(stage)]
        return {
            one.name: [part(one.name, key) for key in keys] for one in tables_of(stage) if not one.summary
        }

    def labels(self, stage: str) -> list[dict[str, str]]:
        return [label for _, label in self._units(stage)]

    def public_settings(self) -> dict[str, Any]:
        """Only those that change a result. A mirror's address, which does not, may hold a password."""
        return self._study.settings.as_config(
            *(key for target in TARGETS.values() for key in target.settings)
        )

    @staticmethod
    def versions() -> dict[str, str]:
        return {name: metadata.version(name) for name in ("nogoa", "snakemake")}

    def _units(self, stage: str) -> list[tuple[str, dict[str, str]]]:
        needs_pairs = any(one.needs_pairs and tables_of(stage)[0] in one.tables for one in TARGETS.values())
        return units(
            self._study, STAGES[stage].per, self._study.periods if needs_pairs else self._study.compared
        )
