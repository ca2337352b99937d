"""The papers' features of a parsed sentence, and the linear classifier over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramjudge.results import FeatureKind
from gramjudge.syntax.fragments import Fragments, Integers, to_forest
from gramjudge.syntax.pcfg import Parse, select_best_parse
from gramjudge.syntax.tree import Tree
from gramjudge.text.ngrams import hash_ngram, list_ngrams

PROBABILITY_FEATURES = (
    "log probability per word under the Pure grammar",
    "how much likelier under the Noisy grammar",
    "whether likelier under the Noisy grammar",
    "log of the number of words",
)
MAX_LOG_RATIO = 8.0


class ParsedSentence(NamedTuple):
    tree: Tree
    pure: float  # log probabilities
    noisy: float
    fallback: bool = False

    @classmethod
    def from_parses(cls, pure: Parse, noisy: Parse) -> ParsedSentence:
        best = select_best_parse(pure, noisy)
        return cls(best.tree, pure.log_prob, noisy.log_prob, best.fallback)


class SparseFeatures(NamedTuple):
    """A sparse feature vector, with the first occurrence of each feature in `anchors`."""

    ids: Integers
    values: NDArray[np.float64]
    anchors: Integers  # node index of a rule or fragment; index into list_word_ngrams of an n-gram


def list_word_ngrams(words: Sequence[str]) -> list[tuple[str, ...]]:
    """Return the unigrams, then the bigrams."""
    return [*zip(words, strict=True), *list_ngrams(words, 2)]


def compute_probability_features(parsed: ParsedSentence) -> list[float]:
    length = len(parsed.tree.words)
    ratio = min(max(parsed.noisy - parsed.pure, -MAX_LOG_RATIO), MAX_LOG_RATIO)
    # Centred on an ordinary sentence, so that a contribution shows what is unusual.
    return [parsed.pure / length + 6.5, ratio, min(max(ratio, -2), 2), float(np.log(length / 16))]


@dataclass
class FeatureSpace:
    """Feature IDs are ordered: rules, fragments, n-grams, parse probability features."""

    fragments: Fragments
    ngram_hashes: Integers  # sorted; hashes, so that a bundle quotes no corpus

    def __len__(self) -> int:
        return self._first_probability + len(PROBABILITY_FEATURES)

    @cached_property
    def _first_probability(self) -> int:
        return len(self.fragments) + len(self.ngram_hashes)

    def extract_features(self, sentences: Sequence[ParsedSentence]) -> list[SparseFeatures]:
        forest = to_forest([sentence.tree for sentence in sentences], self.fragments.rule_ids)
        levels = list(self.fragments.match_forest(forest))
        roots = np.concatenate([level.roots for level in levels])
        sentence_ids = forest.first_nodes.searchsorted(roots, "right") - 1
        ngrams = [list_word_ngrams(sentence.tree.words) for sentence in sentences]
        hashes = np.array([hash_ngram(ngram) for sentence in ngrams for ngram in sentence])
        ngram_sentence_ids = np.repeat(
            np.arange(len(ngrams)), [len(sentence) for sentence in ngrams]
        )
        ngram_anchors = np.arange(len(hashes)) - ngram_sentence_ids.searchsorted(ngram_sentence_ids)
        indices = self.ngram_hashes.searchsorted(hashes)
        known = np.flatnonzero(indices < len(self.ngram_hashes))
        known = known[self.ngram_hashes[indices[known]] == hashes[known]]
        dense = np.arange(len(sentences) * len(PROBABILITY_FEATURES))
        dense_sentence_ids, dense_ids = np.divmod(dense, len(PROBABILITY_FEATURES))

        ids = np.concatenate(
            [
                *(level.fragments for level in levels),
                indices[known] + len(self.fragments),
                dense_ids + self._first_probability,
            ]
        )
        anchors = np.concatenate(
            [roots - forest.first_nodes[sentence_ids], ngram_anchors[known], dense * 0]
        )
        sentence_ids = np.concatenate([sentence_ids, ngram_sentence_ids[known], dense_sentence_ids])
        values = np.ones(len(ids))
        values[-len(dense) :] = [
            v for sentence in sentences for v in compute_probability_features(sentence)
        ]
        _, order = np.unique(sentence_ids * len(self) + ids, return_index=True)
        ids, values, anchors = ids[order], values[order], anchors[order]
        bounds = sentence_ids[order].searchsorted(np.arange(len(sentences) + 1)).tolist()
        return [SparseFeatures(ids[a:b], values[a:b], anchors[a:b]) for a, b in pairwise(bounds)]

    def describe_feature(
        self, feature: int, anchor: int, tree: Tree
    ) -> tuple[FeatureKind, str, int, int]:
        """Return the kind, the pattern and the token range of `feature` at `anchor`."""
        length = len(tree.words)
        if feature >= self._first_probability:
            return (
                "parse_probability",
                PROBABILITY_FEATURES[feature - self._first_probability],
                0,
                length,
            )
        if feature >= len(self.fragments):
            if anchor < length:
                return "ngram", tree.words[anchor].lower(), anchor, anchor + 1
            gap = anchor - length
            pair = " ".join(list_ngrams(tree.words, 2)[gap]).lower()
            return "ngram", pair, max(gap - 1, 0), min(gap + 1, length)
        kind: FeatureKind = "rule" if feature < len(self.fragments.rules) else "fragment"
        return (
            kind,
            self.fragments.format_pattern(feature),
            tree.nodes.starts[anchor],
            tree.nodes.ends[anchor],
        )


@dataclass
class SyntaxClassifier:
    """Calibrated: the weighted sum is the log-odds that the sentence is grammatical."""

    space: FeatureSpace
    weights: NDArray[np.float32]
    intercept: float

    def compute_contributions(self, features: SparseFeatures) -> NDArray[np.float64]:
        return self.weights[features.ids] * features.values
