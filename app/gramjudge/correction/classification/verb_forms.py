"""Non-finite verb forms, and the word that selects each."""

from gramjudge.correction import tree_queries
from gramjudge.correction.classification import word_lists
from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes
from gramjudge.text.word_classes import FINITE_TAGS

_OBJECT_TAGS = ("PRP", "DT", "NN", "JJ")
_GET_FORMS = classes.parse_words("get gets got gotten getting")
_SUBJECT_PRONOUNS = classes.SUBJECT_PRONOUNS


def classify_infinitive(edit: EditContext) -> Explanation | None:
    """Classify an edit that adds or removes the "to" of an infinitive."""
    if "to" not in edit.changed:
        return None
    if (
        edit.old[:1] == ["that"]
        and edit.get_lemma(edit.previous) in word_lists.OBJECT_INFINITIVE_VERBS
    ):
        return edit.explain("object_infinitive", edit.start - 1)
    old, new = ([word for word in side if word != "to"] for side in (edit.old, edit.new))
    if (
        len(old) != len(new)
        or len(new) > 1
        or (old != new and not edit.get_form_tags(new[0], old[0]))
    ):
        return None
    verb_index = edit.skip_adverbs(edit.end, 1)
    if not new and not edit.get_tag(verb_index).startswith("VB"):
        return None
    if new and not any(tag.startswith("VB") for tag in edit.get_form_tags(new[0])):
        return None
    index, object_verb = edit.skip_adverbs(edit.start - 1, -1), _find_verb_before_object(edit)
    if "to" in edit.new:
        if (
            object_verb is not None
            and edit.get_lemma(edit.words[object_verb]) in word_lists.OBJECT_INFINITIVE_VERBS
        ):
            return edit.explain(
                "infinitive_after_word",
                object_verb,
                "verb_object_patterns",
                governor=edit.quote(object_verb, edit.start),
            )
        if edit.get_lemma(edit.get_word(index)) in word_lists.INFINITIVE_VERBS:
            return edit.explain(
                "infinitive_after_word",
                index,
                "gerund_or_infinitive" if old and old[0].endswith("ing") else None,
            )
        if new:
            return edit.explain("verb_form", rule="infinitives")
        return edit.explain("missing_to", verb=edit.quote(verb_index, verb_index + 1))
    if new and "VBG" in edit.get_form_tags(new[0]):
        return _classify_gerund(edit) or edit.explain("verb_form", rule="gerund_or_infinitive")
    if edit.get_word(index) in classes.MODALS:
        return edit.explain("bare_infinitive", index, "modal_verbs")
    if (
        object_verb is not None
        and edit.get_lemma(edit.words[object_verb]) in word_lists.CAUSATIVE_VERBS
    ):
        return edit.explain(
            "bare_infinitive",
            object_verb,
            "verb_object_patterns",
            governor=edit.quote(object_verb, edit.start),
        )
    rule = "parallel_structure" if edit.previous in ("than", "and", "or") else None
    return edit.explain("verb_form" if new else "extra_word", rule=rule)


def classify_governed_form(edit: EditContext) -> Explanation | None:
    """The edit substitutes one form of a verb for another."""
    old, new = edit.old[0], edit.new[0]
    forms = edit.get_form_tags(new, old)
    if (old, new, edit.following) == (
        "use",
        "used",
        "to",
    ) and edit.previous not in classes.BE | _GET_FORMS:
        return edit.explain("used_to")
    if explanation := _classify_feeling(edit, forms):
        return explanation
    if "VBG" in forms and (explanation := _classify_gerund(edit)):
        return explanation
    if (index := _find_auxiliary(edit)) is not None:
        if edit.previous in ("and", "or") and (explanation := _classify_parallel(edit, forms)):
            return explanation
        return _classify_auxiliary(edit, index, forms)
    if edit.previous in _GET_FORMS and "VBN" in forms:
        return edit.explain("past_participle", edit.start - 1)
    verb = _find_verb_before_object(edit)
    lemma = "" if verb is None else edit.get_lemma(edit.words[verb])
    if verb is not None and "VB" in forms and lemma in word_lists.CAUSATIVE_VERBS | {"help"}:
        return edit.explain(
            "base_form", verb, "verb_object_patterns", auxiliary=edit.quote(verb, edit.start)
        )
    is_non_finite = edit.get_tag(edit.start) not in FINITE_TAGS and not old.endswith("s")
    if verb is not None and "VBN" in forms and lemma in ("have", "get") and is_non_finite:
        return edit.explain(
            "past_participle",
            verb,
            "verb_object_patterns",
            auxiliary=edit.quote(verb, edit.start),
        )
    return None


