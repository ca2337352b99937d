"""Stage 3, scoring: a linear combination of the syntax classifier and the detector features."""

from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramjudge.bundle.loader import Bundle
from gramjudge.bundle.manifest import DETECTOR_FEATURES
from gramjudge.correction.edits import Edit
from gramjudge.correction.exact_errors import find_exact_errors
from gramjudge.neural.detector import MIN_CANDIDATE_LOGIT
from gramjudge.neural.span_decoder import Floats
from gramjudge.options import Options
from gramjudge.prediction import Prediction, interleave_logits, sigmoid
from gramjudge.syntax.features import SparseFeatures

TYPICAL_TOKEN_COUNT = 16
MIN_ERROR_LOGIT = -8.0
# Not fitted, since it must outweigh the other features: they rarely add up to more than 6.
EXACT_ERROR_FEATURE, EXACT_ERROR_WEIGHT = "exact error", -12.0
MAX_LOGIT = 30.0  # above this the probability rounds to 1, and the logit cannot be recovered


class DetectorFeature(NamedTuple):
    name: str
    value: float
    contribution: float  # to the window's logit
    start: int  # the window's tokens that the feature refers to
    end: int


class WindowScore(NamedTuple):
    prediction: Prediction
    syntax_features: SparseFeatures
    syntax_contributions: NDArray[np.float64]  # to `syntax_logit`
    syntax_logit: float
    logit: float  # of "grammatical"
    # Interleaved: gap 0, token 0, gap 1, ...; -inf for context tokens and suppressed errors.
    error_logits: Floats = np.empty(0, np.float32)
    # Those of DETECTOR_FEATURES, then one for each of `exact_errors`.
    detector_features: Sequence[DetectorFeature] = ()
    exact_errors: Sequence[Edit] = ()

    @property
    def fitted_values(self) -> list[float]:
        """The values of DETECTOR_FEATURES, whose weights training fits."""
        return [feature.value for feature in self.detector_features[: len(DETECTOR_FEATURES)]]

    @property
    def exact_error_logit(self) -> float:
        return EXACT_ERROR_WEIGHT * len(self.exact_errors)

    @property
    def probability(self) -> float:
        return sigmoid(min(self.logit, MAX_LOGIT))


class Scorer:
    def __init__(self, bundle: Bundle) -> None:
        self._manifest, self._classifier = bundle.manifest, bundle.syntax
        self._lexicon, self._has_detector = bundle.lexicon, bundle.neural is not None

    def score_batch(self, predictions: Sequence[Prediction]) -> list[WindowScore]:
        vectors = self._classifier.space.extract_features([p.parsed for p in predictions])
        scores = []
        for prediction, features in zip(predictions, vectors, strict=True):
            contributions = self._classifier.compute_contributions(features)
            syntax_logit = float(contributions.sum()) + self._classifier.intercept
            logit = self._combine_logit(syntax_logit, ())
            score = WindowScore(prediction, features, contributions, syntax_logit, logit)
            if self._has_detector:
                window, _, output = prediction
                exact_errors = find_exact_errors(window, output.tags, self._lexicon)
                # The sentence-level heads would classify a truncated window as ungrammatical.
                score = self._add_detector_features(
                    score._replace(exact_errors=exact_errors),
                    interleave_logits(window, output),
                    window.is_whole,
                )
            scores.append(score)
        return scores

    def mask_errors(self, score: WindowScore, ranges: Iterable[tuple[int, int]]) -> WindowScore:
        """Return `score` without the errors in the token `ranges`. An empty range is a gap."""
        error_logits = score.error_logits.copy()
        use_sentence_heads = score.prediction.window.is_whole
        for start, end in ranges:
            masked = error_logits[2 * start + (start < end) : 2 * end + (start == end)]
            # The sentence-level heads would still count a masked error candidate.
            use_sentence_heads &= bool((masked < MIN_CANDIDATE_LOGIT).all())
            masked[:] = -np.inf
            exact_errors = [
                edit
                for edit in score.exact_errors
                if edit[:2] != (start, end) and not (edit.start < end and start < edit.end)
            ]
            use_sentence_heads &= len(exact_errors) == len(score.exact_errors)
            score = score._replace(exact_errors=exact_errors)
        return self._add_detector_features(score, error_logits, use_sentence_heads)

    def get_threshold(self, options: Options) -> float:
        return self._manifest.threshold if options.threshold is None else options.threshold

    def is_grammatical(self, score: WindowScore, options: Options) -> bool:
        return score.probability >= self.get_threshold(options)

    def _add_detector_features(
        self, score: WindowScore, error_logits: Floats, use_sentence_heads: bool
    ) -> WindowScore:
        (words, start, end, _), _, output = score.prediction
        top_index = min(int(error_logits.argmax()) // 2, len(words) - 1)
        # Approximately the logit that any token or gap is erroneous; dominated by the maximum.
        any_error_logit = max(float(np.logaddexp.reduce(error_logits)), MIN_ERROR_LOGIT)
        sentence_logit, sample_logit = output.sentence_logit, output.ngram_sample_logit
        if not use_sentence_heads:
            sentence_logit, sample_logit = min(sentence_logit, any_error_logit), -np.inf
        values = [  # in the order of DETECTOR_FEATURES
            (any_error_logit, top_index, top_index + 1),
            (sentence_logit, start, end),
            (log(len(words) / TYPICAL_TOKEN_COUNT), start, end),  # offsets the length bias above
            (float(np.logaddexp(0, sample_logit)), start, end),  # near 0 for human-written text
        ]
        # `load_bundle` validates the keys. They are absent only in training, before calibration.
        weights = self._manifest.combination.detector_weights
        features = [
            DetectorFeature(name, value, weights[name] * value if weights else 0.0, first, last)
            for name, (value, first, last) in zip(DETECTOR_FEATURES, values, strict=True)
        ]
        features += [
            DetectorFeature(EXACT_ERROR_FEATURE, 1.0, EXACT_ERROR_WEIGHT, edit.start, edit.end)
            for edit in score.exact_errors
        ]
        logit = self._combine_logit(score.syntax_logit, features)
        return score._replace(logit=logit, error_logits=error_logits, detector_features=features)

    def _combine_logit(self, syntax_logit: float, features: Sequence[DetectorFeature]) -> float:
        combination = self._manifest.combination
        return (
            combination.intercept
            + combination.syntax_weight * syntax_logit
            + sum(feature.contribution for feature in features)
        )
