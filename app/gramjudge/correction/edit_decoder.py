"""Decodes the detector's output into detected errors, each with its correction candidates."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from gramjudge.correction.edits import Words
from gramjudge.correction.spelling import SpellingCorrector
from gramjudge.neural import edit_tags
from gramjudge.neural.detector import DetectorOutput
from gramjudge.neural.labels import Labels
from gramjudge.neural.span_decoder import Floats
from gramjudge.prediction import sigmoid
from gramjudge.text.lexicon import Lexicon, match_case

MAX_EDIT_TAGS, MAX_CANDIDATES = 5, 3
MIN_TAG_PROBABILITY = 0.04
MIN_LINKED_LOGIT = 0.0  # minimum error logit for a token to join the adjacent edit
MAX_EDIT_TOKENS = 5


class Candidate(NamedTuple):
    words: Words
    probability: float  # conditional on the tokens being erroneous


class DetectedError(NamedTuple):
    """An error in `window.words[start:end]`. If `start == end`, a token is missing there."""

    start: int
    end: int
    confidence: float
    candidates: list[Candidate]


class EditDecoder:
    def __init__(
        self, labels: Labels, lexicon: Lexicon, spelling_corrector: SpellingCorrector
    ) -> None:
        self._labels, self._lexicon, self._spelling_corrector = labels, lexicon, spelling_corrector

    def decode_errors(
        self, words: Sequence[str], output: DetectorOutput, logits: Floats, min_logit: float
    ) -> list[DetectedError]:
        """Return the errors whose logit is at least `min_logit`, in descending order of logit."""
        errors, consumed = [], set[int]()
        positions = np.flatnonzero(logits >= min_logit).tolist()
        for position in sorted(positions, key=lambda position: -logits[position]):
            if position in consumed:
                continue
            start, is_word = divmod(position, 2)
            end = start + is_word
            if is_word:
                start, end = _find_linked_range(start, output, logits, consumed)
                candidates = self._generate_replacements(words, start, end, output)
            else:
                top_labels = _get_top_labels(output.insertion_top_k[start], self._labels.insertions)
                candidates = [
                    Candidate(self._restore_case(text.split(), ""), p) for text, p in top_labels
                ]
            consumed.update(range(2 * start + is_word, 2 * end + 1 - is_word))
            confidence = sigmoid(float(logits[position]))
            if end - start == 1 and candidates and not candidates[0].words:
                # Deleting either duplicate is the same edit, so their probabilities are summed.
                for duplicate in _find_adjacent_duplicates(words, start):
                    confidence = min(1.0, confidence + sigmoid(float(logits[2 * duplicate + 1])))
                    consumed.add(2 * duplicate + 1)
            errors.append(DetectedError(start, end, confidence, candidates[:MAX_CANDIDATES]))
        return errors

    def _generate_replacements(
        self, words: Sequence[str], start: int, end: int, output: DetectorOutput
    ) -> list[Candidate]:
        top_labels = [
            _get_top_labels(output.edit_top_k[index], self._labels.edits)
            for index in range(start, end)
        ]
        old = tuple(words[start:end])
        probabilities: dict[Words, float] = defaultdict(float)
        token_candidates = (
            list(self._apply_edit_tags(words, index, top_labels[index - start], output.tags[index]))
            for index in range(start, end)
        )
        for choice in product(
            *(options[: 6 if len(old) < 3 else 2] for options in token_candidates)
        ):
            probabilities[sum((new for new, _ in choice), ())] += prod(p for _, p in choice)
        # Tags are predicted independently but are correlated, so the product is tempered.
        probabilities = {new: p ** (2 / (len(old) + 1)) for new, p in probabilities.items()}
        if len(old) > 1:
            tag_probabilities = [dict(options) for options in top_labels]
            joined = "".join(old)
            if joined in self._lexicon:
                probabilities[joined,] = max(
                    by_tag.get(edit_tags.JOIN, 0) for by_tag in tag_probabilities
                )
            for split in range(1, len(old)):
                moves = [edit_tags.LATER] * split + [edit_tags.EARLIER] * (len(old) - split)
                agreement = sum(
                    by_tag.get(move, 0)
                    for by_tag, move in zip(tag_probabilities, moves, strict=True)
                )
                probabilities[old[split:] + old[:split]] = (agreement / len(old)) ** 2
        candidates = (
            Candidate(new, min(p, 1.0)) for new, p in probabilities.items() if new != old and p > 0
        )
        return sorted(candidates, key=lambda candidate: -candidate.probability)

    def _apply_edit_tags(
        self, words: Sequence[str], index: int, top_labels: list[tuple[str, float]], tag: str
    ) -> Iterator[tuple[Words, float]]:
        word = words[index]
        case_reference = word if index == 0 or word.isupper() else ""
        for edit_tag, probability in top_labels:
            parts = edit_tag.split()
            spellings: list[tuple[str | None, float]] = []
            if edit_tags.SPELL in parts:
                spellings += self._spelling_corrector.rank_in_context(words, index, tag)
            for spelling, spelling_probability in spellings or [(None, 1.0)]:
                new_parts = [
                    spelling
                    if part == edit_tags.SPELL
                    else edit_tags.apply_tag_part(part, word, tag, self._lexicon)
                    if part.startswith("{")
                    else self._restore_case([part], case_reference)[0]
                    for part in parts
                ]
                if None not in new_parts:
                    new_words = tuple(" ".join(filter(None, new_parts)).split())
                    yield new_words, probability * spelling_probability

    def _restore_case(self, new: Sequence[str], reference: str) -> Words:
        capitalised = self._lexicon.capitalised
        return tuple(
            match_case(capitalised.get(word, word), reference if len(reference) > 1 else "")
            for word in new
        )


def _get_top_labels(top_k: Floats, names: list[str]) -> list[tuple[str, float]]:
    best = zip(*top_k.reshape(2, -1).tolist(), strict=True)
    top_labels = [(names[int(i)], p) for p, i in best if i and p >= MIN_TAG_PROBABILITY]
    return top_labels[:MAX_EDIT_TAGS]


def _find_adjacent_duplicates(words: Sequence[str], index: int) -> list[int]:
    neighbours = (other for other in (index - 1, index + 1) if 0 <= other < len(words))
    return [other for other in neighbours if words[other].lower() == words[index].lower()]


def _find_linked_range(
    index: int, output: DetectorOutput, logits: Floats, consumed: set[int]
) -> tuple[int, int]:
    def is_linked(word: int, gap: int) -> bool:
        position = 2 * word + 1
        is_error = 0 < position < len(logits) and logits[position] >= MIN_LINKED_LOGIT
        return bool(
            is_error and output.link_logits[gap] > 0 and consumed.isdisjoint((position, 2 * gap))
        )

    start, end = index, index + 1
    while end - start < MAX_EDIT_TOKENS and is_linked(end, end):
        end += 1
    while end - start < MAX_EDIT_TOKENS and is_linked(start - 1, start):
        start -= 1
    return start, end