def classify_ungoverned_form(edit: EditContext) -> Explanation:
    """The edit changes the form of a verb, but neither its agreement nor its tense."""
    before, after = (edit.get_form_tags(word, edit.old[0]) for word in (*edit.old, *edit.new))
    if explanation := _classify_parallel(edit, after):
        return explanation
    previous = edit.skip_adverbs(edit.start - 1, -1)
    is_stative = edit.get_lemma(edit.new[0]) in word_lists.STATIVE_VERBS
    if is_stative and "VBG" in before and edit.get_word(previous) in classes.BE:
        return edit.explain("stative_verb")
    starts_clause = previous < 0 or edit.get_word(previous) in (
        ",",
        "that",
        "because",
        "but",
        "so",
        "think",
    )
    if "VBG" in after and starts_clause:
        verb = next(
            (i for i in range(edit.end, len(edit.words)) if edit.get_tag(i) in FINITE_TAGS), None
        )
        if verb is not None and "," in edit.words[edit.end : verb]:
            return edit.explain("participle_clause")
        if verb is not None and edit.words[verb - 1] not in _SUBJECT_PRONOUNS | {
            "that",
            "who",
            "which",
        }:
            return edit.explain("ing_as_subject")
    is_participle = "VBG" in after or ("VBN" in after and "VBG" in before)
    has_main_verb = any(
        tag in FINITE_TAGS for i, tag in enumerate(edit.tree.tags) if i != edit.start
    )
    if is_participle and has_main_verb and edit.get_tag(previous).startswith("NN"):
        return edit.explain("participle_clause")
    if (
        not before & {"VB", "VBZ", "VBP", "VBD"}
        and after & {"VB", "VBZ", "VBD"}
        and edit.get_word(previous) in _SUBJECT_PRONOUNS
    ):
        return edit.explain(
            "finite_verb", rule="continuous_forms" if "VBG" in before else "irregular_verbs"
        )
    return edit.explain("verb_form")


def _find_auxiliary(edit: EditContext) -> int | None:
    index = edit.skip_adverbs(edit.start - 1, -1)
    if edit.get_word(index) in classes.MODALS | {"to", "having", "had", "has"} or (
        edit.previous in ("n't", "not") and edit.get_word(index) in classes.AUXILIARIES
    ):
        return edit.exclude_edited(index)
    return edit.exclude_edited(tree_queries.find_auxiliary(edit.tree, edit.start))


