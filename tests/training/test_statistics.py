import numpy as np
import pytest

from gramjudge_training.experiments.statistics import compute_mcnemar_p_value, format_accuracy


def test_the_bootstrap_resamples_pairs():
    # 400 independent pairs give 1.96 * sqrt(0.75 * 0.25 / 400); 800 sentences would give 3.0.
    accuracy, half_width = format_accuracy(np.arange(800) < 600).split(" ±")
    assert (accuracy, float(half_width)) == ("75.0", pytest.approx(4.24, abs=0.4))


def test_one_pair_has_an_empty_interval():
    assert format_accuracy(np.array([True, False])) == "50.0 ±0.0"


def test_mcnemar_counts_only_discordant_sentences():
    first, second = np.arange(20) < 15, np.arange(20) < 10
    assert compute_mcnemar_p_value(first, second) == pytest.approx(2 / 2**5)
