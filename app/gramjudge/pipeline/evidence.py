"""Part of stage 6: the parse tree and the feature contributions of a sentence."""

import sys
from collections.abc import Callable, Sequence

import numpy as np

from gramjudge.bundle.loader import Bundle
from gramjudge.options import EvidenceLevel
from gramjudge.pipeline.offsets import map_range
from gramjudge.pipeline.scoring import MAX_LOGIT
from gramjudge.pipeline.tasks import WindowResult
from gramjudge.prediction import sigmoid
from gramjudge.results import Evidence, Feature, ParseLogProbs
from gramjudge.syntax.tree import join_trees
from gramjudge.text.tokeniser import Tokens

SUMMARY_FEATURE_COUNT = 5  # syntax features at the level "summary"


def build_evidence(
    tokens: Tokens,
    results: Sequence[WindowResult],
    lowest: WindowResult,
    level: EvidenceLevel,
    convert_offset: Callable[[int], int],
    bundle: Bundle,
) -> Evidence:
    """The parse covers all `results`. The features are those of `lowest`, which is one of them."""

    def convert_range(result: WindowResult, start: int, end: int) -> tuple[int, int]:
        first, last = map_range(tokens, *map_range(result.alignment, start, end))
        return convert_offset(first), convert_offset(last)

    score = lowest.score
    parsed, offset = score.prediction.parsed, score.prediction.window.start
    features = [
        Feature("detector", name, *convert_range(lowest, start, end), contribution)
        for name, _, contribution, start, end in score.detector_features
    ]
    ids, _, anchors = score.syntax_features
    contributions = score.syntax_contributions * bundle.manifest.combination.syntax_weight
    order = np.argsort(-abs(contributions), kind="stable")
    for i in order[: None if level == "full" else SUMMARY_FEATURE_COUNT].tolist():
        kind, pattern, start, end = bundle.syntax.space.describe_feature(
            int(ids[i]), int(anchors[i]), parsed.tree
        )
        span = convert_range(lowest, start + offset, end + offset)
        # With the level "full", a long text repeats most patterns many times.
        features.append(Feature(kind, sys.intern(pattern), *span, float(contributions[i])))
    predictions = [result.score.prediction for result in results]
    listed_total = sum(feature.contribution for feature in features)
    return Evidence(
        parse=str(join_trees([prediction.parsed.tree for prediction in predictions])),
        parse_is_fallback=any(prediction.parsed.fallback for prediction in predictions),
        word_spans=[
            convert_range(result, index, index + 1)
            for result, prediction in zip(results, predictions, strict=True)
            for index in range(prediction.window.start, prediction.window.end)
        ],
        parse_log_probs=ParseLogProbs(round(parsed.pure, 3), round(parsed.noisy, 3)),
        syntax_probability=sigmoid(score.syntax_logit),
        features=features,
        remainder=round(min(score.logit, MAX_LOGIT) - listed_total, 12),
    )
