"""Learned: our predictor of the annotations that curators will add, with a reason for each."""
