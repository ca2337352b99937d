"""The option `variety`: British and American spellings of the same word."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gramjudge.options import Variety
from gramjudge.text.lexicon import match_case
from gramjudge.text.tokeniser import tokenise

_OPENING_QUOTES, _CLOSING_QUOTES = ("``", "`"), ("''", "'")
# Frequent as the name of a person or a party, which the first word's capital does not show.
_NAMES = frozenset({"Gray", "Grey", "Labour", "Tyre"})


class SpellingTable(NamedTuple):
    """Maps from a lower-case spelling to the spelling of one variety."""

    required: dict[str, str]  # the variety rejects the key
    preferred: dict[str, str]  # `required`, and Oxford spelling (-ize), which en-GB accepts


@cache
def load_spelling_table(variety: Variety) -> SpellingTable:
    table = SpellingTable({}, {})
    lines = Path(__file__).with_name("spelling_pairs.tsv").read_text(encoding="utf-8").splitlines()
    for american, british, rejecting in (line.split("\t") for line in lines if line[0] != "#"):
        other, own = (american, british) if variety == "en-GB" else (british, american)
        if variety in rejecting:
            table.required[other] = table.preferred[other] = own
        elif variety == "en-GB" and "iz" in american:
            table.preferred[other] = own
    return table


def iter_foreign_spellings(
    words: Sequence[str], tags: Sequence[str], variety: Variety
) -> Iterator[tuple[int, str]]:
    """Yield the index of each word that `variety` spells differently, and that spelling."""
    required = load_spelling_table(variety).required
    for index, word in enumerate(words):
        spelling = required.get(word.lower())
        if spelling and not _is_name(words, tags, index) and not _is_mention(words, index):
            yield index, match_case(spelling, word)


def _is_name(words: Sequence[str], tags: Sequence[str], index: int) -> bool:
    word = words[index]
    if word.islower():
        return False
    starts_sentence = all(token in (*_OPENING_QUOTES, "(") for token in words[:index])
    following = "".join(words[index + 1 : index + 2])
    return (
        not (starts_sentence and word.istitle())
        or word in _NAMES
        or tags[index].startswith("NNP")
        or (following[:1].isupper() and following != "I")
    )


def _is_mention(words: Sequence[str], index: int) -> bool:
    """Return whether the word is quoted by itself, as in: Americans write "color"."""
    if not index or words[index - 1] not in _OPENING_QUOTES:
        return False
    following = [word for word in words[index + 1 : index + 3] if word not in (",", ".")]
    return bool(following) and following[0] in _CLOSING_QUOTES


def convert_replacement(
    replacement: Sequence[str], original: Sequence[str], variety: Variety
) -> tuple[str, ...]:
    """Respell the `replacement` of the tokens `original` in `variety`."""
    table = load_spelling_table(variety)
    has_oxford_spelling = any(word.lower() in table.preferred for word in original)
    # Inflecting the writer's "organize" must not give "organised".
    spellings = table.required if has_oxford_spelling else table.preferred
    return tuple(
        match_case(spellings[word.lower()], word)
        if word.lower() in spellings and (word.islower() or word not in original)
        else word
        for word in replacement
    )


def order_suggestions(suggestions: Sequence[str], variety: Variety) -> list[str]:
    """Move the suggestions that have another variety's spelling to the end. The sort is stable."""
    preferred = load_spelling_table(variety).preferred
    return sorted(
        suggestions,
        key=lambda text: any(word in preferred for word in tokenise(text.lower()).words),
    )
