"""Errors of sentence boundaries: comma splices, repeated phrases and truncation."""

from collections.abc import Sequence
from random import Random

from gramjudge.text.lexicon import capitalise
from gramjudge_training.corpora.learners import AnnotatedSentence, TokenEdit

_SUBJECTS = ("I", "he", "she", "it", "we", "they", "there", "you")
_NON_FINAL_WORDS = ("the", "a", "an", "and", "of", "because", "their", "than", "to")


def _split_main_clauses(words: Sequence[str]) -> tuple[Sequence[str], Sequence[str]] | None:
    """Split at a first comma that precedes a conjunction and a subject pronoun."""
    comma = words.index(",") if "," in words else 0
    if not 4 <= comma < len(words) - 4:
        return None
    is_boundary = words[comma + 1] in ("and", "but", "so") and words[comma + 2] in _SUBJECTS
    return (words[:comma], words[comma + 2 :]) if is_boundary else None


def make_comma_splice(
    words: Sequence[str], next_words: Sequence[str], random: Random
) -> AnnotatedSentence | None:
    """Join two main clauses with a comma or with nothing.

    They are the clauses of `words` if it has two, and otherwise `words` and `next_words`.
    """
    subject = next_words[0]
    if clauses := _split_main_clauses(words):
        left, right = clauses
    elif words[-1] == "." and subject in map(capitalise, _SUBJECTS) and not {",", "``"} & {*words}:
        left, right = words[:-1], [subject if subject == "I" else subject.lower(), *next_words[1:]]
    else:
        return None
    separator = [","] if random.random() < 0.6 else []
    edit = TokenEdit(len(left), len(left) + len(separator) + 1, (".", capitalise(right[0])))
    return AnnotatedSentence([*left, *separator, *right], [edit])


def repeat_phrase(words: Sequence[str], random: Random) -> AnnotatedSentence | None:
    if len(words) <= 7:
        return None
    length = random.randint(2, 4)
    end = random.randrange(1, len(words) - length) + length
    phrase = words[end - length : end]
    if not all(word.isalpha() for word in phrase):
        return None
    edit = TokenEdit(end, end + length, ())
    return AnnotatedSentence([*words[:end], *phrase, *words[end:]], [edit])


def truncate_sentence(words: Sequence[str], random: Random) -> AnnotatedSentence | None:
    """End the sentence after a function word. The edit has no correction."""
    ends = [i + 1 for i in range(4, len(words) - 2) if words[i] in _NON_FINAL_WORDS]
    if not ends:
        return None
    end = random.choice(ends)
    full_stop = ["."] if random.random() < 0.5 else []
    return AnnotatedSentence([*words[:end], *full_stop], [TokenEdit(end, end, None)])


def make_generation_error(words: Sequence[str], random: Random) -> AnnotatedSentence | None:
    """Imitate a text generator's failure: a repeated phrase or a truncated sentence."""
    repeated = repeat_phrase(words, random) if random.random() < 0.5 else None
    return repeated or truncate_sentence(words, random)
