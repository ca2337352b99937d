"""HTML character references."""

import re
from html import unescape
from html.entities import html5

from gramjudge.markup.prose import ProseBuilder

ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31})"
_HTML_ENTITY, _TERMINATED_ENTITY = re.compile(ENTITY + ";?"), re.compile(ENTITY + ";")


def add_encoded_text(builder: ProseBuilder, text: str, offset: int, *, is_html: bool) -> None:
    """Add `text`, which starts at `offset` of the source, with its entities decoded."""
    start = 0
    for match in (_HTML_ENTITY if is_html else _TERMINATED_ENTITY).finditer(text):
        if match[0][1] == "#" or match[0][1:] in html5:
            builder.add_text(offset + start, text[start : match.start()])
            builder.add_decoded(offset + match.start(), offset + match.end(), unescape(match[0]))
            start = match.end()
    builder.add_text(offset + start, text[start:])
