"""Selects the parser for the option `markup`."""

from gramjudge.markup.html_parser import extract_html_prose
from gramjudge.markup.plain_parser import extract_plain_prose
from gramjudge.markup.prose import Prose
from gramjudge.options import Markup


def extract_prose(source: str, markup: Markup) -> Prose:
    """Return the prose of `source` with its offset map, in time linear in `len(source)`."""
    if markup == "markdown":
        # Imported lazily: plain text does not need the native library.
        from gramjudge.markup.markdown_parser import extract_markdown_prose

        return extract_markdown_prose(source)
    return extract_html_prose(source) if markup == "html" else extract_plain_prose(source)
