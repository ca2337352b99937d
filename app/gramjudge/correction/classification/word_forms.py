"""Substitutions between similar strings: misspellings, derived words and confused words."""

from os.path import commonprefix

from rapidfuzz.distance import OSA

from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes

_NOUN_SUFFIXES = (
    "tion",
    "sion",
    "ness",
    "ment",
    "ity",
    "ty",
    "ance",
    "ence",
    "ship",
    "dom",
    "th",
    "cy",
)
_ADJECTIVE_SUFFIXES = ("ful", "ous", "ive", "able", "ible", "al", "ic", "less", "ant", "ent")
_DERIVATIONAL_SUFFIXES = (*_NOUN_SUFFIXES, *_ADJECTIVE_SUFFIXES, "ly", "y")
_IRREGULAR_DERIVATIONS = [
    set(pair.split("/"))
    for pair in "live/life high/height die/death dead/death die/dead choose/choice lose/loss"
    " believe/belief prove/proof advise/advice breathe/breath succeed/success strong/strength"
    " long/length think/thought grow/growth complain/complaint true/truth fail/failure".split()
]
_MIN_MISSPELLING_RATIO = 20  # of the correction's count to that of a token with no paradigm
_REGULAR_ENDINGS = ("ing", "ed", "es", "s", "er", "est")


def classify_misspelling(edit: EditContext) -> Explanation | None:
    """Classify the replacement of a token that is not a known word."""
    if (
        len(edit.old) != 1
        or not edit.new
        or not (old := edit.old[0]).isalpha()
        or edit.is_known(old)
    ):
        return None
    new = edit.new[0]
    if old in edit.lexicon and _is_adverb_of(old, new):  # a rare adverb has no paradigm
        return None
    if edit.is_substitution:
        if (
            edit.get_form_tags(new, old) & {"VBD", "VBN"}
            and old.endswith("ed")
            and not new.endswith("ed")
        ):
            return edit.explain("irregular_verb")
        for tag in ("VB", "NN", "JJ"):
            stem = edit.get_lemma(new, tag)
            ending = next((e for e in _REGULAR_ENDINGS if new.endswith(e)), "")
            spellings = (stem, stem + stem[-1], stem[:-1] + "i" if stem.endswith("y") else stem)
            if (
                ending
                and stem != new
                and old in (s + e for s in spellings for e in (ending, ending.replace("es", "s")))
            ):
                return edit.explain("ending_spelling", stem=stem)
    return edit.explain("misspelt")


def classify_similar_word(edit: EditContext) -> Explanation | None:
    if not edit.is_substitution:
        return None
    old, new = edit.old[0], edit.new[0]
    if (old, new) == ("good", "well") or _is_adverb_of(new, old):
        return edit.explain("needs_adverb")
    if (old, new) == ("well", "good") or _is_adverb_of(old, new):
        return edit.explain("needs_adjective", rule="adjective_or_adverb")
    has_same_stem = len(commonprefix([old, new])) >= max(4, 0.6 * min(len(old), len(new)))
    is_derived = has_same_stem and _get_suffix(old) != _get_suffix(new)
    is_irregular = {old, new} in _IRREGULAR_DERIVATIONS or {
        old,
        edit.get_lemma(new),
    } in _IRREGULAR_DERIVATIONS
    if is_derived or is_irregular:
        if (word_class := _infer_word_class(edit, new)) and word_class != _infer_word_class(
            edit, old
        ):
            return edit.explain(f"needs_{word_class}")
        return edit.explain("word_form", rule="word_formation" if is_irregular else None)
    if edit.get_form_tags(new, old):
        return edit.explain("word_form")
    max_distance = 2 if len(old) > 5 and old[0] == new[0] else 1
    if OSA.distance(old, new) <= max_distance and old.isalpha() and new.isalpha():
        counts = edit.lexicon.counts
        is_rare = counts.get(old, 0) * _MIN_MISSPELLING_RATIO < counts.get(new, 0)
        is_word = len(old) < 4 or old in classes.FUNCTION_WORDS or edit.lexicon.get_forms(old)
        return edit.explain("misspelt" if is_rare and not is_word else "confused_word")
    return edit.explain("word_form") if has_same_stem else None


def _is_adverb_of(adverb: str, adjective: str) -> bool:
    return adverb in (adjective + "ly", adjective + "ally", adjective[:-1] + "ily") or (
        adjective.endswith("le") and adverb == adjective[:-1] + "y"
    )


def _get_suffix(word: str) -> str:
    return next((s for s in _DERIVATIONAL_SUFFIXES if word.endswith((s, s + "s"))), "")


def _infer_word_class(edit: EditContext, word: str) -> str | None:
    """Return the class of `word` at the edit, if its paradigms, suffix or context decide it."""
    tags = {tag[:2] for tag in edit.get_form_tags(word)}
    if "VB" in tags and (
        tags == {"VB"} or edit.previous in classes.MODALS | classes.SUBJECT_PRONOUNS
    ):
        return (
            None
            if word.endswith(("ed", "ing")) and edit.previous not in classes.SUBJECT_PRONOUNS
            else "verb"
        )
    suffix = _get_suffix(word)
    if suffix in _NOUN_SUFFIXES and "JJ" not in tags:
        return "noun"
    if tags == {"JJ"} or (suffix in _ADJECTIVE_SUFFIXES and tags <= {"JJ"}):
        return "adjective"
    return "noun" if tags == {"NN"} and suffix not in _ADJECTIVE_SUFFIXES else None
