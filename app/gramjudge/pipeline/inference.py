"""Stage 2, inference: the `Backend` protocol and its neural, benepar and PCFG implementations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from gramjudge.bundle.loader import Bundle
from gramjudge.neural.detector import Detector, DetectorOutput
from gramjudge.prediction import Prediction
from gramjudge.syntax.benepar_parser import BeneparParser
from gramjudge.syntax.features import ParsedSentence
from gramjudge.syntax.pcfg import Grammar
from gramjudge.syntax.tree import Tree
from gramjudge.text.windows import Window


class Backend(Protocol):
    def predict_batch(
        self, windows: Sequence[Window], use_intra_op_threads: bool = False
    ) -> list[Prediction]:
        """Return one prediction for each window, independent of the rest of the batch.

        If `use_intra_op_threads` is true, no other batch is running and all threads may be used.
        """

    def detect_batch(
        self, windows: Sequence[Window], use_intra_op_threads: bool = False
    ) -> list[DetectorOutput]:
        """Return only the detector's part of each prediction."""
        predictions = self.predict_batch(windows, use_intra_op_threads)
        return [prediction.detector_output for prediction in predictions]


@dataclass(frozen=True)
class NeuralBackend(Backend):
    pure: Grammar
    noisy: Grammar
    detector: Detector

    def predict_batch(
        self, windows: Sequence[Window], use_intra_op_threads: bool = False
    ) -> list[Prediction]:
        trees, outputs = zip(*self.detector(windows, use_intra_op_threads), strict=True)
        parsed = _score_trees(trees, self.pure, self.noisy)
        return list(map(Prediction, windows, parsed, outputs, strict=True))

    def detect_batch(
        self, windows: Sequence[Window], use_intra_op_threads: bool = False
    ) -> list[DetectorOutput]:
        return self.detector.detect_errors(windows, use_intra_op_threads)


@dataclass(frozen=True)
class BeneparBackend(Backend):
    pure: Grammar
    noisy: Grammar
    parser: BeneparParser

    def predict_batch(
        self, windows: Sequence[Window], use_intra_op_threads: bool = False
    ) -> list[Prediction]:
        trees = self.parser([words[start:end] for words, start, end, _ in windows])
        parsed = _score_trees(trees, self.pure, self.noisy)
        return list(map(Prediction, windows, parsed, strict=True))


@dataclass(frozen=True)
class PcfgBackend(Backend):
    """Parses with both grammars, and returns the tree with the higher probability."""

    pure: Grammar
    noisy: Grammar

    def predict_batch(
        self, windows: Sequence[Window], use_intra_op_threads: bool = False
    ) -> list[Prediction]:
        predictions = []
        for window in windows:
            words = window.words[window.start : window.end]
            parsed = ParsedSentence.from_parses(self.pure.parse(words), self.noisy.parse(words))
            predictions.append(Prediction(window, parsed))
        return predictions


def create_backend(bundle: Bundle, threads: int = 1) -> Backend:
    if neural := bundle.neural:
        detector = Detector(neural.directory, neural.labels, bundle.lexicon, threads)
        return NeuralBackend(bundle.pure, bundle.noisy, detector)
    if benepar_model := bundle.manifest.benepar_model:
        return BeneparBackend(bundle.pure, bundle.noisy, BeneparParser(benepar_model))
    return PcfgBackend(bundle.pure, bundle.noisy)


def _score_trees(trees: Sequence[Tree], pure: Grammar, noisy: Grammar) -> list[ParsedSentence]:
    # One grammar at a time, so that its rules stay in the CPU cache.
    pure_log_probs = [pure.compute_pruned_log_prob(tree) for tree in trees]
    noisy_log_probs = [noisy.compute_pruned_log_prob(tree) for tree in trees]
    return list(map(ParsedSentence, trees, pure_log_probs, noisy_log_probs, strict=True))
