"""A missing, extra or wrong preposition, and the word that selects it."""

from gramjudge.correction.classification import word_lists
from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes

_QUANTIFIERS = classes.parse_words(
    "lot lots most some many few enough several plenty all both couple"
)
_PARTICLES = classes.parse_words("up out off over around")
_OBJECT_TAGS = ("DT", "PRP$", "JJ", "NN", "CD", "POS")
_MAX_GOVERNOR_DISTANCE = 4


def classify_preposition(edit: EditContext) -> Explanation | None:
    if not {*edit.old, *edit.new} <= classes.PREPOSITIONS:
        return None
    if edit.changed == {"of"} and edit.previous in _QUANTIFIERS:
        return _explain_with_governor(edit, edit.start - 1, "quantifiers")
    if (edit.previous, edit.new) in (("because", ["of"]), ("despite", [])):
        return _explain_with_governor(edit, edit.start - 1, "linking_words")
    end = edit.end
    while (
        edit.get_tag(end).startswith(_OBJECT_TAGS) or edit.get_word(end) in word_lists.CLOCK_WORDS
    ):
        end += 1
        if edit.get_tag(end) in ("DT", "PRP$"):
            break
    if edit.new == ["to"] and edit.get_tag(edit.end) == "VB":
        return edit.explain("wrong_preposition", rule="infinitives")
    return (
        _classify_time(edit, end)
        or _classify_fixed_phrase(edit)
        or _classify_known_governor(edit)
        or _classify_place(edit, end)
        or _classify_adjacent_governor(edit)
    )


def _explain_with_governor(edit: EditContext, index: int, rule: str | None) -> Explanation:
    code = "governed_preposition" if edit.new else "no_preposition"
    start = index - (rule == "quantifiers" and edit.get_word(index - 1) == "a")
    return edit.explain(code, index, rule, governor=edit.quote(start, index + 1))


def _classify_time(edit: EditContext, object_end: int) -> Explanation | None:
    words, governor = edit.words[edit.end : object_end], edit.quote(edit.end, object_end)
    if not words or len(edit.new) != 1:
        return None
    singulars, new = {edit.get_lemma(word, "NN") for word in words}, edit.new[0]
    has_year = any(word.isdigit() and len(word) == 4 for word in words)
    is_period = has_year or bool(singulars & (word_lists.MONTHS | word_lists.PERIODS))
    is_day = bool(
        singulars & (word_lists.WEEKDAYS | word_lists.MONTHS | {"day", "birthday", "weekend"})
    )
    if new == "for" and edit.old == ["since"] and singulars & word_lists.TIME_UNITS:
        return edit.explain("duration_preposition", object_end - 1, governor=governor)
    if new == "since" and edit.old and (is_period or is_day or words[0] == "last"):
        return edit.explain("start_preposition", object_end - 1, governor=governor)
    is_clock = bool(singulars & word_lists.CLOCK_WORDS) or any(
        word[0].isdigit() and ":" in word for word in words
    )
    if {"at": is_clock, "on": is_day, "in": is_period}.get(new) and not _classify_known_governor(
        edit
    ):
        return edit.explain(
            "object_preposition", object_end - 1, "prepositions_of_time", governor=governor
        )
    return None


def _classify_fixed_phrase(edit: EditContext) -> Explanation | None:
    if len(edit.new) != 1:
        return None
    corrected = [*edit.words[: edit.start], *edit.new, *edit.words[edit.end :]]
    for phrase in word_lists.FIXED_PHRASES:
        start = edit.start - phrase.index(edit.new[0]) if edit.new[0] in phrase else -1
        if start >= 0 and corrected[start : start + len(phrase)] == phrase:
            return edit.explain("fixed_phrase", phrase=" ".join(phrase))
    return None


def _classify_known_governor(edit: EditContext) -> Explanation | None:
    if len(edit.new) != 1:
        return None
    if (edit.previous, edit.new[0]) in word_lists.ADJECTIVE_PREPOSITIONS:
        return _explain_with_governor(edit, edit.start - 1, "adjective_prepositions")
    for index in range(edit.start - 1, edit.start - 1 - _MAX_GOVERNOR_DISTANCE, -1):
        if edit.get_tag(index).startswith("VB"):
            lemma = edit.get_lemma(edit.words[index])
            # After an object, "in", "at" and "on" more often introduce a place.
            is_selected = edit.skip_adverbs(edit.start - 1, -1) == index or edit.new[0] not in (
                "in",
                "at",
                "of",
            )
            if is_selected and (lemma, edit.new[0]) in word_lists.VERB_PREPOSITIONS:
                return _explain_with_governor(edit, index, "verb_prepositions")
            break
        if edit.get_tag(index) in ("IN", "TO", ",", "CC"):
            break
    return None


def _classify_place(edit: EditContext, object_end: int) -> Explanation | None:
    rule = "prepositions_of_place"
    if not edit.new:
        is_adverb = edit.old == ["to"] and edit.following in ("home", "there", "here", "abroad")
        return edit.explain("no_preposition", edit.end, rule) if is_adverb else None
    if edit.new not in (["at"], ["in"], ["on"], ["to"]) or object_end == edit.end:
        return None
    is_place = edit.get_lemma(edit.words[object_end - 1], "NN") in word_lists.PLACES
    if edit.get_lemma(edit.previous) in word_lists.MOTION_VERBS and (
        is_place or edit.get_tag(object_end - 1) == "NNP"
    ):
        return _explain_with_governor(edit, edit.start - 1, rule)
    if is_place and edit.new != ["to"]:
        return edit.explain(
            "object_preposition", object_end - 1, rule, governor=edit.quote(edit.end, object_end)
        )
    return None


def _classify_adjacent_governor(edit: EditContext) -> Explanation:
    tag = edit.get_tag(edit.start - 1)
    is_verb = tag.startswith("VB") and edit.previous not in classes.AUXILIARIES
    # "In", "on" and "at" often start an adverbial that the previous word does not select.
    is_selected = len(edit.new) == 1 and edit.new[0] in ("to", "of", "about", "with", "from", "for")
    has_object = edit.get_tag(edit.end).startswith(("PRP", *_OBJECT_TAGS))
    if is_verb and (is_selected or (not edit.new and has_object and edit.old[0] not in _PARTICLES)):
        return _explain_with_governor(edit, edit.start - 1, "verb_prepositions")
    if tag == "JJ" and is_selected:
        return _explain_with_governor(edit, edit.start - 1, "adjective_prepositions")
    return edit.explain(
        f"{'missing' if not edit.old else 'wrong' if edit.new else 'extra'}_preposition"
    )
