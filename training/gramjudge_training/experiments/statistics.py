"""Confidence intervals and significance, for results on the same test sentences."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest, bootstrap

CorrectnessMask = NDArray[np.bool_]  # for each test sentence; a minimal pair is adjacent

RESAMPLES = 1000
SIGNIFICANCE = 0.05


def format_interval(rows: NDArray[Any], statistic: Callable[[NDArray[Any]], float]) -> str:
    """Format `statistic(rows)` with the half-width of its 95% bootstrap interval."""
    half_width = 0.0
    if len(rows) > 1:  # SciPy rejects a single observation
        low, high = bootstrap(
            (np.arange(len(rows)),),
            lambda indices: statistic(rows[indices]),
            n_resamples=RESAMPLES,
            vectorized=False,
            method="percentile",
            rng=0,
        ).confidence_interval
        half_width = (high - low) / 2
    return f"{statistic(rows):.1f} ±{half_width:.1f}"


def compute_accuracy(correct: NDArray[Any]) -> float:
    return float(100 * correct.mean())


def format_accuracy(correct: CorrectnessMask) -> str:
    return format_interval(
        correct.reshape(-1, 2).mean(1), compute_accuracy
    )  # resamples whole pairs


def format_with_published(ours: str, published_score: float | None) -> str:
    return f"{ours} ({'–' if published_score is None else f'{published_score:g}'})"


def compute_mcnemar_p_value(first: CorrectnessMask, second: CorrectnessMask) -> float:
    """Return the p-value of the exact test."""
    wins, losses = int((first & ~second).sum()), int((second & ~first).sum())
    return float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0


def format_difference(first: CorrectnessMask, second: CorrectnessMask) -> str:
    difference = compute_accuracy(first) - compute_accuracy(second)
    return f"{difference:+.1f} points, p = {compute_mcnemar_p_value(first, second):.2g}"


def assess_improvement(first: CorrectnessMask, second: CorrectnessMask) -> str:
    """Assess the claim that `first` is more accurate than `second`."""
    if compute_mcnemar_p_value(first, second) >= SIGNIFICANCE:
        return "not shown"
    return "holds" if compute_accuracy(first) > compute_accuracy(second) else "does not hold"


def format_claim(condition: bool) -> str:
    return "holds" if condition else "does not hold"