def _classify_auxiliary(edit: EditContext, index: int, forms: set[str]) -> Explanation:
    auxiliary = edit.words[index]
    if "VB" in forms and auxiliary in classes.MODALS | classes.DO:
        return edit.explain(
            "base_form", index, "base_form_after_do" if auxiliary in classes.DO else "modal_verbs"
        )
    if "VB" in forms and auxiliary == "to":
        is_selected = (
            edit.get_tag(index - 1).startswith(("VB", "JJ")) or edit.get_word(index - 1) == "how"
        )
        return edit.explain(
            "base_form",
            index,
            "used_to" if edit.get_word(index - 1) == "used" else "infinitives",
            auxiliary=edit.quote(index - is_selected, index + 1),
        )
    if "VBN" in forms and auxiliary in classes.HAVE | classes.BE:
        if auxiliary == "having":
            rule: str | None = "participle_clauses"
        else:  # "'s" is "is" or "has"
            rule = (
                None
                if auxiliary == "'s"
                else "perfect_forms"
                if auxiliary in classes.HAVE
                else "passive"
            )
        return edit.explain("past_participle", index, rule)
    if "VBG" in forms and auxiliary in classes.BE:
        return edit.explain("ing_form", index, "continuous_forms")
    if "VBG" in forms and auxiliary in classes.PREPOSITIONS - {"to"}:
        return edit.explain("ing_form", index, "ing_after_preposition")
    return edit.explain("verb_form")


def _classify_gerund(edit: EditContext) -> Explanation | None:
    index = edit.skip_adverbs(edit.start - 1, -1)
    if edit.get_word(index) == "to":
        for phrase in word_lists.PREPOSITIONAL_TO:
            start = index - len(phrase)
            first = edit.get_word(start)
            if (
                phrase[0] in (first, edit.get_lemma(first))
                and edit.words[start + 1 : index] == phrase[1:]
            ):
                start -= first.startswith("'")
                return edit.explain("ing_after_to", index, governor=edit.quote(start, index + 1))
        if index not in edit.edited_indices:
            return edit.explain("verb_form")
        index -= 1
    word = edit.get_word(index)
    if edit.get_lemma(word) in word_lists.GERUND_VERBS and edit.get_tag(index).startswith("VB"):
        return edit.explain("ing_after_verb", index)
    if word in classes.PREPOSITIONS - {"to", "like", "as"} and index not in edit.edited_indices:
        start = index - (word == "of" and edit.get_word(index - 1) == "instead")
        return edit.explain(
            "ing_form", index, "ing_after_preposition", auxiliary=edit.quote(start, index + 1)
        )
    return _classify_parallel(edit, {"VBG"})


def _classify_feeling(edit: EditContext, forms: set[str]) -> Explanation | None:
    index = _find_auxiliary(edit)
    if index is None:
        index = edit.skip_adverbs(edit.start - 1, -1)
    is_predicate = edit.get_lemma(edit.get_word(index)) in (
        "be",
        "feel",
        "get",
        "become",
        "look",
        "seem",
    ) or edit.previous in ("very", "so", "too")
    has_object = edit.get_tag(edit.end) in ("DT", "PRP", "PRP$") and edit.following != "that"
    if (
        not is_predicate
        or has_object
        or edit.get_lemma(edit.new[0]) not in word_lists.FEELING_VERBS
    ):
        return None
    if "VBN" in forms:
        return edit.explain("feeling_adjective")
    return edit.explain("cause_adjective") if "VBG" in forms else None


def _classify_parallel(edit: EditContext, forms: set[str]) -> Explanation | None:
    if edit.get_word(edit.skip_adverbs(edit.start - 1, -1)) not in ("and", "or", "than"):
        return None
    for index in reversed(range(edit.start)):
        tag = edit.get_tag(index)
        if tag.startswith("VB") or (
            tag == "NN" and "VBG" in forms & edit.get_form_tags(edit.words[index])
        ):
            is_same_form = forms & edit.get_form_tags(edit.words[index]) & {"VB", "VBG", "VBN"}
            return (
                edit.explain("parallel_form", index)
                if is_same_form and index not in edit.edited_indices
                else None
            )
    return None


def _find_verb_before_object(edit: EditContext) -> int | None:
    """Return the index of the verb if only its object separates it from the edit."""
    index = edit.start - 1
    while edit.get_tag(index).startswith(_OBJECT_TAGS):
        index -= 1
        if edit.get_tag(index + 1) in ("PRP", "DT", "PRP$"):
            break
    return index if index < edit.start - 1 and edit.get_tag(index).startswith("VB") else None
