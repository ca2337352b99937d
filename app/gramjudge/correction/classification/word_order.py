"""Edits that move words, including those that add or remove the auxiliary "do"."""

from gramjudge.correction.classification import word_lists
from gramjudge.correction.classification.context import QUESTION_WORDS, EditContext
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes

_NEGATIVE_OPENERS = classes.parse_words(
    "never rarely seldom hardly scarcely neither nor only no not"
)
_MAX_QUESTION_PHRASE_TOKENS = 3


def classify_word_order(edit: EditContext) -> Explanation | None:
    old, new = edit.old, edit.new
    if edit.is_substitution:
        return None
    is_permutation = sorted(old) == sorted(new)
    has_do_support = bool(edit.changed & classes.DO) and _get_lemmas(edit, old) == _get_lemmas(
        edit, new
    )
    if not (is_permutation or has_do_support):
        return None
    if old and old[0] in classes.AUXILIARIES and not (new and new[0] in classes.AUXILIARIES):
        is_inverted = edit.get_tag(edit.start + 1).startswith(("PRP", "DT", "NN", "EX", "JJ"))
        if is_inverted and (verb := _find_embedding_verb(edit)) is not None:
            return edit.explain(
                "indirect_question" if new else "extra_word",
                verb,
                "indirect_questions",
                governor=edit.quote(verb, edit.start),
            )
    elif old and new and new[0] in classes.AUXILIARIES and edit.get_tag(edit.start) != "RB":
        if (opener := _find_negative_opener(edit)) is not None:
            return edit.explain(
                "negative_inversion", opener, governor=edit.quote(opener, edit.start)
            )
        if is_direct_question(edit) and "not" not in new and "n't" not in new:
            return edit.explain("question_order")
    if not is_permutation:
        return None
    first_tag, last_tag = edit.get_tag(edit.start), edit.get_tag(edit.end - 1)
    if old[0] == "enough" and last_tag in ("JJ", "RB"):
        return edit.explain("enough_order")
    if first_tag.startswith("NN") and last_tag == "JJ" and new[-1] == old[0]:
        return edit.explain("adjective_order")
    return edit.explain("word_order", rule="word_order")


def is_direct_question(edit: EditContext) -> bool:
    """Return whether the edit precedes the first verb of a sentence that asks a question."""
    has_earlier_verb = any(tag.startswith(("VB", "MD")) for tag in edit.tree.tags[: edit.start])
    return edit.words[-1] == "?" and not has_earlier_verb


def _get_lemmas(edit: EditContext, words: list[str]) -> list[str]:
    return sorted(edit.get_lemma(word) for word in words if word not in classes.DO)


def _find_embedding_verb(edit: EditContext) -> int | None:
    for index in range(edit.start - 1, edit.start - 1 - _MAX_QUESTION_PHRASE_TOKENS, -1):
        if edit.get_word(index) in QUESTION_WORDS:
            verb = index - 1 - (edit.get_word(index - 1) in classes.OBJECT_PRONOUNS | {"out"})
            return (
                verb if edit.get_lemma(edit.get_word(verb)) in word_lists.QUESTION_VERBS else None
            )
    return None


def _find_negative_opener(edit: EditContext) -> int | None:
    if edit.previous in ("neither", "nor"):
        return edit.start - 1
    return 0 if edit.start and edit.words[0] in _NEGATIVE_OPENERS else None
