"""Decides whether the full stop of an abbreviation or an initial also ends its sentence."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from gramjudge.text.lexicon import Lexicon
from gramjudge.text.tokeniser import TITLES
from gramjudge.text.word_classes import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    POSSESSIVES,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
)

CONTEXT_TOKENS = 30  # on each side of the abbreviation
_NEVER_FINAL = regex.compile(rf"(?i:{TITLES}|e\.g|i\.e|esp)\.")
_TIME = regex.compile(r"(?i)[ap]\.m\.")
# These end a phrase. The others, such as "U.S." and "J.", often precede a name.
_PHRASE_FINAL = regex.compile(r"(?i)(?:[ap]\.m|etc|ft|lbs?|oz|hrs?|B\.C|A\.D)\.")
_OPENERS = FUNCTION_WORDS | frozenset(
    "then however also next now later finally please nobody everybody somebody everyone someone"
    " anyone nothing everything something here why how let".split()
)
_SUBORDINATORS = CONJUNCTIONS - {"and", "or", "but", "so", "nor", "than", "that"}
_LABEL_NOUNS = frozenset(
    "plan vitamin option grade class group type room gate block section part appendix figure table"
    " point letter answer hepatitis building platform terminal team level size".split()
)
_TIME_QUALIFIERS = frozenset(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june"
    " july august september october november december eastern central pacific mountain greenwich"
    " gmt utc bst cet est edt cst cdt pst pdt et pt".split()
)
_INSTITUTIONS = frozenset(
    "army navy air marine congress senate house government department embassy constitution state"
    " treasury president supreme parliament open security general census".split()
)


def is_sentence_final(
    words: Sequence[str], first: int, index: int, following: int, lexicon: Lexicon | None
) -> bool:
    """`words[index]` is the abbreviation, in the sentence that starts at `words[first]`.

    `words[following]` is the next word. Without a `lexicon`, only function words are evidence.
    """
    word, next_word = words[index], words[following]
    lower, previous = next_word.lower(), words[index - 1] if index > first else ""
    if not next_word[0].isupper() or _NEVER_FINAL.fullmatch(word):
        return False
    is_initial = len(word) == 2
    if is_initial and previous.lower() in _LABEL_NOUNS:
        return True
    # The capital of "I" or of an acronym does not show the start of a sentence.
    has_capital = next_word.istitle() and next_word != "I"
    if has_capital and lower in _OPENERS and not (lower == "may" and _TIME.fullmatch(word)):
        return True
    if lower in _TIME_QUALIFIERS and _TIME.fullmatch(word):
        return False
    is_common = has_capital and bool(
        lexicon and lower in lexicon and lower not in lexicon.capitalised
    )
    if not _PHRASE_FINAL.fullmatch(word):
        if lower in _INSTITUTIONS or (
            is_initial and previous[:1].isupper() and not previous.isupper()
        ):
            return False
        is_name = "".join(words[following + 1 : following + 2]).istitle()
        if is_name or not (is_common or lower in _OPENERS):
            return False
    elif is_common and words[following + 1 : following + 2] != ["Time"]:
        return True
    before = words[max(first, index - CONTEXT_TOKENS) : index]
    after = words[following : following + CONTEXT_TOKENS]
    return _ends_with_main_clause(before, lexicon) and _starts_with_clause(after, lexicon)


def _ends_with_main_clause(words: Sequence[str], lexicon: Lexicon | None) -> bool:
    """False for "When I woke at 5 a.m." and for "We ate, and at 5 p.m."."""
    lower = [word.lower() for word in words]
    if lower and lower[0] in _SUBORDINATORS and "," not in lower:
        return False
    start = max(
        (i + 1 for i, word in enumerate(lower) if word in ("and", "but", "so", "that")), default=0
    )
    return _has_finite_verb(lower[start:], lexicon)


def _starts_with_clause(words: Sequence[str], lexicon: Lexicon | None) -> bool:
    lower = [word.lower() for word in words]
    end = next((i for i, word in enumerate(lower) if word in (".", "!", "?")), len(lower))
    if lower[0] in PREPOSITIONS or lower[0] in CONJUNCTIONS or lower[0] in AUXILIARIES:
        return False
    return lower[0] == "please" or _has_finite_verb(lower[:end], lexicon)


def _has_finite_verb(words: Sequence[str], lexicon: Lexicon | None) -> bool:
    for previous, word in pairwise(words):
        if word in AUXILIARIES or previous in SUBJECT_PRONOUNS - {"it", "you"}:
            return True
        if previous in DETERMINERS or previous in POSSESSIVES or previous in PREPOSITIONS:
            continue
        forms = lexicon.get_forms(word) if lexicon else {}
        if word in (*forms.get("VBZ", ()), *forms.get("VBD", ())):
            return True
        if word in forms.get("VB", ()) and previous.endswith("s"):  # after a plural noun
            return True
    return False
