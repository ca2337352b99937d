"""Extracts the prose of HTML, with the standard library's tokeniser.

No tree is built, so the nesting depth has no cost and unclosed elements need no repair.
"""

import re
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser
from itertools import pairwise
from typing import Literal, NamedTuple

from gramjudge.markup.entities import add_encoded_text
from gramjudge.markup.prose import BlockRole, Prose, ProseBuilder

_BLOCK_ELEMENTS = frozenset(
    "address article aside blockquote body button caption center dd details dialog div dl dt"
    " fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li"
    " label main menu nav ol optgroup option p section select summary table tbody td tfoot th"
    " thead title tr ul".split()
)
_ROLES: dict[str, BlockRole] = {
    **dict.fromkeys("li td th dt dd option button label".split(), "item"),
    **dict.fromkeys("h1 h2 h3 h4 h5 h6 title caption figcaption legend summary".split(), "heading"),
}
_SKIPPED_BLOCKS = frozenset("pre listing xmp plaintext textarea iframe noembed noframes".split())
# `sup` holds footnote marks and exponents, which are not words.
_SKIPPED_INLINES = frozenset("script style template svg del s strike rt rp sup".split())
_NOUN_ELEMENTS = frozenset("code kbd samp var tt math".split())
_ENDED_BY_BLOCK = _NOUN_ELEMENTS | {"sup", "s", "strike", "rt", "rp"}
_VOID_ELEMENTS = frozenset("area base col embed img input link meta source track wbr".split())
_LABEL_SOURCE_CHARACTERS = 2000
# A line break is a space in HTML. After a hyphen it is kept, for `join_hyphenated_words`.
_LINE_BREAK = re.compile(r"(?<!-)[\n\r\f]")
_ORDINAL_SUFFIX = re.compile("(?:st|nd|rd|th)<")
_TAG = re.compile("<[^<>]*>")

_TokenKind = Literal["start", "end", "empty", "text", "other"]


class _Token(NamedTuple):
    kind: _TokenKind
    tag: str
    offset: int


class _Tokeniser(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", source))]
        self.tokens: list[_Token] = []

    def _add_token(self, kind: _TokenKind, tag: str = "") -> None:
        line, column = self.getpos()
        self.tokens.append(_Token(kind, tag, self._line_starts[line - 1] + column))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._add_token("empty" if tag in _VOID_ELEMENTS else "start", tag)

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self._add_token("empty", tag)

    def handle_endtag(self, tag: str) -> None:
        self._add_token("end", tag)

    def handle_data(self, data: str) -> None:
        self._add_token("text")

    def handle_comment(self, data: str) -> None:
        self._add_token("other")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]


def _iter_tokens(source: str) -> Iterator[tuple[_Token, int]]:
    """Yield each token with its end offset."""
    tokeniser = _Tokeniser(source)
    # Only offsets are needed, and the tokeniser's decoding raises on a reference of 4,300 digits.
    tokeniser.feed(source.replace("&", "_"))
    tokeniser.close()
    tokens = tokeniser.tokens
    for token, following in pairwise([*tokens, _Token("other", "", len(source))]):
        end = following.offset
        if token.kind == "text" and token is tokens[-1]:  # a truncated tag has no token
            truncated = re.search("</?[a-zA-Z]", source[token.offset :])
            end = token.offset + truncated.start() if truncated else end
        yield token, end


class HtmlReader:
    """Adds HTML to a `ProseBuilder`. Markdown supplies it in fragments, so it keeps its state."""

    def __init__(self, builder: ProseBuilder) -> None:
        self._builder = builder
        self._skipped_tag, self._skipped_start, self._skipped_depth = "", 0, 0

    @property
    def is_skipping(self) -> bool:
        """Whether the current position is inside an element whose content is not prose."""
        return self._skipped_depth > 0

    def read_fragment(self, html: str, offset: int) -> None:
        """Add `html`, which corresponds to `source[offset : offset + len(html)]`."""
        for token, end in _iter_tokens(html):
            start = offset + token.offset
            if token.kind != "text":
                self._read_tag(token.kind, token.tag, start, offset + end)
            elif not self.is_skipping:
                text = _LINE_BREAK.sub(" ", html[token.offset : end])
                add_encoded_text(self._builder, text, start, is_html=True)

    def end_block(self, is_inline: bool = False) -> None:
        """End the block and its unclosed inline element. If `is_inline`, any element is one."""
        if is_inline or self._skipped_tag in _ENDED_BY_BLOCK:
            self._skipped_depth = 0
        if not self.is_skipping:
            self._builder.end_block()

    def _read_tag(self, kind: _TokenKind, tag: str, start: int, end: int) -> None:
        builder = self._builder
        if self.is_skipping and tag == self._skipped_tag:
            self._skipped_depth += (kind == "start") - (kind == "end")
            if not self.is_skipping and tag in _NOUN_ELEMENTS:
                first = self._skipped_start
                builder.add_placeholder(first, end, self._get_label(first, end))
        elif tag in _BLOCK_ELEMENTS:
            self.end_block()
            if tag in _ROLES:
                builder.pending_role = _ROLES[tag] if kind == "start" else None
        elif self.is_skipping:
            if tag == "ruby" and self._skipped_tag in ("rt", "rp"):  # their end tag is optional
                self._skipped_depth = 0
        elif tag == "br":
            builder.add_line_break(start, end)
        elif kind == "start" and tag == "sup" and _ORDINAL_SUFFIX.match(builder.source, end):
            builder.open_inline(start, end)
        elif kind == "start" and (
            tag in _SKIPPED_BLOCKS or tag in _SKIPPED_INLINES or tag in _NOUN_ELEMENTS
        ):
            self._skipped_tag, self._skipped_start, self._skipped_depth = tag, start, 1
            if tag in _SKIPPED_BLOCKS:
                builder.end_block()
        elif kind == "start":
            builder.open_inline(start, end)
        elif kind == "end":
            builder.close_inline(start, end)

    def _get_label(self, start: int, end: int) -> str:
        content = self._builder.source[start : min(end, start + _LABEL_SOURCE_CHARACTERS)]
        return unescape(_TAG.sub("", content)) or " "


def extract_html_prose(source: str) -> Prose:
    builder = ProseBuilder(source)
    HtmlReader(builder).read_fragment(source, 0)
    return builder.build_prose()
