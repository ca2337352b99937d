"""The substitution of one pronoun for another."""

from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes
from gramjudge.text.word_classes import FINITE_TAGS

_PARADIGMS = [
    classes.parse_words(forms)
    for forms in (
        "i me my mine myself", "you your yours yourself yourselves", "he him his himself hisself",
        "she her hers herself", "it its itself", "we us our ours ourselves ourself",
        "they them their theirs themselves theirselves themself theirself themselfs",
    )
]  # fmt: skip
_SINGULAR_FORMS = _PARADIGMS[2] | _PARADIGMS[3] | _PARADIGMS[4]
_INDEPENDENT_POSSESSIVES = classes.parse_words("mine yours hers ours theirs")
_RELATIVE_PRONOUNS = classes.parse_words("who whom whose which that what where")


def classify_pronoun(edit: EditContext) -> Explanation | None:
    if not edit.old or not edit.new:
        return None
    is_relative = edit.changed - classes.PREPOSITIONS <= _RELATIVE_PRONOUNS
    is_optional = edit.old == ["that"] and edit.new in (["who"], ["which"]) and edit.previous != ","
    if is_relative and not is_optional and edit.new[-1] in _RELATIVE_PRONOUNS - {"what"}:
        noun = edit.start - 1 - (edit.previous == ",")
        if edit.previous == "," and edit.new == ["which"]:  # it may refer to the whole clause
            return edit.explain("wrong_pronoun", rule="relative_pronouns")
        if edit.get_tag(noun).startswith("NN") or edit.get_word(noun) in ("all", "those"):
            return edit.explain("relative_pronoun", noun)
    if not edit.is_substitution:
        return None
    if any(edit.changed <= paradigm for paradigm in _PARADIGMS):
        return _classify_case(edit, edit.new[0])
    if edit.changed & _SINGULAR_FORMS and edit.changed & _PARADIGMS[-1]:
        return edit.explain("pronoun_number")
    return (
        edit.explain("wrong_pronoun")
        if edit.changed <= classes.PRONOUNS | {"that", "this"}
        else None
    )


def _classify_case(edit: EditContext, new: str) -> Explanation:
    if new.endswith(("self", "selves")):
        return edit.explain("reflexive_pronoun")
    precedes_noun = edit.find_following_noun() is not None
    if new in _INDEPENDENT_POSSESSIVES or (
        new in classes.POSSESSIVES and (new != "her" or precedes_noun)
    ):
        return edit.explain("possessive_pronoun")
    precedes_verb = edit.get_tag(edit.skip_adverbs(edit.end, 1)) in FINITE_TAGS
    if new in classes.SUBJECT_PRONOUNS and (precedes_verb or new not in classes.OBJECT_PRONOUNS):
        return edit.explain("subject_pronoun")
    if new in classes.OBJECT_PRONOUNS and edit.get_tag(edit.start - 1).startswith(
        ("VB", "IN", "TO")
    ):
        return edit.explain("object_pronoun", edit.start - 1)
    return edit.explain("wrong_pronoun", rule="pronoun_forms")
