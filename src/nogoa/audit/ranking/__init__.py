"""Ranks a file's annotations by how likely each is to be wrong, and says why."""

from nogoa.audit.ranking.ranker import Ranking, rank_errors

__all__ = ["Ranking", "rank_errors"]
