"""Edits that keep the letters: capitals, spaces, apostrophes and punctuation."""

from itertools import pairwise

from gramjudge.correction import tree_queries
from gramjudge.correction.classification.context import SUBORDINATORS, EditContext
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes
from gramjudge.text.word_classes import FINITE_TAGS

_TERMINATORS = frozenset(".?!;")
_CONTRACTION_CLITICS = classes.parse_words("n't 'm 're 've 'll 'd")
_CONTRACTION_HOSTS = classes.parse_words("it he she that there here what who where how let")
_POSSESSIVE_HOMOPHONES = {"its": "it's", "your": "you're", "their": "they're", "whose": "who's"}
_QUOTATION_MARKS = frozenset({"``", "''"})
_COORDINATORS = classes.parse_words("and but so or yet")
_CLAUSE_LINKS = _COORDINATORS | {"because", "that"}
_COMMENT_OPENERS = classes.parse_words("which who such especially including while whereas although")
_TIME_OPENERS = classes.parse_words("last next yesterday today first second")
_MAX_OPENER_TOKENS = 3
_NO_COMMA_AFTER = classes.parse_words("because that although though and but as like if when")


def classify_orthography(edit: EditContext) -> Explanation | None:
    if edit.old == edit.new:
        return _classify_case(edit)
    old, new = "".join(edit.old), "".join(edit.new)
    if _POSSESSIVE_HOMOPHONES.get(new) == old:
        return edit.explain("possessive_without_apostrophe")
    if old != "its" and (
        _POSSESSIVE_HOMOPHONES.get(old) == new or (old, new) == ("there", "they're")
    ):
        return edit.explain("confused_word", rule="contractions")
    follows_noun = edit.get_tag(edit.start - 1).startswith("NN")
    if (old, new) == ("", "'s") and follows_noun and edit.find_following_noun() is not None:
        return edit.explain(
            "possessive_apostrophe", fix=edit.quote(edit.start - 1, edit.start) + new
        )
    if (old, new) == ("'s", "") and follows_noun:
        is_verb = edit.get_tag(edit.start) == "VBZ"
        return edit.explain("extra_punctuation", rule=None if is_verb else "possessive_apostrophe")
    if "".join(filter(str.isalnum, old)) != "".join(filter(str.isalnum, new)):
        return None
    if explanation := _classify_apostrophe(edit, old, new):
        return explanation
    if old == new:
        return edit.explain("one_word" if len(edit.new) < len(edit.old) else "two_words")
    if (old, new) == ("", "-") and edit.previous and edit.following:
        words = edit.tree.words
        return edit.explain("missing_hyphen", fix=f"{words[edit.start - 1]}-{words[edit.end]}")
    if edit.changed == {"-"} and len(edit.new) > len(edit.old) > 1:
        return edit.explain("missing_hyphen", fix="".join(edit.replacement))
    if edit.old and edit.new and edit.changed <= _QUOTATION_MARKS:  # they would be quoted alike
        return edit.explain("check_punctuation")
    operation = "missing" if not old else "wrong" if new else "extra"
    return (
        _classify_terminator(edit)
        or (_classify_missing_comma(edit) if edit.changed == {","} and "," in edit.new else None)
        or (_classify_extra_comma(edit) if (old, new) == (",", "") else None)
        or edit.explain(f"{operation}_punctuation")
    )


def _classify_case(edit: EditContext) -> Explanation:
    pairs = enumerate(zip(edit.tree.words[edit.start : edit.end], edit.replacement, strict=True))
    offset, fix = next(
        ((i, new) for i, (old, new) in pairs if old != new), (0, edit.replacement[0])
    )
    if fix[0].islower() or (
        edit.tree.words[edit.start + offset][0].isupper() and not fix.isupper()
    ):
        return edit.explain("no_capital")
    if fix == "I":
        return edit.explain("capital_i")
    starts_sentence = edit.start + offset == 0 or edit.previous in (".", "?", "!")
    return edit.explain("sentence_capital" if starts_sentence else "needs_capital")


def _classify_apostrophe(edit: EditContext, old: str, new: str) -> Explanation | None:
    if "'" in new and "''" not in new:
        host = edit.new[0] if len(edit.new) > 1 else edit.previous
        if _CONTRACTION_CLITICS.intersection(edit.new) or host in _CONTRACTION_HOSTS:
            return edit.explain("contraction_apostrophe")
        if edit.new[-1] in ("'s", "'") and edit.get_tag(edit.end).startswith(("NN", "JJ", "VBG")):
            start = edit.start - (len(edit.new) == 1)
            return edit.explain(
                "possessive_apostrophe",
                fix=edit.quote(start, edit.start) + "".join(edit.replacement),
            )
    elif old.endswith("'s") and len(edit.new) == 1 and "NNS" in edit.get_form_tags(new):
        return edit.explain("plural_apostrophe")
    return None


