"""Fits the syntax classifier, the final combination and the thresholds on the served network.

A network is over-confident on its own training text, so the last two use held-out text only.
"""

import numpy as np
from scipy.special import expit

from gramjudge.bundle.loader import Bundle
from gramjudge.bundle.manifest import DETECTOR_FEATURES, Combination
from gramjudge.pipeline.inference import Backend
from gramjudge.pipeline.scoring import Scorer
from gramjudge.syntax.features import SyntaxClassifier
from gramjudge.text.tokeniser import tokenise
from gramjudge_training.batch_inference import predict_sentences
from gramjudge_training.evaluation.metrics import (
    compute_sentence_scores,
    select_threshold,
)
from gramjudge_training.markdown import render_table
from gramjudge_training.neural.held_out import HeldOutSets
from gramjudge_training.neural.issue_calibration import calibrate_issues
from gramjudge_training.progress import console
from gramjudge_training.syntax.classifier import create_logistic_regression, fit_syntax_classifier

# By profile, then by kind of held-out text: the default threshold's maximum false positive rate.
# The open profile has no learner text to constrain its threshold, so its one target is lower.
MAX_FALSE_POSITIVE_RATES = {
    "full": {"edited": 0.03, "learners": 0.045},
    "open": {"edited": 0.015},
}
LEARNER_WEIGHT = 3.0  # sample weight in the combination's fit, since their errors are real


def fit_syntax(backend: Backend, held_out: HeldOutSets) -> SyntaxClassifier:
    sentences, grammatical, groups = zip(*held_out.syntax, strict=True)
    return fit_syntax_classifier(
        [prediction.parsed for prediction in predict_sentences(backend.predict_batch, sentences)],
        grammatical,
        groups,
    )


def calibrate_bundle(bundle: Bundle, backend: Backend, held_out: HeldOutSets, profile: str) -> None:
    """Set the manifest's combination and thresholds, and print the ablation."""
    scorer, manifest = Scorer(bundle), bundle.manifest
    kinds = np.array([kind for kind, sentences in held_out.calibration.items() for _ in sentences])
    labelled = [sentence for sentences in held_out.calibration.values() for sentence in sentences]
    window_scores = scorer.score_batch(
        list(predict_sentences(backend.predict_batch, [tokenise(s.text).words for s in labelled]))
    )
    features = np.array([[s.syntax_logit, *s.fitted_values] for s in window_scores])
    exact_error_logits = [s.exact_error_logit for s in window_scores]
    is_grammatical, rows = np.array([sentence.grammatical for sentence in labelled]), []
    weights = np.where(kinds == "learners", LEARNER_WEIGHT, 1.0)
    for name, columns in (
        ("syntax", slice(1)),
        ("detector", slice(1, None)),
        ("both", slice(None)),
    ):
        model = create_logistic_regression(1.0).fit(features[:, columns], is_grammatical, weights)
        probabilities = expit(model.decision_function(features[:, columns]) + exact_error_logits)
        threshold = min(
            select_threshold(probabilities[is_grammatical & (kinds == kind)], rate)
            for kind, rate in MAX_FALSE_POSITIVE_RATES[profile].items()
            if kind in held_out.calibration
        )
        for kind in held_out.calibration:
            scores = compute_sentence_scores(
                is_grammatical[kinds == kind],
                probabilities[kinds == kind] >= threshold,
                probabilities[kinds == kind],
            )
            rows.append(
                [
                    name,
                    kind,
                    *(
                        f"{scores[s]:.3f}" if s in scores else ""
                        for s in ("false_alarms", "caught", "auc")
                    ),
                ]
            )
    console.print(
        render_table(["evidence", "held-out text", "false positive rate", "recall", "AUC"], rows)
    )
    syntax_weight, *detector_weights = model.coef_[0].tolist()
    manifest.threshold = round(threshold, 3)
    manifest.combination = Combination(
        intercept=model.intercept_[0],
        syntax_weight=syntax_weight,
        detector_weights=dict(zip(DETECTOR_FEATURES, detector_weights, strict=True)),
    )
    calibrate_issues(bundle, backend, [sentence for sentence in labelled if sentence.tokens])
