"""Rejects a candidate that would gain score by changing what the sentence says."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from gramjudge.correction.clause_boundaries import (
    COORDINATORS,
    SUBORDINATORS,
    find_sentence_break,
)
from gramjudge.correction.edits import Edit
from gramjudge.correction.exact_errors import CONTRACTIONS
from gramjudge.correction.phonetics import compute_phonetic_keys
from gramjudge.text import word_classes as classes
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.word_classes import FINITE_TAGS

NEGATIONS = frozenset(
    "not n't no never nothing nobody noone none nowhere neither nor without hardly scarcely barely"
    " unless".split()
) | {letters for letters, (_, clitic) in CONTRACTIONS.items() if clitic == "n't"}
NUMBER_WORDS = frozenset(
    "zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
    " hundred thousand million billion".split()
)
MAX_DOUBLE_NEGATIVE_DISTANCE = 5  # in tokens
MAX_RESPELLING_DISTANCE = 0.4  # normalised edit distance
_OUT_PREPOSITIONS = ("without", "throughout")  # often typed as two words
_SUBJECT_WORDS = classes.PRONOUNS | {"there", "this", "that", "these", "those"}


def changes_meaning(
    words: Sequence[str], tags: Sequence[str], edit: Edit, lexicon: Lexicon
) -> bool:
    """Return whether `edit` drops or adds a negation, or drops a number, noun, subject or break."""
    start, end = edit.start, edit.end
    old, new = _lower(words[start:end]), _lower(edit.words)
    copies = words[max(2 * start - end, 0) : start], words[end : 2 * end - start]
    if "".join(old) == "".join(new) or (not new and old in map(_lower, copies)):
        return False
    if not new and old == ["out"] and start and words[start - 1] + "out" in _OUT_PREPOSITIONS:
        return True
    if _has_negation(old) != _has_negation(new) and not _is_respelling(old, new, lexicon):
        before = _lower(words[max(start - MAX_DOUBLE_NEGATIVE_DISTANCE, 0) : start])
        after = _lower(words[end : end + MAX_DOUBLE_NEGATIVE_DISTANCE])
        if _has_negation(new) or not (_negates_clause(before[::-1]) or _negates_clause(after)):
            return True
    # Deleting the comma between two clauses, or with it the second one's start, leaves a run-on.
    deletes_comma = not new and old[:1] == [","] and 0 < start < len(words) - 1
    if deletes_comma and (len(old) > 1 or find_sentence_break(words, tags, start + 1)):
        return True
    for index, word in enumerate(old, start):
        if word in new:
            continue
        is_number = word in NUMBER_WORDS or word[0].isdigit()
        is_name = tags[index].startswith("NNP") and words[index][0].isupper()
        if (is_number or is_name) and not _is_retained(word, new):
            return True
        is_noun = tags[index].startswith("NN") and word in lexicon
        if is_noun and word not in classes.FUNCTION_WORDS and not _may_hold_subject(new):
            return True
        is_pronoun = word in classes.SUBJECT_PRONOUNS or tags[index] == "EX"
        if is_pronoun and not _may_hold_subject(new) and _is_only_subject(words, tags, index):
            return True
    return False


def _lower(words: Sequence[str]) -> list[str]:
    return [word.lower() for word in words]


def _has_negation(words: Sequence[str]) -> bool:
    return any(word in NEGATIONS or word.replace("'", "") in NEGATIONS for word in words)


def _negates_clause(words: Sequence[str]) -> bool:
    """Return whether `words`, in order of distance, hold a negation before a clause boundary."""
    for word in words:
        if _has_negation([word]):
            return True
        if word in SUBORDINATORS or word in (",", ";", "."):
            break
    return False


def _is_respelling(old: list[str], new: list[str], lexicon: Lexicon) -> bool:
    """Return whether a non-word is corrected ("nevr"), or a word becomes its homophone."""
    if len(old) != 1 or not new:
        return False
    if old[0] not in lexicon and not _has_negation(old):
        return OSA.normalized_distance(old[0], "".join(new)) <= MAX_RESPELLING_DISTANCE
    return old[0] == "no" and len(set(compute_phonetic_keys([*old, *new]))) == 1


def _is_retained(word: str, new: Sequence[str]) -> bool:
    """Return whether `word` is still in `new`, inflected, joined, split or respelt."""
    joined = "".join(new)
    if word[0].isdigit():
        return "".join(filter(str.isdigit, word)) == "".join(filter(str.isdigit, joined))
    return word in joined or any(
        OSA.normalized_distance(word, other) <= MAX_RESPELLING_DISTANCE for other in (*new, joined)
    )


def _may_hold_subject(words: Sequence[str]) -> bool:
    return any(
        word in _SUBJECT_WORDS or (word.isalpha() and word not in classes.FUNCTION_WORDS)
        for word in words
    )


def _is_only_subject(words: Sequence[str], tags: Sequence[str], index: int) -> bool:
    """Return whether the pronoun at `index` precedes a verb that has no other subject.

    It is redundant if an earlier noun has no verb yet, as in "My brother he works".
    """
    if not any(tag in (*FINITE_TAGS, "VB") for tag in tags[index + 1 : index + 3]):
        return False
    before = _lower(words[:index])
    # An earlier main clause has its own subject. "My brother and I" is not one.
    for start in reversed(range(index)):
        if before[start] in COORDINATORS and not FINITE_TAGS.isdisjoint(tags[:start]):
            before = before[start + 1 :]
            break
    tags = tags[index - len(before) : index]
    if not any(tag.startswith(("NN", "W", "VBG")) for tag in tags):
        return True
    if before[-1] in classes.CONJUNCTIONS - {"that"}:
        return True
    # A relative clause may have no pronoun: "The book I bought it is good".
    clause_count = 1 + len(re.findall(r"DT NNS? PRP\b(?!\$)", " ".join(tags)))
    clause_count += sum(word in SUBORDINATORS for word in before)
    return sum(tag in FINITE_TAGS for tag in tags) >= clause_count
