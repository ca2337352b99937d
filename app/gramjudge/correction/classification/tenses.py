"""Tense, aspect and mood, and the expression that requires each."""

from gramjudge.correction.classification import word_lists
from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes
from gramjudge.text.word_classes import FINITE_TAGS

_FUTURE = frozenset({"will", "wo", "'ll"})
_PAST_MODALS = frozenset({"would", "could", "might", "'d"})
_TIME_CONJUNCTIONS = classes.parse_words("when before after until till if unless once while")
_TIME_PHRASES = (["as", "soon", "as"], ["by", "the", "time"])
_PRESENT_PERFECT = frozenset({"have", "has", "'ve"})


def classify_tense(edit: EditContext) -> Explanation | None:
    """The edit keeps the main verb, and changes its inflection or its auxiliaries."""
    conjunction = _find_conjunction(edit)
    return (
        _classify_conditional(edit, conjunction)
        or _classify_time_clause(edit, conjunction)
        or _classify_unfinished_time(edit)
        or _classify_finished_time(edit)
        or _classify_aspect(edit)
    )


def classify_simple_tense(edit: EditContext) -> Explanation:
    """The edit changes a present form to a past form, or the reverse."""
    is_past = _is_past(edit, edit.new[0])
    expected_tags = ("VBD",) if is_past else ("VBZ", "VBP")
    verbs = [
        i
        for i, tag in enumerate(edit.tree.tags)
        if tag in ("VBD", "VBZ", "VBP") and i != edit.start and i not in edit.edited_indices
    ]
    nearest = min(verbs, key=lambda index: abs(index - edit.start), default=None)
    if nearest is None or edit.get_tag(nearest) not in expected_tags:
        return edit.explain("tense")
    between = edit.words[min(nearest, edit.start) : max(nearest, edit.start)]
    is_quoted = "``" in between or "''" in between  # a quotation has its own time
    if is_quoted or _is_past(edit, edit.words[nearest]) != is_past:
        return edit.explain("tense")
    return edit.explain("past_context" if is_past else "present_context", nearest)


def _is_past(edit: EditContext, word: str) -> bool:
    return word in _PAST_MODALS or "VBD" in edit.get_form_tags(word)


def _find_conjunction(edit: EditContext) -> tuple[int, int] | None:
    """Return the token range of the word or phrase that opens the edited verb's clause."""
    for index in edit.iter_clause_indices(-1):
        if edit.words[index] == ",":
            return None
        if edit.words[max(index - 2, 0) : index + 1] in _TIME_PHRASES:
            return index - 2, index + 1
        if edit.words[index] in _TIME_CONJUNCTIONS and edit.starts_clause(index + 1):
            return index, index + 1
    wish = edit.start - 2
    return (wish, wish + 1) if edit.get_word(wish) in ("wish", "wishes") else None


def _classify_conditional(
    edit: EditContext, conjunction: tuple[int, int] | None
) -> Explanation | None:
    if not edit.new:
        return None
    others = edit.words[: edit.start] + edit.words[edit.end :]
    opener = edit.words[conjunction[0]] if conjunction else ""
    if conjunction and (
        opener.startswith("wish") or (opener == "if" and _PAST_MODALS.intersection(others))
    ):
        if _is_past(edit, edit.new[0]) and edit.new[0] != "would":
            return edit.explain("unreal_condition", conjunction[0])
    elif edit.new[0] == "would" and edit.old and edit.old[0] in _FUTURE and "if" in others:
        index = edit.words.index("if")
        verb_tag = next((tag for tag in edit.tree.tags[index:] if tag in FINITE_TAGS), "")
        return edit.explain("unreal_result", index) if verb_tag == "VBD" else None
    return None


def _classify_time_clause(
    edit: EditContext, conjunction: tuple[int, int] | None
) -> Explanation | None:
    if (
        conjunction
        and _FUTURE & edit.changed & set(edit.old)
        and not any(
            (_is_past(edit, word) and "VB" not in edit.get_form_tags(word))
            or word in classes.MODALS
            for word in edit.new
        )
    ):
        return edit.explain("time_clause", conjunction[0], governor=edit.quote(*conjunction))
    return None


def _classify_unfinished_time(edit: EditContext) -> Explanation | None:
    if not _PRESENT_PERFECT.intersection(edit.new) or (
        len(edit.new) == 1 and edit.old and edit.old[0] in classes.HAVE
    ):
        return None
    if edit.words[:2] == ["how", "long"]:
        return edit.explain("unfinished_time", 1, governor=edit.quote(0, 2))
    for index in (*edit.iter_clause_indices(1), *edit.iter_clause_indices(-1)):
        if edit.words[index] in ("since", "for"):
            end = index + 1
            while edit.get_tag(end).startswith(("DT", "JJ", "CD", "NN")):
                end += 1
            is_duration = edit.get_lemma(edit.words[end - 1], "NN") in word_lists.TIME_UNITS
            if edit.words[index] == "since" or is_duration:
                return edit.explain("unfinished_time", index, governor=edit.quote(index, end))
    return None


def _classify_finished_time(edit: EditContext) -> Explanation | None:
    if edit.new:
        is_past_simple = (
            "VBD" in edit.get_form_tags(edit.new[0]) and edit.new[0] != "had"
        ) or edit.new == ["had"]
    else:
        is_past_simple = set(edit.old) <= _PRESENT_PERFECT and _is_past(edit, edit.following)
    if not is_past_simple or edit.changed == {"was", "were"}:
        return None
    fix = {} if edit.new else {"fix": edit.quote(edit.end, edit.end + 1)}
    for index in (*edit.iter_clause_indices(1), *edit.iter_clause_indices(-1)):
        word, following = edit.words[index], edit.get_word(index + 1)
        if word == "yesterday":
            return edit.explain("past_time", index, None, **fix)
        if word == "ago":
            start = index - 1
            while edit.get_tag(start - 1) in ("CD", "DT", "JJ") and start > index - 3:
                start -= 1
            return edit.explain(
                "past_time", index, None, governor=edit.quote(max(start, 0), index + 1), **fix
            )
        is_last = (
            word == "last"
            and edit.get_word(index - 1) not in ("the", "since", "my", "their")
            and following
            in (
                word_lists.TIME_UNITS
                | word_lists.WEEKDAYS
                | word_lists.MONTHS
                | word_lists.PERIODS
                | {"night"}
            )
        )
        if is_last or (word == "in" and len(following) == 4 and following.isdigit()):
            return edit.explain(
                "past_time", index + 1, None, governor=edit.quote(index, index + 2), **fix
            )
    return None


def _classify_aspect(edit: EditContext) -> Explanation | None:
    if len(edit.old) > 1 and edit.old[0] in classes.BE and len(edit.new) == 1:
        lemma, forms = edit.get_lemma(edit.new[0]), edit.get_form_tags(edit.old[-1])
        if "VBG" in forms and lemma in word_lists.STATIVE_VERBS:
            return edit.explain("stative_verb")
        if "VBN" in forms and lemma in word_lists.INTRANSITIVE_VERBS:
            return edit.explain("verb_form", rule="passive")
    if edit.old and len(edit.new) > 1 and edit.new[0] in classes.BE:
        forms = edit.get_form_tags(edit.new[-1])
        return edit.explain(
            "verb_form",
            rule="continuous_forms" if "VBG" in forms else "passive" if "VBN" in forms else None,
        )
    return None
