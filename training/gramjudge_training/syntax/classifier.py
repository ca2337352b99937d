"""Fits the syntax classifier: logistic regression, with Platt scaling folded into its weights."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from gramjudge.syntax.features import (
    PROBABILITY_FEATURES,
    FeatureSpace,
    ParsedSentence,
    SparseFeatures,
    SyntaxClassifier,
    list_word_ngrams,
)
from gramjudge.text.ngrams import hash_ngram
from gramjudge_training.syntax.fragment_counts import extract_fragments

MIN_COUNT = 3
REGULARISATION = 0.03
DENSE_SCALE = 4.0  # multiplies the dense features, so that they are barely regularised
CALIBRATION_FOLDS = 3


def build_feature_space(sentences: Sequence[ParsedSentence]) -> FeatureSpace:
    trees = [sentence.tree for sentence in sentences]
    grams = Counter(hash_ngram(gram) for tree in trees for gram in list_word_ngrams(tree.words))
    hashes = np.array(sorted(gram for gram, n in grams.items() if n >= MIN_COUNT), np.int64)
    return FeatureSpace(extract_fragments(trees, min_rule_count=MIN_COUNT), hashes)


def build_feature_matrix(rows: Sequence[SparseFeatures], width: int) -> sparse.csr_matrix:
    offsets = np.cumsum([0, *(len(row.ids) for row in rows)])
    values, ids = (
        np.concatenate([row.values for row in rows]),
        np.concatenate([row.ids for row in rows]),
    )
    return sparse.csr_matrix((values, ids, offsets), (len(rows), width))


def create_logistic_regression(regularisation: float) -> LogisticRegression:
    return LogisticRegression(alpha=1 / regularisation, solver="newton-cg", tol=1e-5)


def cross_validate_logits(
    matrix: sparse.csr_matrix,
    grammatical: Sequence[bool],
    groups: Sequence[int],
    regularisation: float,
) -> NDArray[np.float64]:
    """Sentences of one group, such as a minimal pair, are held out together."""
    model, folds = create_logistic_regression(regularisation), GroupKFold(CALIBRATION_FOLDS)
    return np.asarray(
        cross_val_predict(
            model, matrix, grammatical, groups=groups, cv=folds, method="decision_function"
        )
    )


def fit_syntax_classifier(
    sentences: Sequence[ParsedSentence], grammatical: Sequence[bool], groups: Sequence[int]
) -> SyntaxClassifier:
    space = build_feature_space(sentences)
    scales = np.ones(len(space))
    scales[-len(PROBABILITY_FEATURES) :] = DENSE_SCALE
    matrix = build_feature_matrix(space.extract_features(sentences), len(space)) @ sparse.diags(
        scales
    )
    model = create_logistic_regression(REGULARISATION).fit(matrix, grammatical)
    platt = create_logistic_regression(1.0).fit(
        cross_validate_logits(matrix, grammatical, groups, REGULARISATION)[:, None], grammatical
    )
    slope = float(platt.coef_[0, 0])
    weights = (slope * scales * model.coef_[0]).astype(np.float32)
    return SyntaxClassifier(
        space, weights, slope * float(model.intercept_[0]) + float(platt.intercept_[0])
    )


def compute_syntax_logits(
    classifier: SyntaxClassifier, sentences: Sequence[ParsedSentence]
) -> NDArray[np.float64]:
    matrix = build_feature_matrix(
        classifier.space.extract_features(sentences), len(classifier.space)
    )
    return np.asarray(matrix @ classifier.weights + classifier.intercept)
