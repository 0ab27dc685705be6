"""How often each source, evidence code and term had its annotations withdrawn, in plain counts."""

from collections.abc import Iterable, Iterator
from datetime import date

import numpy as np
import pandas as pd

from nogoa.study.learned.episode import Episode, PastEpisode

KINDS = ("source", "code_key", "term", "key")


class Precedents:
    """Counts each distinct annotation once, as withdrawn if any pair withdrew it."""

    def __init__(self) -> None:
        self.since: date | None = None
        self._seen: dict[str, pd.DataFrame] = {}

    def watch(self, pairs: Iterable[PastEpisode]) -> Iterator[PastEpisode]:
        """Pass the pairs on, so that they are read only once."""
        for past in pairs:
            self.since = min(self.since or past.episode.day, past.episode.day)
            rows = _rows(past.episode).assign(withdrawn=past.withdrawn[past.episode.rows["annotation"]])
            for kind in KINDS:
                seen = pd.concat([self._seen.get(kind), rows[["key", "withdrawn"]].assign(origin=rows[kind])])
                self._seen[kind] = seen.sort_values("withdrawn", kind="stable").drop_duplicates(
                    ["key", "origin"], keep="last"
                )
            yield past

    def counts(self, episode: Episode, kind: str) -> pd.DataFrame:
        """For each of the episode's rows, how many `annotations` its origin had, and how many were `withdrawn`."""
        if kind not in self._seen:
            return pd.DataFrame({"annotations": np.zeros(len(episode.rows), int), "withdrawn": 0})
        totals = self._seen[kind].groupby("origin")["withdrawn"].agg(annotations="size", withdrawn="sum")
        return totals.reindex(_rows(episode)[kind], fill_value=0).reset_index(drop=True)


def _rows(episode: Episode) -> pd.DataFrame:
    annotations = episode.annotations[["term", "key"]].iloc[episode.rows["annotation"]].reset_index(drop=True)
    return episode.rows[["source", "code_key"]].join(annotations)
