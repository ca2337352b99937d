"""Distinguishes a misspelt English word from a name or a foreign word, without context."""

from string import ascii_lowercase

from gramjudge.text.lexicon import Lexicon

MAX_MISSPELLING_LETTERS = 20
MIN_INTENDED_COUNT = 100  # of the word that an unknown word may be a misspelling of


def is_misspelling(word: str, lexicon: Lexicon) -> bool:
    """Return whether the unknown lower-case `word` is overregularised, or near a common word."""
    if not 3 < len(word) <= MAX_MISSPELLING_LETTERS:
        return False
    return bool(lexicon.get_forms(word)) or any(
        lexicon.counts.get(neighbour, 0) >= MIN_INTENDED_COUNT
        and neighbour not in lexicon.capitalised
        for neighbour in _list_neighbours(word)
    )


def _list_neighbours(word: str) -> list[str]:
    """Return the strings at edit distance 1 from `word` that keep its first letter."""
    neighbours = []
    for index in range(1, len(word) + 1):
        head, tail = word[:index], word[index:]
        neighbours += [head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]]
        neighbours += [
            head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])
        ]
    return neighbours
