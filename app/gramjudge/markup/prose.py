"""The prose of a marked-up source, and the offset map between the two."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, NamedTuple

BlockRole = Literal["item", "heading"]
PLACEHOLDER = "\ufffc"  # represents inline code or a formula in `Prose.text`
BLOCK_SEPARATOR = "\n\n"
_PROSE_START, _PROSE_END = attrgetter("prose_start"), attrgetter("prose_end")
_SOURCE_START, _SOURCE_END = attrgetter("source_start"), attrgetter("source_end")


@dataclass(slots=True)
class Segment:
    """A non-empty range of the prose, and the range of the source that it comes from."""

    prose_start: int
    prose_end: int
    source_start: int
    source_end: int
    outer_start: int  # `source_start`, extended over the inline markup that opens here
    outer_end: int  # `source_end`, extended over the inline markup that closes here
    is_verbatim: bool  # offsets correspond one to one; otherwise the segment is indivisible
    is_editable: bool
    label: str  # the content of a `PLACEHOLDER`


class CharacterSource(NamedTuple):
    """The source offsets of one character of the prose. See `Segment` for the fields."""

    outer_start: int
    start: int
    end: int
    outer_end: int
    is_editable: bool


@dataclass(frozen=True)
class Prose:
    """`text` is what is judged, and results index `source`. Offsets are code point indices."""

    source: str
    text: str
    segments: Sequence[Segment]
    has_delimiters: bool = False  # inline markup must touch its content, as Markdown's `*` must
    item_starts: Collection[int] = ()  # where the text of each list item and table cell starts
    heading_starts: Collection[int] = ()  # where the text of each heading or caption starts

    def locate_character(self, index: int) -> CharacterSource:
        segment = self.get_segment(index)
        start, end = segment.source_start, segment.source_end
        if segment.is_verbatim:
            start += index - segment.prose_start
            end = start + 1
        return CharacterSource(
            segment.outer_start if start == segment.source_start else start,
            start,
            end,
            segment.outer_end if end == segment.source_end else end,
            segment.is_editable,
        )

    def get_segment(self, index: int) -> Segment:
        """Return the segment that contains `text[index]`."""
        return self.segments[bisect_right(self.segments, index, key=_PROSE_END)]

    def to_source_span(self, start: int, end: int) -> tuple[int, int]:
        """Map a span of `text` to `source`. An empty span maps to the end of `text[start - 1]`."""
        last = self.locate_character(end - 1).end if end else 0
        return self.locate_character(start).start if start < end else last, last

    def to_prose_span(self, start: int, end: int) -> tuple[int, int]:
        """Map a span of `source` to the span of `text` that comes from it, which may be empty."""
        first, last = len(self.text), 0
        if (index := bisect_right(self.segments, start, key=_SOURCE_END)) < len(self.segments):
            segment = self.segments[index]
            first = segment.prose_start + max(start - segment.source_start, 0) * segment.is_verbatim
        if index := bisect_left(self.segments, end, key=_SOURCE_START):
            segment = self.segments[index - 1]
            last = segment.prose_end - max(segment.source_end - end, 0) * segment.is_verbatim
        return first, max(first, last)

    def render_text(self, start: int, end: int) -> str:
        """Return `text[start:end]` for display, with each `PLACEHOLDER` replaced by its content."""
        first = bisect_right(self.segments, start, key=_PROSE_END)
        last = bisect_left(self.segments, end, key=_PROSE_START) if start < end else first
        return "".join(
            segment.label
            or self.text[max(segment.prose_start, start) : min(segment.prose_end, end)]
            for segment in self.segments[first:last]
        )


class ProseBuilder:
    """Collects the segments of `source` in order. Source that is not added is neutral markup."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._parts: list[str] = []
        self._segments: list[Segment] = []
        self._length = 0
        self._opening = (0, 0)  # the latest run of opening markup
        self._role_starts: dict[BlockRole, set[int]] = {"item": set(), "heading": set()}
        self.pending_role: BlockRole | None = None  # of the block that the next text starts

    def add_text(self, start: int, text: str) -> None:
        """Add `text`, whose characters correspond one to one to those of `source[start:]`."""
        self._add_segment(start, start + len(text), text, True, True)

    def add_decoded(self, start: int, end: int, text: str) -> None:
        """Add `text` as the meaning of `source[start:end]`, such as an entity."""
        self._add_segment(start, end, text, False, len(text) == 1)

    def add_placeholder(self, start: int, end: int, label: str) -> None:
        self._add_segment(start, end, PLACEHOLDER, False, False, label)

    def add_line_break(self, start: int, end: int) -> None:
        self._add_segment(start, end, "\n", False, False)

    def end_block(self) -> None:
        if self._parts and self._parts[-1] != BLOCK_SEPARATOR:
            end = self._segments[-1].outer_end
            self._add_segment(end, end, BLOCK_SEPARATOR, False, False)

    def open_inline(self, start: int, end: int) -> None:
        """Record markup that belongs to the following prose, such as `<b>`."""
        self._opening = (self._opening[0] if self._opening[1] == start else start, end)

    def close_inline(self, start: int, end: int) -> None:
        """Record markup that belongs to the preceding prose, such as `</b>`."""
        if self._segments and self._segments[-1].outer_end == start:
            self._segments[-1].outer_end = end

    def build_prose(self, has_delimiters: bool = False) -> Prose:
        starts = self._role_starts
        text = "".join(self._parts)
        return Prose(
            self.source, text, self._segments, has_delimiters, starts["item"], starts["heading"]
        )

    def _add_segment(
        self, start: int, end: int, text: str, is_verbatim: bool, is_editable: bool, label: str = ""
    ) -> None:
        if not text:
            return
        outer_start = self._opening[0] if self._opening[1] == start else start
        prose_start, self._length = self._length, self._length + len(text)
        if self.pending_role and (visible := text.lstrip()):
            self._role_starts[self.pending_role].add(self._length - len(visible))
            self.pending_role = None
        self._parts.append(text)
        self._segments.append(
            Segment(
                prose_start, self._length, start, end, outer_start, end, is_verbatim, is_editable,
                label,
            )
        )  # fmt: skip
