"""The output of inference, which scoring and correction consume."""

from math import exp, log
from typing import NamedTuple

import numpy as np

from gramjudge.neural.detector import DetectorOutput
from gramjudge.neural.span_decoder import Floats
from gramjudge.syntax.features import ParsedSentence
from gramjudge.text.windows import Window

_EMPTY = np.empty(0, np.float32)
NO_DETECTOR_OUTPUT = DetectorOutput(-np.inf, -np.inf, _EMPTY, _EMPTY, _EMPTY, _EMPTY, _EMPTY, [])


class Prediction(NamedTuple):
    window: Window
    parsed: ParsedSentence  # of the scored tokens only
    detector_output: DetectorOutput = NO_DETECTOR_OUTPUT  # the PCFG and benepar backends have none


def sigmoid(logit: float) -> float:
    return 1 / (1 + exp(-max(logit, -700)))


def compute_logit(probability: float) -> float:
    """`probability` is clipped to the range 0.001 to 0.999."""
    probability = min(max(probability, 0.001), 0.999)
    return log(probability / (1 - probability))


def interleave_logits(window: Window, output: DetectorOutput) -> Floats:
    """Return the error logits of gap 0, token 0, gap 1, ...; -inf for the context tokens."""
    words, start, end, _ = window
    logits = np.full(2 * len(words) + 1, -np.inf, np.float32)
    gap_end = end + (end == len(words))
    logits[2 * start : 2 * gap_end : 2] = output.gap_logits[start:gap_end]
    logits[2 * start + 1 : 2 * end : 2] = output.token_logits[start:end]
    return logits
