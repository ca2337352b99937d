"""Trains the syntax classifier from a treebank only, and tests it by error type."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gramjudge.errors import InputError
from gramjudge.pipeline.inference import BeneparBackend
from gramjudge.syntax.benepar_parser import BeneparParser
from gramjudge.syntax.features import ParsedSentence, SyntaxClassifier
from gramjudge.text.windows import Window
from gramjudge_training.noise.foster import KINDS, MinimalPair
from gramjudge_training.progress import track_progress
from gramjudge_training.syntax.classifier import (
    compute_syntax_logits,
    fit_syntax_classifier,
)
from gramjudge_training.syntax.parsed_treebank import (
    ParsedTreebank,
    build_pair_labels,
    flatten_pairs,
)

BENEPAR_BATCH_SIZE = 64


def _parse_pairs(
    data: ParsedTreebank, pairs: Sequence[MinimalPair], fold: int | None, benepar: str | None
) -> list[ParsedSentence]:
    sentences = [tree.words for tree in flatten_pairs(pairs)]
    if not benepar:
        return list(
            map(
                ParsedSentence.from_parses,
                data.parse("Pure", sentences, fold),
                data.parse("Noisy", sentences, fold),
                strict=True,
            )
        )

    def parse() -> list[ParsedSentence]:
        backend = BeneparBackend(
            data.grammar("Pure", fold), data.grammar("Noisy", fold), BeneparParser(benepar)
        )
        windows = [Window(words, 0, len(words)) for words in sentences]
        starts = track_progress(range(0, len(windows), BENEPAR_BATCH_SIZE), "Parsing with benepar")
        return [
            prediction.parsed
            for start in starts
            for prediction in backend.predict_batch(windows[start : start + BENEPAR_BATCH_SIZE])
        ]

    return data.cache.get_or_compute(
        "benepar parses", (data.inputs, fold, benepar, sentences), parse
    )


def train_classifier(data: ParsedTreebank, benepar: str | None = None) -> SyntaxClassifier:
    if benepar and not BeneparParser(benepar).has_tagger:
        raise InputError(
            f'the benepar model "{benepar}" has no part-of-speech tagger, and the syntax features '
            "need tags; use a model trained with --predict-tags, such as benepar_en3"
        )

    def fit() -> SyntaxClassifier:
        by_fold = [
            _parse_pairs(data, pairs, fold, benepar)
            for fold, pairs in enumerate(data.noisy_treebanks.folds)
        ]
        sentences = [sentence for fold in by_fold for sentence in fold]
        return fit_syntax_classifier(
            sentences, build_pair_labels(len(sentences)), [i // 2 for i in range(len(sentences))]
        )

    return data.cache.get_or_compute("syntax classifier", (data.inputs, benepar), fit)


def evaluate_by_error_type(
    data: ParsedTreebank, classifier: SyntaxClassifier, benepar: str | None = None
) -> dict[str, NDArray[np.bool_]]:
    """For "all" and each error type: whether each test sentence is classified correctly."""
    pairs = data.noisy_treebanks.test
    sentences = _parse_pairs(data, pairs, None, benepar)
    predicted = compute_syntax_logits(classifier, sentences) >= 0
    is_correct = predicted == np.array(build_pair_labels(len(sentences)))
    error_types = np.repeat([pair.kind for pair in pairs], 2)
    by_type = {name: is_correct[error_types == name] for name in KINDS if name in error_types}
    return {"all": is_correct} | by_type
