"""Extracts the prose of plain text that has terminal codes, entities or paired emphasis marks."""

import re

from gramjudge.markup.entities import ENTITY, add_encoded_text
from gramjudge.markup.prose import Prose, ProseBuilder

# ECMA-48: a control sequence, an operating system command (a hyperlink), a character set.
_ESCAPE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\([A-Z0-9])"
_RESET = re.compile(r"\x1b(?:\[(?:0*|2\d|[34]9)m|\[K|\(B|\]8;;(?:\x07|\x1b\\))")
_MARKUP = re.compile(
    rf"{_ESCAPE}|(?<![\w*])(?P<delimiter>\*{{1,3}}|_)"  # not "__init__"
    r"(?=[^\s*_][^*_]{0,300}+(?<!\s)(?P=delimiter)(?![\w*]))"
)
_POSSIBLE_MARKUP = re.compile(rf"[\x1b*_]|{ENTITY};")


def has_plain_markup(source: str) -> bool:
    """Return False if the prose of `source` is certain to equal `source`."""
    return _POSSIBLE_MARKUP.search(source) is not None


def extract_plain_prose(source: str) -> Prose:
    ranges = []  # start, end, and whether the markup closes
    for match in _MARKUP.finditer(source):
        ranges.append((*match.span(), _RESET.fullmatch(match[0]) is not None))
        if delimiter := match["delimiter"]:
            closing_start = source.index(delimiter, match.end())
            ranges.append((closing_start, closing_start + len(delimiter), True))
    builder, offset = ProseBuilder(source), 0
    for start, end, is_closing in sorted(ranges):
        if start >= offset:
            add_encoded_text(builder, source[offset:start], offset, is_html=False)
            (builder.close_inline if is_closing else builder.open_inline)(start, end)
            offset = end
    add_encoded_text(builder, source[offset:], offset, is_html=False)
    return builder.build_prose(has_delimiters="\x1b" not in source)
