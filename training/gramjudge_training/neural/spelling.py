"""Fits the spelling model's ranking on held-out misspellings."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from gramjudge.correction.spelling import SpellingCorrector, SpellingModel
from gramjudge.pipeline.inference import Backend
from gramjudge.text.ngrams import NgramCounts
from gramjudge.text.windows import MAX_WINDOW_TOKENS
from gramjudge_training.batch_inference import predict_sentences
from gramjudge_training.corpora.learners import AnnotatedSentence
from gramjudge_training.neural.preparation import PreparedCorpora, count_ngrams
from gramjudge_training.noise.learner_patterns import list_misspellings

L2_PENALTY = 0.5


def _count_repeated_bigrams(corpora: PreparedCorpora) -> NgramCounts:
    """Return the bigrams that occur more than once in edited text and corrected learner text."""
    tables = corpora.generators.models.bigrams, count_ngrams(corpora.corrected_sentences, 2)
    hashes, indices = np.unique(np.concatenate([t.hashes for t in tables]), return_inverse=True)
    totals = np.bincount(indices, np.concatenate([table.counts for table in tables]))
    counts = totals.clip(max=np.iinfo(np.uint16).max).astype(np.uint16)
    return NgramCounts(hashes[counts > 1], counts[counts > 1])


def fit_spelling_model(
    backend: Backend, corpora: PreparedCorpora, held_out: Sequence[AnnotatedSentence]
) -> SpellingModel:
    lexicon = corpora.generators.models.lexicon
    # The empty pair keeps the table from being empty in the open profile.
    misspelling_counts = NgramCounts.from_ngrams([("", ""), *corpora.generators.misspellings])
    model = SpellingModel(_count_repeated_bigrams(corpora), misspelling_counts, [])
    corrector, sentences = (
        SpellingCorrector(lexicon, model),
        [
            s
            for s in held_out
            if len(s.words) <= MAX_WINDOW_TOKENS and list_misspellings([s], lexicon)
        ],
    )
    cases = []
    for sentence, prediction in zip(
        sentences,
        predict_sentences(backend.predict_batch, [s.words for s in sentences]),
        strict=True,
    ):
        padded = ["<s>", *sentence.words, "</s>"]
        for start, end, correction in sentence.edits:
            if (
                correction
                and end - start == 1
                and padded[end].isalpha()
                and padded[end] not in lexicon
            ):
                candidates, features = corrector.compute_features(
                    padded[start], padded[end], padded[end + 1], prediction.parsed.tree.tags[start]
                )
                if candidates:
                    cases.append(
                        (
                            features,
                            np.array([c == " ".join(correction).lower() for c in candidates]),
                        )
                    )
    features, is_correct = (np.concatenate(column) for column in zip(*cases, strict=True))
    case_indices = np.repeat(np.arange(len(cases)), [len(chosen) for _, chosen in cases])

    def compute_loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        """Return the softmax loss over the candidates and a null class, and its gradient."""
        logits = features @ weights
        odds = np.exp(logits.clip(max=50))
        totals = 1 + np.bincount(case_indices, odds)
        value = np.log(totals).sum() - logits[is_correct].sum() + L2_PENALTY * weights @ weights
        return value, (
            odds / totals[case_indices] - is_correct
        ) @ features + 2 * L2_PENALTY * weights

    model.weights = minimize(
        compute_loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B"
    ).x.tolist()
    return model
