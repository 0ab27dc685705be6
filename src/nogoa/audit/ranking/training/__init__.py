"""Trains the error ranker on labelled annotations, and validates it on species that it never saw."""
