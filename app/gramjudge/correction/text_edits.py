"""Converts a token edit to a character edit of the source text, with spacing and capitals."""

from collections.abc import Sequence
from typing import NamedTuple

from gramjudge.text.lexicon import Lexicon, capitalise, match_case
from gramjudge.text.tokeniser import Tokens, detokenise, needs_space

_NEGATED = {"can": "can't", "will": "won't", "shall": "shan't"}
_FULL_FORMS = {"ca": "can", "wo": "will", "sha": "shall"}
_CONTRACTING = frozenset(
    "do does did is are was were has have had could would should must might need".split()
)
_TERMINATORS = (".", "!", "?")
_MARKUP_SYMBOLS = frozenset("*_~`<>|=^")


class TextEdit(NamedTuple):
    start: int
    end: int
    text: str


def contract_negation(verb: str) -> str:
    """Return the negated form of `verb`, contracted where English allows it."""
    full_form = _FULL_FORMS.get(verb.lower(), verb.lower())
    if full_form in _NEGATED:
        return match_case(_NEGATED[full_form], verb)
    return verb + ("n't" if full_form in _CONTRACTING else " not")


def expand_edit(
    words: Sequence[str], start: int, end: int, replacement: Sequence[str], lexicon: Lexicon
) -> tuple[int, int, list[str]]:
    """Extend the edit of `words[start:end]` to the adjacent tokens whose spelling it changes."""
    new = list(replacement)
    if "n't" in words[end : end + 1] and start < end:
        new, end = [*new, "n't"], end + 1
    if (
        "n't" in (*new[:1], *words[start:end][:1])
        and start > 0
        and (start < end or new[0] == "n't")
    ):
        start -= 1
        new.insert(0, match_case(_FULL_FORMS.get(words[start].lower(), words[start]), words[start]))
    if new == ["-"] and 0 < start == end < len(words):
        return start - 1, end + 1, [words[start - 1], "-", words[end]]
    starts_sentence = (
        start == 0
        and words[0][0].isupper()
        and [w.lower() for w in new] != [w.lower() for w in words[:end]]
    )
    if end < len(words):
        following = words[end]
        had_terminator = end > start and words[end - 1] in _TERMINATORS
        if following[0].islower() and (
            (new[-1] in _TERMINATORS and not had_terminator) if new else starts_sentence
        ):
            new, end = [*new, capitalise(following)], end + 1
        elif starts_sentence and end == 0 and _has_positional_capital(following, lexicon):
            new, end = [*new, following], 1
    if starts_sentence and new:
        remaining = [
            w.lower() if w == words[0] and _has_positional_capital(w, lexicon) else w
            for w in new[1:]
        ]
        new = [capitalise(new[0]), *remaining]
    for index in reversed(range(len(new))):
        if new[index] == "n't":
            new[max(index - 1, 0) : index + 1] = [
                contract_negation(new[index - 1]) if index else "not"
            ]
    return start, end, new


def _has_positional_capital(word: str, lexicon: Lexicon) -> bool:
    """Return whether `word` is capitalised only because it starts the sentence."""
    return word.istitle() and word in lexicon and word.lower() not in lexicon.capitalised


def render_edit(text: str, tokens: Tokens, start: int, end: int, new: Sequence[str]) -> TextEdit:
    words, starts, ends = tokens
    before = words[start - 1] if start else None
    after = words[end] if end < len(words) else None
    left = ends[start - 1] if start else starts[0]
    right = starts[end] if after else ends[-1]
    if not new:
        return _render_deletion(
            text,
            starts[start],
            ends[end - 1],
            bool(before and after and needs_space(before, after)),
        )
    space_before = before is not None and needs_space(before, new[0])
    space_after = after is not None and needs_space(new[-1], after)
    if start < end:
        first, last = starts[start], ends[end - 1]
        # A replacement stays attached to unparsed markup, as in `<b>have</b>`.
        is_attached_left = first == left and before in _MARKUP_SYMBOLS
        is_attached_right = last == right and after in _MARKUP_SYMBOLS
    else:
        first = last = right if space_before and space_after else left
        is_attached_left = is_attached_right = False
    if not space_before and text[left:first].isspace():
        first = left
    if (
        not space_after
        and start < end
        and new[-1] in ("-", "``", "(")
        and text[last:right].isspace()
    ):
        last = right
    rendered = detokenise(new).replace("can not", "cannot")
    if "’" in text:
        rendered = rendered.replace("'", "’")
    prefix = " " * (space_before and first == left and not is_attached_left)
    suffix = " " * (space_after and last == right and not is_attached_right)
    return TextEdit(first, last, prefix + rendered + suffix)


def _render_deletion(text: str, first: int, last: int, needs_separator: bool) -> TextEdit:
    spaces = [c.isspace() for c in (text[first - 1 : first], text[last : last + 1])]
    if needs_separator and not all(spaces):
        return TextEdit(first, last, "" if any(spaces) else " ")
    if spaces[0] and not (spaces[1] and text[first - 1] in "\r\n"):  # preserve a line break
        return TextEdit(first - 1, last, "")
    return TextEdit(first, last + spaces[1], "")
