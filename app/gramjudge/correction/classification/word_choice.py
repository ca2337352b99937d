"""Comparison, negation, and the choice between words that learners confuse."""

from gramjudge.correction.classification import word_lists
from gramjudge.correction.classification.context import NEGATORS, EditContext
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes

_DEGREE_WORDS = frozenset({"more", "most"})
_GRADED_TAGS = frozenset({"JJR", "JJS"})
_NON_ASSERTIVE_FORMS = {
    "no": "any", "nothing": "anything", "nobody": "anybody anyone", "none": "any", "never": "ever",
    "nowhere": "anywhere", "neither": "either", "no one": "anyone anybody",
}  # fmt: skip
_INTENSIFIERS = classes.parse_words("so such too very enough")
_MAX_GOVERNOR_DISTANCE = 6


def classify_comparison(edit: EditContext) -> Explanation | None:
    old, new = edit.old, edit.new
    if new == ["than"] and old:
        for index in range(edit.start - 1, edit.start - _MAX_GOVERNOR_DISTANCE, -1):
            if edit.get_tag(index) in ("JJR", "RBR"):
                end = (
                    index
                    + 1
                    + (edit.words[index] in ("more", "less") and edit.get_tag(index + 1) == "JJ")
                )
                return edit.explain(
                    "than_after_comparative", index, governor=edit.quote(index, end)
                )
    if old and old[0] in _DEGREE_WORDS and old[1:] == new:
        adjective = new[0] if new else edit.following
        if edit.get_form_tags(adjective) & _GRADED_TAGS:
            return edit.explain("double_comparison", fix=adjective, governor=old[0])
    if not (old and new) or max(len(old), len(new)) > 2:
        return None
    has_only_degree = _DEGREE_WORDS.issuperset(old[:-1] + new[:-1])
    tags = edit.get_form_tags(old[-1]) | edit.get_form_tags(new[-1])
    is_regularised = not edit.is_known(old[-1]) and old[-1] in (new[-1] + "r", new[-1] + "er")
    is_adjective = edit.get_tag(edit.end - 1).startswith(("JJ", "RB"))
    is_same_adjective = (
        edit.get_form_tags(new[-1], old[-1]) | edit.get_form_tags(old[-1], new[-1])
    ) & {"JJ", *_GRADED_TAGS}
    is_graded = has_only_degree and tags & _GRADED_TAGS
    if is_graded and (is_regularised or (is_same_adjective and is_adjective)):
        return edit.explain("comparison_form")
    return (
        edit.explain("comparison_form")
        if edit.changed == _DEGREE_WORDS and is_adjective and edit.get_tag(edit.end) == "JJ"
        else None
    )


def classify_negation(edit: EditContext) -> Explanation | None:
    if " ".join(edit.new) in _NON_ASSERTIVE_FORMS.get(" ".join(edit.old), "").split():
        negators = (
            i
            for i in reversed(range(edit.start))
            if edit.words[i] in NEGATORS | {"never", "without", "nobody", "dont", "cant"}
        )
        if (index := next(negators, None)) is not None:
            return edit.explain("double_negative", index)
    if edit.old == ["no"] and not edit.get_tag(edit.skip_adverbs(edit.end, 1)).startswith(
        ("VB", "MD")
    ):
        return None
    negative_words = NEGATORS | {"no"}
    if not (edit.old and edit.new) or not edit.changed <= classes.AUXILIARIES | negative_words:
        return None
    if edit.following not in NEGATORS and not (
        negative_words.intersection(edit.old) and NEGATORS.intersection(edit.new)
    ):
        return None
    # A change of tense, agreement or modal verb leaves the negation itself as it is.
    old, new = (
        {"modal" if w in classes.MODALS else edit.get_lemma(w) for w in side if w not in NEGATORS}
        for side in (edit.old, edit.new)
    )
    return (
        edit.explain("negative_form")
        if old != new
        and ("no" in old or ("do" in old ^ new and not ("modal" in new and "modal" not in old)))
        else None
    )


def classify_lexical_choice(edit: EditContext) -> Explanation | None:
    if not edit.is_substitution:
        return None
    old, new = edit.old[0], edit.new[0]
    if (old, new) in word_lists.INFORMAL_WORDS:
        return edit.explain("informal_word")
    if any(edit.changed <= group for group in word_lists.HOMOPHONES):
        return edit.explain("confused_word")
    if edit.changed <= _INTENSIFIERS:
        return edit.explain("word_choice", rule="so_such_too_enough")
    old_lemma, new_lemma = edit.get_lemma(old), edit.get_lemma(new)
    if old_lemma == new_lemma or not edit.get_tag(edit.start).startswith("VB"):
        return None
    following = range(edit.end, min(edit.end + _MAX_GOVERNOR_DISTANCE - 1, len(edit.words)))
    for index in following:
        word = edit.words[index]
        if (old_lemma, new_lemma) == ("have", "be") and (
            word == "years"
            or (
                word in word_lists.BE_COMPLEMENTS
                and index <= edit.end + 1
                and not edit.get_tag(index + 1).startswith("NN")
            )
        ):
            return edit.explain(
                "be_not_have",
                index,
                governor=edit.quote(edit.end, index + 1 + (edit.get_word(index + 1) == "old")),
            )
        if (
            edit.get_lemma(word, "NN"),
            new_lemma,
        ) in word_lists.COLLOCATIONS and old in edit.lexicon:
            return edit.explain("collocation", index)
        if edit.get_tag(index).startswith(("VB", "IN", "TO", "CC")):
            break
    if {old_lemma, new_lemma} in word_lists.CONFUSED_VERBS:
        return edit.explain("word_choice", rule="confused_verbs")
    return None
