"""Spelling candidates by edit distance and by sound, ranked in context by a logistic model."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import log1p

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel

from gramjudge.correction.phonetics import compute_phonetic_keys, remove_vowels
from gramjudge.text.lexicon import Lexicon, match_case
from gramjudge.text.ngrams import NgramCounts

# Maximum edit distance by frequency rank: frequent words allow a larger distance.
TIER_RANKS, TIER_DISTANCES = (10_000, 35_000), (3, 2, 1)
MAX_CANDIDATES, MAX_WORD_LENGTH = 12, 24
MAX_HOMOPHONES = 3


@dataclass
class SpellingModel:
    bigrams: NgramCounts  # of edited text
    # Counts of (misspelling, correction) pairs in learners' text.
    misspellings: NgramCounts = field(metadata={"key": "slips"})
    weights: list[float]  # of a logistic model of each candidate, the intercept last


def _compute_letter_masks(words: list[str]) -> NDArray[np.uint32]:
    """Return a bit mask of the letters in each word."""
    codes = np.array(["".join(words)]).view(np.uint32)
    starts = np.cumsum([0, *map(len, words[:-1])])
    return np.asarray(np.bitwise_or.reduceat(1 << codes % 32, starts), np.uint32)


class SpellingCorrector:
    def __init__(self, lexicon: Lexicon, model: SpellingModel) -> None:
        self._lexicon, self.model = lexicon, model
        by_rank = np.array(list(lexicon.counts), object)
        lengths = np.array([len(word) for word in by_rank])
        ranks = lengths.argsort(kind="stable")
        self._words, self._letter_masks = (
            by_rank[ranks],
            _compute_letter_masks(by_rank[ranks].tolist()),
        )
        self._max_distances = np.array(TIER_DISTANCES, np.uint8)[np.digitize(ranks, TIER_RANKS)]
        self._first_of_length = lengths[ranks].searchsorted(np.arange(MAX_WORD_LENGTH + 4))
        frequent = by_rank[: TIER_RANKS[0]].tolist()
        self._words_by_sound = defaultdict[str, list[str]](list)
        for key, word in zip(compute_phonetic_keys(frequent), frequent, strict=True):
            self._words_by_sound[key].append(word)
        self._find_candidates_cached = lru_cache(2048)(self._find_candidates)

    def _find_candidates(self, word: str) -> tuple[list[str], NDArray[np.float64]]:
        """Return the candidates for `word`, and their context-independent features."""
        counts = self._lexicon.counts
        length_range = slice(*self._first_of_length[[max(len(word) - 2, 0), len(word) + 3]])
        word_mask, letter_masks = _compute_letter_masks([word])[0], self._letter_masks[length_range]
        max_distances = np.minimum(self._max_distances[length_range], 2 + (len(word) > 5))
        # An edit adds or removes at most one letter, so the masks exclude most words cheaply.
        is_possible = (
            np.maximum(
                np.bitwise_count(letter_masks & ~word_mask),
                np.bitwise_count(word_mask & ~letter_masks),
            )
            <= max_distances
        )
        indices = np.flatnonzero(is_possible)
        words = self._words[length_range][indices].tolist()
        distances = process.cdist([word], words, scorer=OSA.distance, score_cutoff=3)[0]
        near_indices = np.flatnonzero(
            (distances > 0) & (distances <= max_distances[indices])
        ).tolist()
        matches = [(words[i], int(distances[i])) for i in near_indices]
        matches.sort(key=lambda pair: (pair[1], -counts[pair[0]]))
        splits = [(word[:i], word[i:]) for i in range(1, len(word))]
        split_counts = self.model.bigrams.lookup(splits).tolist()
        pairs = {
            " ".join(pair): n
            for pair, n in zip(splits, split_counts, strict=True)
            if n and all(w in counts for w in pair)
        }
        (phonetic_key,) = compute_phonetic_keys([word])
        homophones = self._words_by_sound.get(phonetic_key, [])[:MAX_HOMOPHONES]
        # A homophone counts as one edit, however many letters differ.
        distances_by_word = dict.fromkeys([*pairs, *(w for w in homophones if w != word)], 1)
        for match, distance in matches[:MAX_CANDIDATES]:
            distances_by_word.setdefault(match, distance)
        candidates = list(distances_by_word.items())[:MAX_CANDIDATES]
        misspelling_counts = self.model.misspellings.lookup(
            (word, candidate) for candidate, _ in candidates
        ).tolist()
        min_distance = min((distance for _, distance in candidates), default=0)
        others = compute_phonetic_keys([word, *dict(candidates)])[1:]
        consonants = remove_vowels(phonetic_key)
        feature_rows = []
        for (candidate, distance), misspelling_count, other in zip(
            candidates, misspelling_counts, others, strict=True
        ):
            feature_rows.append([
                distance, distance - min_distance, Indel.normalized_distance(word, candidate),
                OSA.distance(phonetic_key, other), consonants == remove_vowels(other),
                word[0] == candidate[0], word[-1] == candidate[-1], " " in candidate,
                log1p(counts.get(candidate) or pairs[candidate]),
                log1p(misspelling_count), misspelling_count > 0,
                candidate in self._lexicon.capitalised,
            ])  # fmt: skip
        return [candidate for candidate, _ in candidates], np.array(feature_rows, float)

    def compute_features(
        self, before: str, word: str, after: str, tag: str
    ) -> tuple[list[str], NDArray[np.float64]]:
        if not 1 < len(word) <= MAX_WORD_LENGTH:
            return [], np.empty((0, 0))
        candidates, static_features = self._find_candidates_cached(word.lower())
        if not candidates:
            return [], static_features
        pairs = [(before, c.partition(" ")[0]) for c in candidates]
        pairs += [(c.rpartition(" ")[2], after) for c in candidates]
        tag = {"VBP": "VB"}.get(tag, tag)
        matches_tag = [c in self._lexicon.get_forms(c).get(tag, ()) for c in candidates]
        context = np.ones((5, len(candidates)))  # the last is the intercept's
        context[:2] = np.log1p(self.model.bigrams.lookup(pairs)).reshape(2, -1)
        context[2], context[3] = matches_tag, static_features[:, -1] * tag.startswith("NNP")
        return candidates, np.concatenate([static_features, context.T], 1)

    def rank_in_context(
        self, words: Sequence[str], index: int, tag: str
    ) -> list[tuple[str, float]]:
        """Return the top three candidates for `words[index]`, each with its probability."""
        before, word, after = ["<s>", *words, "</s>"][index : index + 3]
        candidates, features = self.compute_features(before, word, after, tag)
        if not candidates:
            return []
        odds = np.exp(features @ self.model.weights)
        probabilities = odds / (1 + odds.sum())
        best = [
            (candidates[i], float(probabilities[i]))
            for i in np.argsort(-probabilities, kind="stable")[:3]
        ]
        return [
            (self._restore_case(candidate, word), probability) for candidate, probability in best
        ]

    def _restore_case(self, candidate: str, word: str) -> str:
        return match_case(self._lexicon.capitalised.get(candidate, candidate), word)
