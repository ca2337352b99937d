"""Splits a long sentence into overlapping windows at probable clause boundaries."""

from collections.abc import Sequence
from typing import NamedTuple

from gramjudge.text.lexicon import capitalise
from gramjudge.text.word_classes import CONJUNCTIONS, SUBJECT_PRONOUNS

MAX_WINDOW_TOKENS = 62  # at MAX_SUBWORDS_PER_TOKEN each, these fill the encoder's 512 positions
CONTEXT_TOKENS = 9
_MIN_SCORED_TOKENS, _MAX_SCORED_TOKENS = 15, MAX_WINDOW_TOKENS - 2 * CONTEXT_TOKENS


class Window(NamedTuple):
    """The unit of inference. `words[start:end]` are scored; the others are context tokens."""

    words: Sequence[str]
    start: int
    end: int
    offset: int = 0  # index of words[0] in the sentence

    @property
    def is_whole(self) -> bool:
        return self.end - self.start == len(self.words)


def _score_boundary(words: Sequence[str], index: int) -> float:
    before, word, following = (w.lower() for w in words[index - 1 : index + 2])
    opens_clause = word in CONJUNCTIONS or word == "then"
    return (
        6 * (before in (";", ":", ".", "!", "?"))
        + 2 * (before == ",")
        + opens_clause * (1 + 2 * (following in SUBJECT_PRONOUNS))
        + 1.5 * (word in SUBJECT_PRONOUNS - {"it", "you"} and before not in CONJUNCTIONS)
        - 9 * (not word.isalnum() or before == "-")
    )


def split_into_windows(words: Sequence[str]) -> list[Window]:
    if len(words) <= MAX_WINDOW_TOKENS:
        return [Window(words, 0, len(words))]
    windows, start = [], 0
    while start < len(words):
        end = len(words)
        if end - start > _MAX_SCORED_TOKENS:
            max_end = min(start + _MAX_SCORED_TOKENS, end - CONTEXT_TOKENS)
            end = max(
                range(max_end, start + _MIN_SCORED_TOKENS, -1),
                key=lambda index: _score_boundary(words, index),
            )
        # Context that starts like a sentence keeps the network from flagging the truncation.
        context_starts = range(start - CONTEXT_TOKENS, start - 2)
        offset = start and max(context_starts, key=lambda index: _score_boundary(words, index))
        window_words = [
            capitalise(words[offset]) if start else words[0],
            *words[offset + 1 : end + CONTEXT_TOKENS],
        ]
        windows.append(Window(window_words, start - offset, end - offset, offset))
        start = end
    return windows
