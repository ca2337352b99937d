"""The option `words`: the caller's names and jargon, with their plurals."""

from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gramjudge.options import Options
from gramjudge.text.lexicon import match_case
from gramjudge.text.tokeniser import tokenise

MAX_DISTANCE = 0.3  # normalised edit distance between a misspelling and an entry
_PLURAL_SUFFIXES = (("", ""), ("s", ""), ("es", ""), ("ies", "y"))


def _iter_stems(word: str) -> Iterator[tuple[str, str, str]]:
    """Yield (stem, plural suffix, the ending that it replaces), for `word` itself first."""
    for suffix, ending in _PLURAL_SUFFIXES:
        if word.endswith(suffix):
            yield word.removesuffix(suffix) + ending, suffix, ending


def is_in_vocabulary(word: str, options: Options) -> bool:
    """A possessive is covered too, because its "'s" is a token of its own."""
    return bool(options.words) and any(
        stem in options.vocabulary for stem, *_ in _iter_stems(word.lower())
    )


def suggest_vocabulary_word(word: str, options: Options) -> str | None:
    """Return the entry or plural that `word` misspells, with the entry's capitals."""
    matches = [
        (distance, entry, suffix, ending)
        for stem, suffix, ending in _iter_stems(word.lower())
        for entry, distance, _ in process.extract(
            stem, options.vocabulary, scorer=OSA.normalized_distance, score_cutoff=MAX_DISTANCE
        )
    ]
    if not matches:
        return None
    _, entry, suffix, ending = min(matches)
    lines = (line for line in options.words if entry in line.lower())
    written = next((w for line in lines for w in tokenise(line).words if w.lower() == entry), entry)
    return match_case(written.removesuffix(ending) + suffix, word)
