"""Token edits: applying them, composing two rounds of them, and reducing one to its minimum."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

Words = tuple[str, ...]


class Edit(NamedTuple):
    """Replaces the tokens `start` up to `end` with `words`."""

    start: int
    end: int
    words: Words
    error_probability: float = 1.0  # that the tokens are erroneous
    candidate_probability: float = 1.0  # that `words` is their correction, if they are
    alternatives: tuple[Edit, ...] = ()

    @property
    def probability(self) -> float:
        return self.error_probability * self.candidate_probability

    @property
    def length_delta(self) -> int:
        return len(self.words) - (self.end - self.start)


@dataclass
class _Group:
    """Edits of two rounds that touch. The range is in the tokens between the two rounds."""

    start: int
    end: int
    earlier: list[Edit]
    later: list[Edit]


def apply_edits(words: Sequence[str], edits: Sequence[Edit], offset: int = 0) -> list[str]:
    """`edits` are sorted and disjoint. `offset` is the index that they give to `words[0]`."""
    edited = list(words)
    for edit in reversed(edits):
        edited[edit.start - offset : edit.end - offset] = edit.words
    return edited


def iter_output_ranges(edits: Sequence[Edit]) -> Iterator[tuple[int, int]]:
    """Yield the range of each edit's `words` in the edited tokens."""
    shift = 0
    for edit in edits:
        yield edit.start + shift, edit.start + shift + len(edit.words)
        shift += edit.length_delta


def compose_edits(
    source: Sequence[str], earlier: Sequence[Edit], later: Sequence[Edit]
) -> list[Edit]:
    """Return the edits of `source` that equal `earlier` followed by `later`.

    A later edit that touches an earlier one depends on it, so the two merge. If they cancel,
    neither remains.
    """
    if not (earlier and later):
        return [*earlier, *later]
    intermediate = apply_edits(source, earlier)
    composed, shift = [], 0
    for group in _group_touching_edits(earlier, later):
        start = group.start - shift
        shift += sum(edit.length_delta for edit in group.earlier)
        end, members = group.end - shift, group.earlier + group.later
        if len(members) == 1:
            composed.append(shift_edit(members[0], start - members[0].start))
            continue
        words = tuple(apply_edits(intermediate[group.start : group.end], group.later, group.start))
        if words != tuple(source[start:end]):
            error_probability = max(edit.error_probability for edit in group.earlier)
            probability = prod(edit.probability for edit in members)
            composed.append(
                Edit(start, end, words, error_probability, probability / error_probability)
            )
    return composed


def _group_touching_edits(earlier: Sequence[Edit], later: Sequence[Edit]) -> list[_Group]:
    output_ranges = zip(iter_output_ranges(earlier), earlier, strict=True)
    items = [(start, end, False, edit) for (start, end), edit in output_ranges]
    items += [(edit.start, edit.end, True, edit) for edit in later]
    groups: list[_Group] = []
    last_ends = [-1, -1]  # of the current group's earlier edits, and of its later edits
    for start, end, is_later, edit in sorted(items, key=lambda item: item[:3]):
        if start > last_ends[not is_later]:
            groups.append(_Group(start, end, [], []))
            last_ends = [-1, -1]
        group = groups[-1]
        (group.later if is_later else group.earlier).append(edit)
        group.end, last_ends[is_later] = max(group.end, end), end
    return groups


def shift_edit(edit: Edit, shift: int) -> Edit:
    alternatives = tuple(shift_edit(other, shift) for other in edit.alternatives)
    return edit._replace(start=edit.start + shift, end=edit.end + shift, alternatives=alternatives)


def trim_edit(words: Sequence[str], start: int, end: int, new: Words) -> tuple[int, int, Words]:
    """Drop the tokens that the edit keeps. A capital that only marks the start is no change."""
    while start < end and new and words[start] == new[0]:
        start, new = start + 1, new[1:]
    moves_capital = start == 0 and end - start != len(new)
    while start < end and new:
        if words[end - 1] != new[-1] and not (
            moves_capital and words[end - 1].lower() == new[-1].lower()
        ):
            break
        end, new = end - 1, new[:-1]
    return start, end, new
