"""Fits the manifest's `issue_confidence` and `confidence_calibration` on held-out gold edits."""

from collections.abc import Sequence
from dataclasses import replace

from gramjudge.bundle.loader import Bundle
from gramjudge.judge import Judge
from gramjudge.pipeline.inference import Backend
from gramjudge.pipeline.pipeline import Pipeline
from gramjudge.prediction import compute_logit
from gramjudge_training.corpora.m2 import LabelledSentence
from gramjudge_training.evaluation.metrics import Pair, compute_edit_scores
from gramjudge_training.progress import console
from gramjudge_training.syntax.classifier import create_logistic_regression

ISSUE_CONFIDENCES = (0.45, 0.55)


def calibrate_issues(
    bundle: Bundle, backend: Backend, annotated: Sequence[LabelledSentence]
) -> None:
    if not annotated:
        return
    manifest, results = bundle.manifest, {}
    manifest.confidence_calibration = (1.0, 0.0)
    judge = Judge(Pipeline(bundle, backend))
    for value in ISSUE_CONFIDENCES:
        manifest.issue_confidence = value
        judgement = judge.judge_sentences((gold.text for gold in annotated), evidence="none")
        pairs = list(zip(annotated, judgement.sentences, strict=True))
        results[value] = compute_edit_scores(pairs)["word_f05"], pairs
        console.log(f"issue_confidence {value}: token F0.5 {results[value][0]:.3f}")
    manifest.issue_confidence = max(results, key=lambda value: results[value][0])
    manifest.confidence_calibration = fit_confidence(results[manifest.issue_confidence][1])


def label_issues(pairs: Sequence[Pair]) -> list[tuple[float, bool]]:
    """Return each issue's confidence, and whether it marks a token of a gold edit."""
    return [
        (issue.confidence, compute_edit_scores([(gold, single)])["word_precision"] > 0)
        for gold, result in pairs
        for issue in result.issues
        if issue.type != "structure"
        for single in [replace(result, issues=[issue])]
    ]


def fit_confidence(pairs: Sequence[Pair]) -> tuple[float, float]:
    """Return the slope and intercept of Platt scaling; the identity if one class is absent."""
    labelled = label_issues(pairs)
    if len({is_error for _, is_error in labelled}) < 2:
        return 1.0, 0.0
    logits = [[compute_logit(confidence)] for confidence, _ in labelled]
    model = create_logistic_regression(1.0).fit(logits, [is_error for _, is_error in labelled])
    return round(float(model.coef_[0, 0]), 3), round(float(model.intercept_[0]), 3)
