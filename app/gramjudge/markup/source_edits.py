"""Converts an edit of the prose to an edit of the source that preserves the markup."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from os.path import commonprefix

from rapidfuzz.distance import Indel

from gramjudge.correction.text_edits import TextEdit
from gramjudge.markup.prose import PLACEHOLDER, CharacterSource, Prose

_PIECE = re.compile(r"\w+|\s+|.", re.DOTALL)
_MARKUP_CHARACTER = re.compile(rf"[<>&*_~`\[\]\\|${PLACEHOLDER}]")
# In the outline of an edit, "(" is opening markup, ")" closing markup, "w" a letter or digit, and
# "." any other visible character. A delimiter must touch its content, and no other word.
_MISPLACED_DELIMITER = re.compile(r"(?=\([ )]| \)|\)[(w]|w\()")


def map_edit(prose: Prose, edit: TextEdit) -> TextEdit | None:
    """Return the edit of `prose.source`, or None if it would change or break markup."""
    start, end, text = edit
    mapped = _map_exact_edit(prose, edit)
    if mapped is None and not text and prose.text[start] + prose.text[end : end + 1] == "  ":
        # The space after a deleted word may be on the same side of a delimiter as the word.
        return _map_exact_edit(prose, TextEdit(start + 1, end + 1, ""))
    return mapped


def _map_exact_edit(prose: Prose, edit: TextEdit) -> TextEdit | None:
    # One character of context on each side shows the delimiters that the edit touches.
    indices = range(max(edit.start - 1, 0), min(edit.end + 1, len(prose.text)))
    sources = {index: prose.locate_character(index) for index in indices}
    outline = {index: _outline_text(prose.text[index]) for index in indices}
    original_outline = _render_outline(sources, outline)
    source_edits = []
    for start, end, text in _iter_changes(prose.text, edit, sources):
        if _MARKUP_CHARACTER.search(text):
            return None
        if start == end:
            if not (insertion := _map_insertion(sources, start, text)):
                return None
            source_edits.append(insertion)
            continue
        if not all(sources[index].is_editable for index in range(start, end)):
            return None
        # Of several runs of characters between markup, an emphasised one receives the text.
        target = next((i for i in range(start, end) if _has_opening(sources[i])), start)
        for index in range(start, end):
            new = text if index == target else ""
            source_edits.append(TextEdit(sources[index].start, sources[index].end, new))
            outline[index] = _outline_text(new)
    if prose.has_delimiters and _count_misplaced(_render_outline(sources, outline)) > (
        _count_misplaced(original_outline)
    ):
        return None
    covered = [prose.to_source_span(edit.start, edit.end)] if edit.start < edit.end else []
    return _merge_edits(prose.source, source_edits, covered)


def _iter_changes(
    text: str, edit: TextEdit, sources: dict[int, CharacterSource]
) -> Iterator[TextEdit]:
    """Yield the parts of `edit` that change `text`: whole words, unless markup divides a word."""
    old, new = _PIECE.findall(text, edit.start, edit.end), _PIECE.findall(edit.text)
    offsets = list(accumulate(map(len, old), initial=edit.start))
    keys = [[piece.strip().lower() for piece in pieces] for pieces in (old, new)]
    changes: list[TextEdit] = []
    for opcode in Indel.opcodes(*keys):
        old_start, old_end = opcode.src_start, opcode.src_end
        new_start, new_end = opcode.dest_start, opcode.dest_end
        if opcode.tag == "equal":
            changes += [
                TextEdit(offsets[i], offsets[i + 1], piece)
                for i, piece in enumerate(new[new_start:new_end], old_start)
                if piece.strip() != old[i].strip()
            ]
            continue
        change = TextEdit(offsets[old_start], offsets[old_end], "".join(new[new_start:new_end]))
        if changes and changes[-1].end == change.start and not _is_recasing(text, changes[-1]):
            previous = changes.pop()
            change = TextEdit(previous.start, change.end, previous.text + change.text)
        changes.append(change)
    for start, end, replacement in changes:
        word = text[start:end]
        if word.isalnum() and any(
            sources[left].end != sources[right].start for left, right in pairwise(range(start, end))
        ):
            prefix_length = len(commonprefix([word[:-1], replacement]))
            word, replacement = word[prefix_length:], replacement[prefix_length:]
            suffix_length = len(commonprefix([word[:0:-1], replacement[::-1]]))
            start, end = start + prefix_length, end - suffix_length
            replacement = replacement[: len(replacement) - suffix_length]
        yield TextEdit(start, end, replacement)


def _is_recasing(text: str, edit: TextEdit) -> bool:
    return text[edit.start : edit.end].lower() == edit.text.lower()


def _map_insertion(sources: dict[int, CharacterSource], index: int, text: str) -> TextEdit | None:
    """Insert outside inline markup: `an **elephant**` and `**However**,`."""
    left, right = sources.get(index - 1), sources.get(index)
    if left and right and left.end > right.start:  # inside an indivisible segment
        return None
    if right and (text[-1].isspace() or not left):
        return TextEdit(right.outer_start, right.outer_start, text)
    return left and TextEdit(left.outer_end, left.outer_end, text)


def _has_opening(source: CharacterSource) -> bool:
    return source.outer_start < source.start


def _outline_text(text: str) -> str:
    return "".join(" " if c.isspace() else "w" if c.isalnum() else "." for c in text)


def _render_outline(sources: dict[int, CharacterSource], outline: dict[int, str]) -> str:
    return "".join(
        "(" * _has_opening(source) + outline[index] + ")" * (source.end < source.outer_end)
        for index, source in sources.items()
    )


def _count_misplaced(outline: str) -> int:
    return len(_MISPLACED_DELIMITER.findall(outline))


def _merge_edits(
    source: str, edits: Sequence[TextEdit], covered: Sequence[tuple[int, int]]
) -> TextEdit | None:
    """Return one edit that applies the sorted `edits`, and whose range includes `covered`."""
    if not edits:
        return None
    spans = [*covered, *(edit[:2] for edit in edits)]
    first, last = min(start for start, _ in spans), max(end for _, end in spans)
    parts, offset = [], first
    for start, end, text in edits:
        parts += [source[offset:start], text]
        offset = end
    return TextEdit(first, last, "".join(parts) + source[offset:last])
