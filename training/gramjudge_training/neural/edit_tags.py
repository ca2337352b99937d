"""Converts gold edits to the edit tags that the network predicts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, pairwise
from os.path import commonprefix

from rapidfuzz.distance import OSA

from gramjudge.correction import edits
from gramjudge.neural import edit_tags
from gramjudge.neural.edit_tags import INFLECTIONS, KEEP
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.tokeniser import CLITICS
from gramjudge.text.word_classes import BE, HAVE
from gramjudge_training.corpora.learners import TokenEdit

MAX_ALIGNED_WORDS = 4
MIN_STEM = 4


def trim_edit(words: Sequence[str], edit: TokenEdit) -> TokenEdit:
    """An edit without a known correction is returned unchanged."""
    start, end, correction = edit
    return (
        edit if correction is None else TokenEdit(*edits.trim_edit(words, start, end, correction))
    )


def _make_literal_tag(words: Iterable[str]) -> str:
    return " ".join(word if word == "I" else word.lower() for word in words)


def list_insertion_tags(edit: TokenEdit) -> list[str]:
    return [_make_literal_tag(edit.words)] if edit.words else []


def list_word_tags(words: Sequence[str], edit: TokenEdit, lexicon: Lexicon) -> list[list[str]]:
    """Return, for each word of `edit`, the tags that correct it, the most general first."""
    old, new = words[edit.start : edit.end], edit.words
    if new is None:
        return [[] for _ in old]
    lower_old, lower_new = [w.lower() for w in old], [w.lower() for w in new]
    if (
        len(old) == 1
        and len(new) == 2
        and (tag := _find_split_tag(lower_old[0], lower_new, lexicon))
    ):
        return [[tag]]
    if len(old) > 1 and lower_new == ["".join(lower_old)]:
        return [[edit_tags.JOIN] for _ in old]
    for cut in range(1, len(old)):
        if lower_old[cut:] + lower_old[:cut] == lower_new != lower_old:
            return [[edit_tags.LATER]] * cut + [[edit_tags.EARLIER]] * (len(old) - cut)
    if new and max(len(old), len(new)) > MAX_ALIGNED_WORDS:
        return [[] for _ in old]
    context = [*words[max(0, edit.start - 3) : edit.start], *new[:-1]]
    after_auxiliary = any(word.lower() in BE | HAVE for word in context)
    alignments = (
        [new[a:b] for a, b in pairwise((0, *cuts, len(new)))]
        for cuts in combinations_with_replacement(range(len(new) + 1), len(old) - 1)
    )
    best = min(
        alignments, key=lambda chunks: sum(map(_compute_alignment_cost, old, chunks, strict=True))
    )
    return [
        list(_list_chunk_tags(word, chunk, after_auxiliary, lexicon))
        for word, chunk in zip(old, best, strict=True)
    ]


def _find_split_tag(word: str, new: Sequence[str], lexicon: Lexicon) -> str | None:
    """Return a suffix tag for forms such as "didnt" and "expensiver", without a spelling model."""
    first, second = new
    if second in CLITICS and word in ((first + second).replace("'", ""), first + "n"):
        return f"{{{word[len(first) :]}>}} {second}"
    is_inflected = word.startswith(second) and word != second and word not in lexicon
    if first in ("more", "most") and is_inflected:
        return f"{first} {{{word[len(second) :]}>}}"
    return None


def _compute_alignment_cost(word: str, chunk: Sequence[str]) -> float:
    nearest = min((OSA.normalized_distance(word.lower(), w.lower()) for w in chunk), default=1.0)
    return nearest + 0.5 * abs(len(chunk) - 1)


def _list_chunk_tags(
    word: str, chunk: Sequence[str], after_auxiliary: bool, lexicon: Lexicon
) -> Iterator[str]:
    if len(chunk) == 2 and "".join(chunk).lower() == word.lower() and word not in lexicon:
        yield edit_tags.SPELL
    for i, new in enumerate(chunk):
        if form := _find_form_tag(word, new, after_auxiliary, lexicon):
            yield " ".join(
                filter(
                    None, (_make_literal_tag(chunk[:i]), form, _make_literal_tag(chunk[i + 1 :]))
                )
            )
    yield _make_literal_tag(chunk)
    if len(chunk) == 1 and OSA.distance(word.lower(), chunk[0].lower()) <= 2 < len(word):
        yield edit_tags.SPELL


def _find_form_tag(word: str, new: str, after_auxiliary: bool, lexicon: Lexicon) -> str | None:
    if word == new:
        return KEEP
    word, new = word.lower(), new.lower()
    if word == new:
        return edit_tags.CASE
    if not word.isalpha():
        return None
    forms = lexicon.get_forms(word)
    matching = [
        name for name, tags in INFLECTIONS.items() if any(new in forms.get(t, ()) for t in tags)
    ]
    if matching:
        return "{VBN}" if after_auxiliary and "{VBN}" in matching else matching[0]
    if word not in lexicon and OSA.normalized_distance(word, new) <= 0.5:
        return edit_tags.SPELL
    stem = len(commonprefix([word, new]))
    return f"{{{word[stem:]}>{new[stem:]}}}" if stem >= MIN_STEM else None
