"""Extracts the prose of CommonMark and GitHub Flavored Markdown, with pulldown-cmark."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from pyromark import Markdown, Options

from gramjudge.markup.html_parser import HtmlReader
from gramjudge.markup.prose import BlockRole, Prose, ProseBuilder

_PARSER = Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
)
_INLINE_TAGS = frozenset({"Emphasis", "Strong", "Link"})
_ROLES: dict[str, BlockRole] = {"Item": "item", "TableCell": "item", "Heading": "heading"}
_SKIPPED_INLINE_TAGS = frozenset({"Image", "Strikethrough"})
_SKIPPED_TAGS = _SKIPPED_INLINE_TAGS | {"CodeBlock", "MetadataBlock"}
# pulldown-cmark needs valid UTF-8, and does not end a code fence's line at a lone CR.
_UNSUPPORTED = re.compile("[\ud800-\udfff]|\r(?!\n)")
_QUOTE_PREFIX = re.compile(r"(?<=\n)[ \t>]+(?!\Z)")


class _Event(NamedTuple):
    kind: str
    value: Any  # the tag name of a Start or End, and otherwise the text
    start: int
    end: int


def _blank_match(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _iter_events(source: str) -> Iterator[_Event]:
    """Yield the parser's events, with code point offsets."""
    origin = int(source.startswith("\ufeff"))
    text = _UNSUPPORTED.sub(lambda match: "\n" if match[0] == "\r" else "\ufffd", source[origin:])
    is_first_byte = np.frombuffer(text.encode(), np.uint8) & 0xC0 != 0x80
    offsets = np.concatenate([[0], is_first_byte.cumsum()]) + origin
    for event, byte_range in _PARSER.events_with_range(text):
        kind, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
        if isinstance(value, dict):
            value = next(iter(value))
        yield _Event(
            kind, value, offsets.item(byte_range["start"]), offsets.item(byte_range["end"])
        )


class _MarkdownReader:
    def __init__(self, builder: ProseBuilder) -> None:
        self._builder, self._html = builder, HtmlReader(builder)
        self._offset = 0  # the end of the latest inline event
        self._opening_start: int | None = None  # delimiters end where their content starts
        self._break_start: int | None = None  # a line break ends after the next line's prefix
        self._html_lines: list[_Event] = []
        self._has_inline_element = False  # an unclosed `<pre>` in a sentence ends with its block

    def read_events(self, events: Iterator[_Event]) -> None:
        for event in events:
            kind, value, _, end = event
            if kind == "Html":
                self._html_lines.append(event)
            elif kind == "Text" and event.start == end:  # indentation that the parser generated
                continue
            elif kind == "End" and value in _INLINE_TAGS:
                self._flush_pending(self._offset)
                self._builder.close_inline(self._offset, end)
                self._offset = end
            elif kind == "Start" and value in _SKIPPED_TAGS:
                depth = 1
                while depth:
                    inner_kind = next(events).kind
                    depth += (inner_kind == "Start") - (inner_kind == "End")
                if value in _SKIPPED_INLINE_TAGS:
                    self._read_inline(event)
                else:
                    self._end_block()
            elif kind in ("Start", "End", "Rule") and value not in _INLINE_TAGS:
                self._end_block()
                if value in _ROLES:
                    self._builder.pending_role = _ROLES[value] if kind == "Start" else None
            else:
                self._read_inline(event)

    def _read_inline(self, event: _Event) -> None:
        kind, value, start, end = event
        builder, source = self._builder, self._builder.source
        is_escaped = kind == "Text" and start > self._offset and source[start - 1] == "\\"
        self._flush_pending(start - is_escaped)
        self._offset = end
        if kind == "InlineHtml":
            was_skipping = self._html.is_skipping
            self._html.read_fragment(_QUOTE_PREFIX.sub(_blank_match, source[start:end]), start)
            self._has_inline_element |= self._html.is_skipping and not was_skipping
        elif kind == "Start" and value in _INLINE_TAGS:
            self._opening_start = self._offset = start
        elif self._html.is_skipping:
            return
        elif kind == "Text" and len(value) != end - start:
            builder.add_decoded(start, end, value)
        elif kind == "Text":
            if is_escaped:
                builder.add_decoded(start - 1, start + 1, value[0])
            builder.add_text(start + is_escaped, value[is_escaped:])
        elif kind in ("Code", "InlineMath", "DisplayMath"):
            builder.add_placeholder(start, end, value)
        elif kind == "SoftBreak":
            self._break_start = start
        elif kind == "HardBreak":
            builder.add_line_break(start, end)

    def _flush_pending(self, end: int) -> None:
        """Add the line break or the opening delimiter that ends at the offset `end`."""
        if (start := self._break_start) is not None:
            # The break after a hyphen is kept for `join_hyphenated_words`.
            text = "\n" if self._builder.source[start - 1] == "-" else " "
            self._builder.add_decoded(start, end, text)
        if self._opening_start is not None:
            self._builder.open_inline(self._opening_start, end)
        self._opening_start = self._break_start = None

    def _end_block(self) -> None:
        self._flush_pending(self._offset)
        # The prefix of a block quote or list between two lines is not part of the HTML.
        if lines := [line for line in self._html_lines if line.start < line.end]:
            parts, offset = [], lines[0].start
            for _, _, start, end in lines:
                parts += [" " * (start - offset), self._builder.source[start:end]]
                offset = end
            self._html.read_fragment("".join(parts), lines[0].start)
        self._html_lines.clear()
        self._html.end_block(self._has_inline_element)
        self._has_inline_element = False


def extract_markdown_prose(source: str) -> Prose:
    builder = ProseBuilder(source)
    _MarkdownReader(builder).read_events(_iter_events(source))
    return builder.build_prose(has_delimiters=True)
