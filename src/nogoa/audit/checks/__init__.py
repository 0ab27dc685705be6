"""The definite checks: GO's own rules, taxon constraints, clashes with a NOT, and retractions."""

from nogoa.audit.checks.running import CHECKS, Checked, run_checks

__all__ = ["CHECKS", "Checked", "run_checks"]
