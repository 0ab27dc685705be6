"""Negative and positive association rules, and the records that break them."""
