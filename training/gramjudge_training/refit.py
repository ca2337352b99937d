"""Refits a bundle's syntax classifier and final combination on a user's labelled sentences.

Both are fitted as corrections to the bundle's own log-odds, so a few sentences move them a little
and many move them far.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import expit

from gramjudge.bundle.loader import Bundle
from gramjudge.bundle.manifest import DETECTOR_FEATURES, Combination, Source
from gramjudge.errors import InputError
from gramjudge.pipeline.inference import create_backend
from gramjudge.pipeline.scoring import Scorer
from gramjudge.text.tokeniser import tokenise
from gramjudge.text.windows import MAX_WINDOW_TOKENS
from gramjudge_training.batch_inference import fits_one_window, predict_sentences
from gramjudge_training.corpora.m2 import LabelledSentence
from gramjudge_training.evaluation.metrics import (
    compute_sentence_scores,
    describe_inversion,
    select_threshold,
)
from gramjudge_training.syntax.classifier import (
    REGULARISATION,
    build_feature_matrix,
    create_logistic_regression,
    cross_validate_logits,
)

MIN_PER_CLASS = 20
PRIOR_SCALE = 10.0  # multiplies the bundle's own log-odds, so their weight is barely regularised
COMBINATION_REGULARISATION = 0.02


class RefitResult(NamedTuple):
    bundle: Bundle
    scores_before: dict[str, float]
    scores_after: dict[str, float]  # with cross-validated syntax logits


def refit_bundle(
    bundle: Bundle, labelled: Sequence[LabelledSentence], source: str, false_positive_rate: float
) -> RefitResult:
    tokenised = ((tokenise(sentence.text).words, sentence.grammatical) for sentence in labelled)
    usable = [(words, label) for words, label in tokenised if fits_one_window(words)]
    grammatical = [label for _, label in usable]
    if min(grammatical_count := sum(grammatical), len(usable) - grammatical_count) < MIN_PER_CLASS:
        raise InputError(
            f"{source} has {grammatical_count} grammatical and {len(usable) - grammatical_count} "
            f"ungrammatical sentences of up to {MAX_WINDOW_TOKENS} words; a refit needs at least "
            f"{MIN_PER_CLASS} of each"
        )
    scorer, syntax, old_combination = Scorer(bundle), bundle.syntax, bundle.manifest.combination
    feature_vectors, syntax_logits, detector_features, old_probabilities = [], [], [], []
    exact_error_logits = []
    for prediction in predict_sentences(
        create_backend(bundle).predict_batch, [words for words, _ in usable]
    ):
        score = scorer.score_batch([prediction])[0]
        feature_vectors.append(score.syntax_features)
        syntax_logits.append([PRIOR_SCALE * score.syntax_logit])
        detector_features.append(score.fitted_values)
        exact_error_logits.append(score.exact_error_logit)
        old_probabilities.append(score.probability)
    if inversion := describe_inversion(grammatical, old_probabilities):
        raise InputError(f"{source}: {inversion}")

    matrix = sparse.hstack(
        [syntax_logits, build_feature_matrix(feature_vectors, len(syntax.space))], "csr"
    )
    model = create_logistic_regression(REGULARISATION).fit(matrix, grammatical)
    prior_weight = PRIOR_SCALE * float(model.coef_[0, 0])
    weights = (prior_weight * syntax.weights + model.coef_[0, 1:]).astype(np.float32)
    new_syntax = replace(
        syntax,
        weights=weights,
        intercept=prior_weight * syntax.intercept + float(model.intercept_[0]),
    )

    # Stratified, so that every fold has both classes.
    groups = np.argsort(np.argsort(grammatical, kind="stable")) % 3
    features = np.column_stack(
        [
            cross_validate_logits(matrix, grammatical, groups.tolist(), REGULARISATION),
            detector_features,
        ]
    )
    names = DETECTOR_FEATURES[: features.shape[1] - 1]
    old_weights = np.array(
        [
            old_combination.syntax_weight,
            *(old_combination.detector_weights[name] for name in names),
        ]
    )
    inputs = np.column_stack([PRIOR_SCALE * features @ old_weights, features])
    combination_model = create_logistic_regression(COMBINATION_REGULARISATION).fit(
        inputs, grammatical
    )
    syntax_weight, *detector = (
        PRIOR_SCALE * combination_model.coef_[0, 0] * old_weights + combination_model.coef_[0, 1:]
    ).tolist()
    manifest = bundle.manifest.model_copy()
    manifest.combination = Combination(
        intercept=combination_model.intercept_[0],
        syntax_weight=syntax_weight,
        detector_weights=dict(zip(names, detector, strict=True)),
    )
    new_probabilities = expit(combination_model.decision_function(inputs) + exact_error_logits)
    manifest.threshold = select_threshold(new_probabilities[grammatical], false_positive_rate)
    manifest.training_data = [
        *manifest.training_data,
        Source(name=source, licence="the trainer's own"),
    ]

    def compute_scores(probabilities: ArrayLike, threshold: float) -> dict[str, float]:
        predicted = np.asarray(probabilities) >= threshold
        return compute_sentence_scores(grammatical, predicted, probabilities) | {
            "threshold": threshold
        }

    return RefitResult(
        replace(bundle, manifest=manifest, syntax=new_syntax),
        compute_scores(old_probabilities, bundle.manifest.threshold),
        compute_scores(new_probabilities, manifest.threshold),
    )
