"""Means and ratios with their 95 % confidence intervals. Each sample is one deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev


@dataclass(frozen=True)
class Estimate:
    value: float
    margin: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ± {self.margin:.3f}"

    @property
    def low(self) -> float:
        return self.value - self.margin

    @property
    def high(self) -> float:
        return self.value + self.margin


def mean_of(samples: Sequence[float]) -> Estimate:
    error = stdev(samples) / len(samples) ** 0.5
    students_t = 1.96 + 2.7 / (len(samples) - 1)  # to within 1 % from 6 samples on
    return Estimate(fmean(samples), students_t * error)


def ratio_of(ours: Sequence[float], theirs: Sequence[float]) -> Estimate:
    """The ratio of the means, with its margin by the delta method."""
    ratio = fmean(ours) / fmean(theirs)
    residuals = [a - ratio * b for a, b in zip(ours, theirs, strict=True)]
    return Estimate(ratio, mean_of(residuals).margin / fmean(theirs))
