"""Graded labels, groups and confidence intervals."""

import json

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import matthews_corrcoef, roc_auc_score

from gramjudge import InputError, Sentence
from gramjudge_training.corpora.labelled import read_evaluation_set, read_labelled
from gramjudge_training.corpora.m2 import LabelledSentence
from gramjudge_training.evaluation.intervals import estimate_binary_scores, estimate_graded_scores
from support import run_command


def build_pairs(labels, probabilities):
    return [
        (LabelledSentence("", bool(label)), Sentence("", 0, 0, "judged", p > 0.5, p, "", [], None))
        for label, p in zip(labels, map(float, probabilities), strict=True)
    ]


def write_labels(directory, labels):
    (path := directory / "a.csv").write_text("text;label\n" + "".join(f"A.;{x}\n" for x in labels))
    return path


def test_binary_scores_equal_those_of_scikit_learn():
    generator = np.random.default_rng(0)
    labels = generator.random(200) < 0.6
    probabilities = (0.3 * labels + 0.7 * generator.random(200)).round(1)  # with ties
    estimates = estimate_binary_scores(build_pairs(labels, probabilities))
    scores, intervals = estimates["scores"], estimates["intervals"]
    assert scores["auc"] == pytest.approx(roc_auc_score(labels, probabilities))
    assert scores["mcc"] == pytest.approx(matthews_corrcoef(labels, probabilities > 0.5))
    assert all(intervals[name][0] < score < intervals[name][1] for name, score in scores.items())


def test_a_perfect_score_has_no_interval_of_zero_width():
    intervals = estimate_binary_scores(build_pairs([1, 0] * 10, [0.9, 0.1] * 10))["intervals"]
    assert intervals["false_alarms"] == pytest.approx((0, 0.2775), abs=1e-4)
    assert "auc" not in intervals


def test_correlations_equal_those_of_scipy():
    generator = np.random.default_rng(0)
    grades = generator.integers(1, 6, 300)
    probabilities = grades / 10 + generator.random(300) / 2
    estimates = estimate_graded_scores(build_pairs(grades, probabilities), list(grades))
    pearson = stats.pearsonr(grades, probabilities)
    assert estimates["scores"]["spearman"] == pytest.approx(
        stats.spearmanr(grades, probabilities)[0]
    )
    assert estimates["scores"]["pearson"] == pytest.approx(pearson.statistic)
    assert estimates["intervals"]["pearson"] == pytest.approx(
        pearson.confidence_interval(), abs=0.02
    )


def test_constant_labels_have_no_correlation():
    estimates = estimate_graded_scores(build_pairs([1] * 12, np.linspace(0, 1, 12)), [3] * 12)
    assert estimates == {"scores": {"mean_label": 3}, "intervals": {}}


def test_a_scale_is_detected_but_cannot_be_trained_on(tmp_path):
    path = write_labels(tmp_path, ["1", "2,5", "4.0", "−1"])
    assert read_evaluation_set(path).grades == [1, 2.5, 4, -1]
    with pytest.raises(InputError, match="line 3: the label is '2,5'"):
        read_labelled(path)


@pytest.mark.parametrize(
    ("labels", "expected_message"),
    [
        ([0, 1, 1, 11], "line 5: the label is '11'"),
        ([1, 2, 1, 2], "--graded"),
        ([1, 2, 3, "nan"], "line 5: .* must be a number"),
    ],
)
def test_ambiguous_labels_are_rejected(tmp_path, labels, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_evaluation_set(write_labels(tmp_path, labels))


@pytest.mark.parametrize(("labels", "metric"), [((1, 1, 0), "accuracy"), ((5, 4, 1), "mean_label")])
def test_evaluate_scores_each_group(tmp_path, labels, metric):
    rows = "It works.,{},a|b\nThey are black.,{},a|b\nShe have two cats.,{},c\n".format(*labels)
    (path := tmp_path / "a.csv").write_text("text,label,system\n" + rows * 4)
    result = run_command("evaluate", path, "--group-by", "system", "--json", "--out", tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    groups = json.loads(result.stdout)["groups"]
    assert [
        (name, group["sentences"], group["scores"]["predicted_grammatical"])
        for name, group in groups.items()
    ] == [("a|b", 8, 1), ("c", 4, 0)]
    assert groups["c"]["scores"][metric] == 1
    assert "| a\\|b | 8 |" in (tmp_path / "evaluation.md").read_text()
    assert (tmp_path / "correlation.png").exists() == (metric == "mean_label")


def test_a_row_of_totals_is_not_a_graded_sentence(tmp_path):
    (path := tmp_path / "a.csv").write_text("text,label\nA.,2\nB.,3\nTotal,5\n")
    with pytest.raises(InputError, match="line 4: 'Total' appears to be a summary"):
        read_evaluation_set(path)
