"""The tables of how well each method ranks annotations by their withdrawal. The target `audit` writes them."""

from nogoa.report.declarations import BRANCH, Figure, Stage, Table
from nogoa.study.outputs.methods import METHOD

_BACKTEST = Stage("backtest", per="period")
_BASE_RATE = {"base_rate": "The share of all the direct annotations that were withdrawn."}

BACKTEST = Table(
    "backtest",
    "Back-test",
    "How well each method ranks a period's distinct direct annotations by whether they were withdrawn, "
    "without being told how many were. A ranking by chance scores the base rate.",
    {
        **BRANCH,
        **METHOD,
        **_BASE_RATE,
        "average_precision": "The area under the list's curve of precision against recall.",
        "precision_at_100": "The share of its 100 most suspect annotations that were withdrawn.",
        "annotations": "The distinct direct annotations of the historical release.",
        "withdrawn": "Those that the recent release lacks.",
    },
    _BACKTEST,
)
PRECISION_BY_LENGTH = Table(
    "precision_by_length",
    "Precision against the length of the list",
    "The share of each method's most suspect direct annotations that the recent release withdrew.",
    {
        **BRANCH,
        **METHOD,
        "length": "How many of the most suspect annotations are taken.",
        "precision": "The share of those that were withdrawn.",
        **_BASE_RATE,
    },
    _BACKTEST,
)
CALIBRATION = Table(
    "calibration",
    "Calibration",
    "In each band of Learned's probability, its mean and the share of annotations that were withdrawn.",
    {
        "annotations": "The direct annotations in this band of probability.",
        "withdrawn": "Those that the recent release lacks.",
        "predicted": "Their mean probability of withdrawal.",
        "observed": "The share of them that were withdrawn.",
    },
    _BACKTEST,
)

FIGURES = [
    Figure(
        "precision_by_length",
        "Precision against the length of the list",
        "The share of the most suspect direct annotations that the recent release withdrew, as a mean over "
        "the branches.",
        PRECISION_BY_LENGTH,
        "nogoa.study.figures.backtest:precision_by_length",
    ),
    Figure(
        "calibration",
        "Calibration of Learned",
        "On the diagonal, a probability means what it says. Bars are 95% intervals that take annotations as "
        "independent, which bursts are not. A longer wait than in validation lifts every point.",
        CALIBRATION,
        "nogoa.study.figures.backtest:calibration",
    ),
]
TABLES = [BACKTEST, PRECISION_BY_LENGTH, CALIBRATION]
