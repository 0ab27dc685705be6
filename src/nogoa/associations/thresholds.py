"""What makes a rule worth keeping. The config's key `associations` holds the same names."""

from dataclasses import dataclass, fields, replace

from nogoa.settings import AssociationSettings, defaults

KINDS = ("negative", "positive")
# The paper's counts of 100 were chosen for this many records.
PAPER_RECORDS, PAPER_COUNT = 55_063, 100
_SMALLEST_SCALED_COUNT = 5
_DEFAULT = defaults().associations


@dataclass(frozen=True)
class Thresholds:
    """A count that is None follows the number of records."""

    max_items: int = _DEFAULT.max_items
    negative_strength: float = _DEFAULT.negative_strength
    negative_support: float | None = _DEFAULT.negative_support
    negative_leverage: float | None = _DEFAULT.negative_leverage
    positive_strength: float = _DEFAULT.positive_strength
    positive_coverage: int = _DEFAULT.positive_coverage
    min_conviction: float = _DEFAULT.min_conviction
    min_gain: float | None = _DEFAULT.min_gain
    max_rules: int = _DEFAULT.max_rules

    @classmethod
    def of(cls, settings: AssociationSettings) -> "Thresholds":
        return cls(**{field.name: getattr(settings, field.name) for field in fields(cls)})

    def scaled(self, records: int) -> "Thresholds":
        count = max(_SMALLEST_SCALED_COUNT, round(PAPER_COUNT * records / PAPER_RECORDS))
        leverage = count if self.negative_leverage is None else self.negative_leverage
        return replace(
            self,
            negative_support=count if self.negative_support is None else self.negative_support,
            negative_leverage=leverage,
            min_gain=leverage if self.min_gain is None else self.min_gain,
        )

    def advice(self, kind: str, about_items: bool = False) -> str:
        """What to change when there are too many rules of this kind, or too many items for them."""
        count = "negative_leverage" if kind == "negative" else "positive_coverage"
        one, other, strength, items = (
            f"{name} (now {getattr(self, name):g})"
            for name in (count, "min_gain", f"{kind}_strength", "max_items")
        )
        return (
            f"Raise {one} or {other}"
            if about_items
            else f"Raise {one}, {other} or {strength}, or lower {items}"
        )
