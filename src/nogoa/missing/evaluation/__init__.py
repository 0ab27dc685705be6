"""Suggestions held against held-out annotations, and against what a later release added."""
