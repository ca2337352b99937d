"""Missing and extra words that are not articles, prepositions or punctuation."""

from gramjudge.correction.classification import word_lists
from gramjudge.correction.classification.context import NEGATORS, EditContext
from gramjudge.correction.classification.word_order import is_direct_question
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes
from gramjudge.text.word_classes import FINITE_TAGS

_RELATIVE_PRONOUNS = frozenset({"who", "which", "that"})
_CORRELATIVES = {"but": ("although", "though", "while"), "so": ("because", "since", "as")}


def classify_repetition(edit: EditContext) -> Explanation | None:
    length, start, end = len(edit.old), edit.start, edit.end
    neighbours = (edit.words[max(start - length, 0) : start], edit.words[end : end + length])
    if not edit.new and edit.old in neighbours and any(map(str.isalnum, edit.old)):
        return edit.explain("repeated_word")
    return None


def classify_insertion(edit: EditContext) -> Explanation | None:
    if edit.old:
        return None
    word, index = edit.new[-1], edit.skip_adverbs(edit.end, 1)
    tag, previous_tag = edit.get_tag(index), edit.get_tag(edit.start - 1)
    verb = edit.get_surface_form(index) if tag else ""
    if len(edit.new) == 1 and word in classes.AUXILIARIES:
        return _classify_missing_auxiliary(edit, word, index, verb)
    if word in classes.SUBJECT_PRONOUNS | {"there"}:
        if tag in FINITE_TAGS:
            return edit.explain("missing_subject", index, verb=verb)
        if edit.previous in classes.BE and edit.words[-1] == "?":
            return edit.explain(
                "missing_subject", edit.start - 1, verb=edit.get_surface_form(edit.start - 1)
            )
    if (
        word in classes.OBJECT_PRONOUNS
        and previous_tag.startswith("VB")
        and edit.previous not in classes.BE
    ):
        rule = (
            "verb_object_patterns"
            if edit.get_lemma(edit.previous) in word_lists.OBJECT_INFINITIVE_VERBS
            and edit.following == "to"
            else None
        )
        return edit.explain(
            "missing_object", edit.start - 1, rule, verb=edit.quote(edit.start - 1, edit.start)
        )
    if word in _RELATIVE_PRONOUNS and previous_tag.startswith("NN") and tag in FINITE_TAGS:
        return edit.explain("missing_relative_pronoun", edit.start - 1)
    if word in ("and", "but", "so", "or", "because"):
        is_splice = edit.previous == "," and edit.starts_clause(edit.end)
        return edit.explain("missing_conjunction", rule="comma_splice" if is_splice else None)
    return edit.explain("missing_word")


def _classify_missing_auxiliary(edit: EditContext, word: str, index: int, verb: str) -> Explanation:
    tag = edit.get_tag(index)
    if tag.startswith("VB") and edit.get_word(index).endswith("ing"):
        tag = "VBG" if "VBG" in edit.get_form_tags(edit.words[index]) else tag
    if word in classes.DO and edit.following in NEGATORS:
        code = "missing_auxiliary" if tag.startswith("VB") else "missing_word"
        return edit.explain(code, index if tag else None, "negation", verb=verb)
    if (
        tag.startswith(("PRP", "DT", "NN"))
        and is_direct_question(edit)
        and (not edit.start or edit.words[0].startswith(("wh", "how")))
    ):
        verbs = (i for i in range(index, len(edit.words)) if edit.get_tag(i).startswith("VB"))
        if (main := next(verbs, None)) is None:
            return edit.explain("missing_word", rule="questions")
        return edit.explain(
            "missing_auxiliary", main, "questions", verb=edit.get_surface_form(main)
        )
    if word in classes.BE | {"get"}:
        if (edit.get_word(index), edit.get_word(index + 1)) == ("used", "to"):
            return edit.explain("missing_word", rule="used_to")
        if tag in ("VBG", "VBN", "VBD"):
            rule = "continuous_forms" if tag == "VBG" else "passive"
            return edit.explain("missing_auxiliary", index, rule, verb=verb)
        return edit.explain("missing_verb")
    if word in classes.HAVE and tag in ("VBN", "VBD"):
        return edit.explain("missing_auxiliary", index, "perfect_forms", verb=verb)
    return edit.explain("missing_word")


def classify_deletion(edit: EditContext) -> Explanation | None:
    removed = [word for word in edit.old if word not in edit.new]
    if len(removed) == 1 and edit.changed == set(removed):
        for opener in _CORRELATIVES.get(removed[0], ()):
            if opener in edit.words[:2]:
                return edit.explain("double_conjunction", edit.words.index(opener), word=removed[0])
    if edit.new:
        return None
    word, index = " ".join(edit.old), edit.skip_adverbs(edit.end, 1)
    if word in classes.SUBJECT_PRONOUNS | classes.OBJECT_PRONOUNS:
        return _classify_extra_pronoun(edit, word) or edit.explain("extra_word")
    if word in classes.BE | classes.DO and edit.get_tag(index).startswith(("VB", "MD")):
        is_passive = (
            edit.get_tag(index) in ("VBN", "VBD")
            and edit.get_lemma(edit.words[index]) in word_lists.INTRANSITIVE_VERBS
        )
        is_simple = (
            word in classes.BE
            and edit.get_tag(index) in ("VB", "VBP", "VBZ")
            and edit.words[index] not in classes.AUXILIARIES
        )
        rule = "passive" if is_passive else "continuous_forms" if is_simple else None
        if (
            edit.get_tag(index) == "VBG"
            and edit.get_lemma(edit.words[index]) in word_lists.STATIVE_VERBS
        ):
            return edit.explain("extra_word", rule="stative_verbs")
        if edit.words[index] not in classes.AUXILIARIES:
            return edit.explain("extra_auxiliary", index, rule, verb=edit.get_surface_form(index))
    if word == "much" and edit.previous in ("too", "so") and edit.get_tag(edit.end) in ("JJ", "RB"):
        return edit.explain("extra_word", rule="so_such_too_enough")
    return edit.explain("extra_word")


def _classify_extra_pronoun(edit: EditContext, word: str) -> Explanation | None:
    if (
        word in classes.SUBJECT_PRONOUNS
        and edit.get_tag(edit.skip_adverbs(edit.end, 1)) in FINITE_TAGS
    ):
        index = edit.start - 1 - (edit.previous == ",")
        if edit.get_word(index) in ("who", "which"):
            return edit.explain("repeated_subject", index)
        start = index
        while edit.get_tag(start).startswith(("NN", "JJ", "DT", "PRP$")):
            start -= 1
        if (
            start < index
            and not edit.get_tag(start).startswith(("VB", "TO"))
            and edit.get_word(start) not in classes.PREPOSITIONS
        ):
            return edit.explain(
                "repeated_subject", index, governor=edit.quote(start + 1, index + 1)
            )
        return None
    if word in classes.OBJECT_PRONOUNS:
        for index in range(edit.start - 3, max(edit.start - 9, 0), -1):
            if edit.words[index] in _RELATIVE_PRONOUNS and edit.get_tag(index - 1).startswith("NN"):
                return (
                    edit.explain("repeated_object", index - 1)
                    if edit.starts_clause(index + 1)
                    else None
                )
    return None
