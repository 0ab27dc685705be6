"""Ranks a file's annotations by how likely each is to be wrong, and says why."""
