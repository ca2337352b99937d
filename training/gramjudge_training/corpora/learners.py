"""Learner sentences in the served tokenisation, with their gold edits less the stylistic ones."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gramjudge.text.tokeniser import CLITICS, tokenise
from gramjudge_training.corpora.m2 import LabelledSentence, restore_text

_COORDINATORS = frozenset({"and", "or", "but", "so", "because"})
_OPENERS = re.compile(
    r"(?i)in|on|at|after|during|for|last|next|this|every|one|yesterday|today|tomorrow|now|then|"
    r"sometimes|later|nowadays|recently|so|but|and|usually"
)
_CONNECTIVES = re.compile(
    r"(?i)for (example|instance)|in (addition|conclusion|fact|my opinion|other words|summary)"
    r"|on the (other hand|contrary)|after all"
)
_EXPANSIONS = {
    "n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "ca": "can", "wo": "will",
    **dict.fromkeys(("'s", "has"), "is"), **dict.fromkeys(("'d", "had"), "would"),
}  # fmt: skip
_BRITISH = [
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w\w)our", "or"), (r"(?<=\w\w[iy])s(?=e|ing|ation)", "z"),
        (r"(?<=[tb])re(s?)$", r"er\1"), (r"(?<=\w\we)ll(?=ed|ing|er)", "l"), (r"mme", "m"),
        (r"(?<=fen)ce", "se"),
        (r"(?<=log)ue", ""), (r"^grey", "gray"), (r"^mum", "mom"), (r"^aero", "air"),
        (r"(?<=ward)s$", ""),
        (r"(?<=^learn|^dream)t$", "ed"), (r"^maths", "math"), (r"^cosy", "cozy"),
    )
]  # fmt: skip


class TokenEdit(NamedTuple):
    """Words `start` up to `end` become `words`; None where no correction is known."""

    start: int
    end: int
    words: tuple[str, ...] | None


@dataclass
class AnnotatedSentence:
    words: list[str]
    edits: list[TokenEdit]  # sorted, not overlapping

    def apply_edits(self) -> list[str] | None:
        words = list(self.words)
        for start, end, fix in reversed(self.edits):
            if fix is None:
                return None
            words[start:end] = fix
        return words


def convert_sentence(sentence: LabelledSentence, known_words: frozenset[str]) -> AnnotatedSentence:
    """`known_words` holds the words of either national spelling."""
    words, starts, ends = tokenise(sentence.text)
    spans = [*sentence.tokens, (len(sentence.text),) * 2]
    edits: list[TokenEdit] = []
    for gold in sorted(sentence.edits, key=lambda edit: edit[:2]):
        start = bisect_right(ends, spans[gold.start][0])
        end = bisect_left(starts, spans[gold.end - 1][1]) if gold.end > gold.start else start
        edit = TokenEdit(
            start,
            max(start, end),
            None if gold.correction is None else _tokenise_correction(gold.correction),
        )
        if edits and start < edits[-1].end:
            continue
        if not _is_stylistic(words, edit, known_words):
            edits.append(edit)
    return AnnotatedSentence(words, edits)


def _tokenise_correction(fix: str) -> tuple[str, ...]:
    # After a dummy word, so that a leading "'s" or "-" reads as it would in the sentence.
    return tuple(tokenise(restore_text(["x", *fix.split()])[0]).words[1:]) if fix != "-" else ("-",)


def is_optional_comma(words: Sequence[str], index: int) -> bool:
    """Whether a comma before `words[index]` is optional; `words` excludes the comma."""
    if index < len(words) and words[index] in _COORDINATORS | {"too", "please"}:
        return True
    opening = " ".join(words[:index])
    return 0 < index <= 4 and bool(_OPENERS.fullmatch(words[0])) and not _CONNECTIVES.match(opening)


def _is_stylistic(words: list[str], edit: TokenEdit, known_words: frozenset[str]) -> bool:
    if edit.words is None:
        return False
    old, new = words[edit.start : edit.end], list(edit.words)
    if old == new or (new == ["."] and edit.start == len(words)):
        return True
    if old + new == [","]:
        return is_optional_comma(words[: edit.start] + words[edit.end :], edit.start)
    if CLITICS & {*old, *new}:
        return [_EXPANSIONS.get(w, w) for w in old] == [_EXPANSIONS.get(w, w) for w in new]
    return (
        len(old) == len(new) == 1
        and {*old, *new} <= known_words
        and _americanise_spelling(*old) == _americanise_spelling(*new)
    )


def _americanise_spelling(word: str) -> str:
    for british, american in _BRITISH:
        word = british.sub(american, word)
    return word