def _classify_terminator(edit: EditContext) -> Explanation | None:
    added = _TERMINATORS.intersection(edit.new) - set(edit.old)
    if not added:
        return None
    if not any(map(str.isalnum, edit.new[-1:] + edit.words[edit.end :])):
        if added == {"?"}:
            return edit.explain("question_mark")
        if edit.old:
            return edit.explain("wrong_punctuation", rule="end_punctuation")
        return edit.explain("missing_final_stop")
    boundary = edit.start + next(i for i, word in enumerate(edit.new) if word in added)
    start = next((i + 1 for i in reversed(range(boundary)) if edit.get_word(i) in _TERMINATORS), 0)
    if not _is_complete_sentence(edit, start, boundary) or _TERMINATORS.intersection(edit.old):
        return None
    if not _has_main_verb(edit, boundary + (edit.get_word(boundary) == ","), len(edit.words)):
        return None
    code = "comma_splice" if "," in edit.old else "run_on"
    return edit.explain(code, clause=edit.quote(start, boundary))


def _is_complete_sentence(edit: EditContext, start: int, end: int) -> bool:
    words = edit.words[start:end]
    # In "... because if it rains", the clause that "because" opens is still to come.
    has_pending_clause = any(
        first in _CLAUSE_LINKS and second in ("if", "when") and "," not in words[index:]
        for index, (first, second) in enumerate(pairwise(words))
    )
    return (
        _has_main_verb(edit, start, end)
        and not has_pending_clause
        and words[0] != "because"
        and words[-1] not in _CLAUSE_LINKS - {"that"}
    )


def _has_main_verb(edit: EditContext, start: int, end: int) -> bool:
    is_imperative = (
        edit.get_tag(edit.skip_adverbs(start + (edit.get_word(start) == "please"), 1)) == "VB"
    )
    verb_count = sum(tag in FINITE_TAGS for tag in edit.tree.tags[start:end]) + is_imperative
    is_subordinate = edit.get_word(start) in SUBORDINATORS and edit.starts_clause(start + 1)
    return start < end and verb_count > is_subordinate


def _classify_missing_comma(edit: EditContext) -> Explanation | None:
    index = edit.start + edit.new.index(",")
    following = edit.get_word(index)
    if following in _COORDINATORS:
        if edit.starts_clause(index + 1) or edit.get_word(index + 1) in SUBORDINATORS:
            return edit.explain("comma_before_conjunction", index)
        return edit.explain("list_comma") if "," in edit.words[max(index - 5, 0) : index] else None
    if following in _COMMENT_OPENERS:
        return edit.explain("comma_before_addition", index)
    if (start := _find_introduction(edit, index)) is not None:
        return edit.explain("introductory_comma", governor=edit.quote(start, index))
    is_same_class = edit.get_tag(index - 1)[:2] == edit.get_tag(index)[:2] != ""
    if is_same_class and {"and", "or"}.intersection(edit.words[index + 1 : index + 4]):
        return None if edit.starts_clause(index) else edit.explain("list_comma")
    is_addition = following == "like" or edit.get_tag(index) == "VBG"
    return edit.explain("comma_before_addition", index) if is_addition else None


def _find_introduction(edit: EditContext, end: int) -> int | None:
    if (start := tree_queries.find_introduction(edit.tree, end)) is not None:
        return start
    # The parser often misattaches an introduction that has no comma.
    start = next((i + 1 for i in reversed(range(end)) if edit.get_word(i) == ","), 0)
    start += edit.get_word(start) in _COORDINATORS and start + 1 < end
    is_adverbial = (
        edit.get_tag(start) in ("IN", "RB", "WRB", "TO") or edit.get_word(start) in _TIME_OPENERS
    )
    is_short_opener = start == 0 and end <= _MAX_OPENER_TOKENS
    if start < end and is_adverbial and (is_short_opener or edit.starts_clause(end)):
        return None if _has_main_verb(edit, start, end) else start
    return None


def _classify_extra_comma(edit: EditContext) -> Explanation | None:
    is_linking_word = edit.previous in _NO_COMMA_AFTER and edit.get_tag(edit.start - 1) in (
        "IN",
        "CC",
        "WRB",
    )
    if is_linking_word or edit.previous in classes.BE:
        return edit.explain("comma_after_word", edit.start - 1)
    if edit.get_tag(edit.end) in FINITE_TAGS and edit.get_tag(edit.start - 1).startswith(
        ("NN", "PRP")
    ):
        return edit.explain("extra_punctuation", rule="commas")
    return None
