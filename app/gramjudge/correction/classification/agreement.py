"""Agreement of a verb with its subject."""

from gramjudge.correction import tree_queries
from gramjudge.correction.classification import word_lists
from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes

_PRESENT_TAGS = frozenset({"VB", "VBP", "VBZ"})


def classify_agreement(edit: EditContext) -> Explanation | None:
    """The edit substitutes one form of a verb for another, and no auxiliary governs it."""
    old, new = edit.old[0], edit.new[0]
    before, after = (edit.get_form_tags(word, old) for word in (old, new))
    is_present = before & _PRESENT_TAGS and after & _PRESENT_TAGS and "be" not in (old, new)
    if not is_present and edit.changed != {"was", "were"}:
        return None
    is_singular = "VBZ" in after or new == "was"
    rule = "be_agreement" if new in classes.BE else "subject_verb_agreement"
    index = edit.exclude_edited(_find_subject(edit))
    if index is None:
        return _classify_phrasal_subject(edit, is_singular) or edit.explain(
            "verb_agreement", rule=rule
        )
    subject = edit.words[index]
    if subject in ("i", "you"):
        incompatible_forms = ("are", "were") if subject == "i" else ("am", "was")
        if new not in incompatible_forms and (not is_singular or new == "was"):
            return edit.explain("pronoun_subject", index, rule)
    elif is_singular and subject in word_lists.UNCOUNTABLE_NOUNS:
        return edit.explain("uncountable_subject", index)
    elif edit.is_plural(index) == (not is_singular) and new != "am":
        has_attractor = any(
            tag.startswith("NN") for tag in edit.tree.tags[index + 1 : edit.start]
        ) and edit.previous not in ("and", "or", "but")
        if has_attractor or subject in word_lists.SINGULAR_INDEFINITES:
            rule = "complex_subjects"
        return edit.explain("singular_subject" if is_singular else "plural_subject", index, rule)
    return edit.explain("verb_agreement", rule=rule)


def _find_subject(edit: EditContext) -> int | None:
    index = edit.skip_adverbs(edit.start - 1, -1)
    is_pronoun = edit.get_word(index) in classes.SUBJECT_PRONOUNS - {"it", "you"}
    is_initial = edit.get_word(index) in ("it", "you") and edit.get_word(index - 1) in ("", ",")
    if is_initial or (is_pronoun and edit.get_word(index - 1) not in ("and", "or")):
        return index
    return tree_queries.find_subject(edit.tree, edit.start)


def _classify_phrasal_subject(edit: EditContext, is_singular: bool) -> Explanation | None:
    if (span := tree_queries.find_subject_span(edit.tree, edit.start)) is None:
        return None
    start, end = span
    if is_singular and edit.get_tag(start) == "VBG":
        return edit.explain("gerund_subject", start, subject=edit.quote(start, end))
    if not is_singular and "and" in edit.words[start:end] and "IN" not in edit.tree.tags[start:end]:
        return edit.explain("compound_subject")
    return None
