"""Trains and tests the poster's linear SVMs, and the shipped judge, on one task."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import roc_curve
from sklearn.svm import LinearSVC

from gramjudge.judge import Judge
from gramjudge.syntax.features import list_word_ngrams
from gramjudge.syntax.fragments import Fragments, to_forest
from gramjudge.syntax.tree import Tree
from gramjudge.text.tokeniser import detokenise
from gramjudge_training.evaluation.metrics import get_probability
from gramjudge_training.experiments.ferraro.tasks import Task
from gramjudge_training.experiments.statistics import CorrectnessMask, compute_accuracy
from gramjudge_training.syntax.fragment_counts import extract_fragments
from gramjudge_training.syntax.parsed_treebank import build_pair_labels

C_VALUES = (0.001, 0.003, 0.01, 0.03, 0.1)
TOP_FRAGMENT_COUNT = 4


class TrialResult(NamedTuple):
    dev: float
    test: CorrectnessMask
    c_value: float
    top_fragments: list[tuple[str, float]]  # the highest weights, then the lowest


def _tune_svm(matrices: Sequence[sparse.csr_matrix]) -> tuple[TrialResult, NDArray[np.float64]]:
    train, dev, test = matrices

    def check_predictions(model: LinearSVC, matrix: sparse.csr_matrix) -> CorrectnessMask:
        return np.asarray(model.predict(matrix) == build_pair_labels(matrix.shape[0]))

    models = [
        LinearSVC(C=c, dual=True, tol=0.01, random_state=0).fit(
            train, build_pair_labels(train.shape[0])
        )
        for c in C_VALUES
    ]
    best = max(models, key=lambda model: compute_accuracy(check_predictions(model, dev)))
    return TrialResult(
        compute_accuracy(check_predictions(best, dev)), check_predictions(best, test), best.C, []
    ), best.coef_[0]


def run_bigram_trial(task: Task) -> TrialResult:
    counter = CountVectorizer(analyzer=lambda tree: list_word_ngrams(tree.words), binary=True).fit(
        task.train
    )
    return _tune_svm([counter.transform(trees) for trees in task])[0]


def _build_matrix(fragments: Fragments, trees: Sequence[Tree]) -> sparse.csr_matrix:
    forest = to_forest(trees, fragments.rule_ids)
    columns, roots, _ = map(np.concatenate, zip(*fragments.match_forest(forest), strict=True))
    rows = forest.first_nodes.searchsorted(roots, "right") - 1
    return sparse.csr_matrix(
        (np.ones(len(rows)), (rows, columns)), (len(trees), len(fragments))
    ).sign()


def run_fragment_trial(task: Task, max_size: int, max_fragments: int) -> TrialResult:
    """`max_size=1` uses production rules only."""
    fragments = extract_fragments(task.train, max_size, max_fragments)
    fitted, weights = _tune_svm([_build_matrix(fragments, trees) for trees in task])
    ranked = len(fragments.rules) + np.argsort(-weights[len(fragments.rules) :])
    chosen = [*ranked[:TOP_FRAGMENT_COUNT], *ranked[::-1][:TOP_FRAGMENT_COUNT]]
    return fitted._replace(
        top_fragments=[(fragments.format_pattern(i), float(weights[i])) for i in chosen]
    )


def run_judge_trial(task: Task, judge: Judge) -> CorrectnessMask:
    """Test `judge` at the threshold with the highest accuracy on dev."""
    dev, test = (
        np.array(
            [
                *map(
                    get_probability,
                    judge.judge_sentences(
                        [detokenise(t.words) for t in trees], evidence="none"
                    ).sentences,
                )
            ]
        )
        for trees in (task.dev, task.test)
    )
    false_rates, true_rates, thresholds = roc_curve(build_pair_labels(len(dev)), dev)
    return np.asarray(
        (test >= thresholds[np.argmax(true_rates - false_rates)]) == build_pair_labels(len(test))
    )
