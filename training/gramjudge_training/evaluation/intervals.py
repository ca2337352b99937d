"""Scores with 95% confidence intervals, which treat the sentences as independent samples."""

import warnings
from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest, bootstrap

from gramjudge_training.evaluation.metrics import (
    Pair,
    Statistic,
    create_binary_statistic,
    create_graded_statistic,
)

RESAMPLE_COUNT = 1000
MIN_BOOTSTRAP_SENTENCES = 10
MAX_UNDEFINED_FRACTION = 0.05  # of the resamples; one may lack a class, or be constant


class Estimates(TypedDict):
    scores: dict[str, float]
    intervals: dict[str, tuple[float, float]]  # omits a score that has too few sentences


def estimate_scores(statistic: Statistic, sentence_count: int) -> Estimates:
    """Use a seeded percentile bootstrap."""
    indices = np.arange(sentence_count)
    estimates = Estimates(scores=statistic(indices), intervals={})
    if sentence_count < MIN_BOOTSTRAP_SENTENCES:
        return estimates

    def compute_vector(sample: NDArray[np.intp]) -> list[float]:
        scores = statistic(sample)
        return [scores.get(name, np.nan) for name in estimates["scores"]]

    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # undefined resamples
        distributions = bootstrap(
            (indices,), compute_vector, n_resamples=RESAMPLE_COUNT, batch=10, vectorized=False,
            method="percentile", rng=0,
        ).bootstrap_distribution  # fmt: skip
    for name, values in zip(estimates["scores"], distributions, strict=True):
        if np.isnan(values).mean() <= MAX_UNDEFINED_FRACTION:
            low, high = np.nanpercentile(values, [2.5, 97.5]).tolist()
            if not np.isclose(low, high):  # identical resamples do not show certainty
                estimates["intervals"][name] = (low, high)
    return estimates


def add_proportion(estimates: Estimates, name: str, outcomes: Sequence[bool]) -> None:
    """Use the Wilson interval, which unlike the bootstrap is valid at 0 and at 1."""
    if outcomes:
        result = binomtest(sum(outcomes), len(outcomes))
        low, high = result.proportion_ci(method="wilson")
        estimates["scores"].setdefault(name, float(result.statistic))
        estimates["intervals"][name] = (float(low), float(high))


def estimate_binary_scores(pairs: Sequence[Pair]) -> Estimates:
    estimates = estimate_scores(create_binary_statistic(pairs), len(pairs))
    labels = [(gold.grammatical, result.grammatical is False) for gold, result in pairs]
    add_proportion(estimates, "accuracy", [gold != flagged for gold, flagged in labels])
    add_proportion(estimates, "false_alarms", [flagged for gold, flagged in labels if gold])
    add_proportion(estimates, "caught", [flagged for gold, flagged in labels if not gold])
    return estimates


def estimate_graded_scores(pairs: Sequence[Pair], grades: Sequence[float]) -> Estimates:
    return estimate_scores(create_graded_statistic(pairs, grades), len(pairs))
