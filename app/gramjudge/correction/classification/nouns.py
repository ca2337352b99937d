"""The number of a noun."""

from gramjudge.correction import tree_queries
from gramjudge.correction.classification import word_lists
from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes

_PLURAL_QUANTIFIERS = classes.parse_words("some all most other different more")
_PARTITIVES = classes.parse_words("one lot lots many some most all each any number couple plenty")


def classify_noun_number(edit: EditContext) -> Explanation | None:
    if not edit.is_substitution:
        return None
    old, new, tag = edit.old[0], edit.new[0], edit.get_tag(edit.start)
    has_extra_ending = old in (new + "s", new + "es")
    is_verb = tag.startswith("VB")
    if has_extra_ending and new in word_lists.IRREGULAR_PLURALS and not is_verb:
        return edit.explain("irregular_plural")
    if has_extra_ending and not is_verb:
        if new in word_lists.UNCOUNTABLE_NOUNS:
            return edit.explain("uncountable_noun")
        is_adjective = new == "other" or "JJ" in edit.get_form_tags(new) or tag == "JJ"
        if edit.get_tag(edit.end).startswith("NN") and (
            is_adjective or edit.get_tag(edit.end) == "NNS"
        ):
            return edit.explain("noun_modifier")
    forms = edit.get_form_tags(new, old)
    if not forms & {"NN", "NNS"} or (
        not tag.startswith("N") and any(form.startswith("V") for form in forms)
    ):
        return None
    is_plural = "NNS" in forms and not has_extra_ending
    if is_plural and old.endswith("s") and old != edit.get_lemma(new, "NN"):
        return (
            edit.explain("ending_spelling", stem=edit.get_lemma(new, "NN"))
            if new.endswith("ies") or new == old[:-1] + "es"
            else edit.explain("irregular_plural")
        )
    index = edit.exclude_edited(tree_queries.find_determiner(edit.tree, edit.start))
    if (
        index is not None
        and (edit.words[index] not in classes.SINGULAR_DETERMINERS | {"1"}) == is_plural
    ):
        is_demonstrative = edit.words[index] in ("these", "those")
        code = "plural_after_determiner" if is_plural else "singular_after_determiner"
        start = index - (edit.get_word(index - 1) == "a" and is_plural)
        rule = "determiner_agreement" if is_demonstrative else None
        return edit.explain(code, index, rule, determiner=edit.quote(start, index + 1))
    if is_plural:
        return _classify_plural(edit)
    # Without a determiner, the noun is probably uncountable in this sense.
    has_determiner = edit.get_tag(edit.start - 1) in ("DT", "PRP$")
    return edit.explain("singular_noun", rule="singular_or_plural" if has_determiner else None)


def _classify_plural(edit: EditContext) -> Explanation:
    index = edit.start - 1
    while (
        edit.get_tag(index).startswith(("JJ", "RBS"))
        and edit.words[index] not in ("some", "all")
        and (
            edit.words[index] not in _PLURAL_QUANTIFIERS
            or edit.get_tag(index - 1) in ("DT", "PRP$")
        )
    ):
        index -= 1
    if edit.get_word(index) in _PLURAL_QUANTIFIERS - {"other", "different"}:
        return edit.explain("plural_after_determiner", index)
    has_determiner = edit.get_tag(index) in ("DT", "PRP$", "POS")
    index -= has_determiner
    if edit.get_word(index) == "of" and edit.get_word(index - 1) in _PARTITIVES:
        start = index - 1 - (edit.get_word(index - 2) == "a")
        return edit.explain(
            "plural_after_determiner",
            index - 1,
            determiner=edit.quote(start, index + 1 + has_determiner),
        )
    return edit.explain("general_plural")
