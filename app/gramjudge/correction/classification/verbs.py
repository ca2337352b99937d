"""Dispatches an edit that keeps a verb's lemma to the classifiers of form, agreement and tense."""

from gramjudge.correction.classification.agreement import classify_agreement
from gramjudge.correction.classification.context import NEGATORS, EditContext
from gramjudge.correction.classification.tenses import classify_simple_tense, classify_tense
from gramjudge.correction.classification.verb_forms import (
    classify_governed_form,
    classify_ungoverned_form,
)
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes

_FINITE_FORMS = frozenset({"VB", "VBP", "VBZ", "VBD"})
_MODAL_TENSES = ({"can", "could"}, {"ca", "could"}, {"will", "would"}, {"wo", "would"})


def classify_verb(edit: EditContext) -> Explanation | None:
    if edit.is_substitution:
        old, new = edit.old[0], edit.new[0]
        forms = edit.get_form_tags(new, old)
        if not edit.is_known(old):
            return None
        is_regularised = old == edit.get_lemma(new).removesuffix("e") + "ed"
        if is_regularised and "VBD" in forms and "VB" not in forms and not new.endswith("ed"):
            return edit.explain("irregular_verb")
        if edit.changed in _MODAL_TENSES:
            return classify_tense(edit) or edit.explain("tense")
        if any(form.startswith("V") for form in forms):
            is_finite = (
                "be" not in (old, new)
                and forms & _FINITE_FORMS
                and edit.get_form_tags(old) & _FINITE_FORMS
            )
            return (
                classify_governed_form(edit)
                or classify_agreement(edit)
                or (
                    (classify_tense(edit) or classify_simple_tense(edit))
                    if is_finite
                    else classify_ungoverned_form(edit)
                )
            )
    old_lemmas, new_lemmas = (
        {
            edit.get_lemma(word)
            for word in side
            if word not in classes.AUXILIARIES | NEGATORS | {"to"}
        }
        for side in (edit.old, edit.new)
    )
    if old_lemmas != new_lemmas or not edit.changed & classes.AUXILIARIES:
        return None
    if not edit.old and classes.BE.issuperset(edit.new):
        return None
    if (explanation := classify_tense(edit)) or not (edit.old and edit.new):
        return explanation
    if edit.is_substitution:
        if edit.new[0] in classes.HAVE and edit.get_tag(edit.skip_adverbs(edit.end, 1)) == "VBN":
            return edit.explain("verb_form", rule="perfect_forms")
        is_question = edit.words[-1] == "?" and edit.get_tag(edit.end) in ("PRP", "PRP$", "DT")
        return edit.explain(
            "word_choice", rule="questions" if is_question and edit.start < 3 else None
        )
    is_form = "to" in edit.changed or (
        edit.changed & classes.BE and not edit.changed & classes.MODALS
    )
    return edit.explain("verb_form" if is_form else "tense")
