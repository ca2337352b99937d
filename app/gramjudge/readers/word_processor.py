"""Extracts the paragraphs of a .docx or .odt file, as they read with tracked changes accepted.

Tables and text boxes are included. Comments, footnotes, headers, footers and generated tables of
contents are not.
"""

import io
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import TYPE_CHECKING

from gramjudge.readers.archives import MAX_EXPANSION_BYTES, report_damage, validate_archive

if TYPE_CHECKING:
    from lxml.etree import _Element

FORMULA_PLACEHOLDER = "x"  # without it, the sentence around an equation would lack a word

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_FORMULA = "{http://schemas.openxmlformats.org/officeDocument/2006/math}oMath"
_WORD_EXCLUDED = (
    f"{_WORD}del", f"{_WORD}moveFrom", f"{_WORD}rt",
    # repeats each text box for older readers
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)  # fmt: skip
_WORD_EXCLUDED_PATH = (
    ".//w:sdt[w:sdtPr/w:docPartObj/w:docPartGallery/@w:val='Table of Contents']"
    " | .//w:r[w:rPr/w:vanish[not(@w:val='0' or @w:val='false' or @w:val='off')]]"
)

_ODF = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_ODF_TEXT, _ODF_DRAWING = _ODF % "text", _ODF % "drawing"
_ODF_PARAGRAPHS = (f"{_ODF_TEXT}p", f"{_ODF_TEXT}h")
_ODF_EXCLUDED = (
    _ODF % "office" + "annotation", f"{_ODF_TEXT}note", f"{_ODF_TEXT}tracked-changes",
    f"{_ODF_TEXT}table-of-content", f"{_ODF_TEXT}ruby-text", f"{_ODF_TEXT}number",
)  # fmt: skip
_ODF_CHARACTERS = {
    f"{_ODF_TEXT}s": " ", f"{_ODF_TEXT}tab": "\t", f"{_ODF_TEXT}line-break": "\n",
}  # fmt: skip
_XML_WHITESPACE = re.compile(r"[ \t\r\n]+")


def read_paragraphs(
    path: PurePath, content: bytes, max_expansion_bytes: int = MAX_EXPANSION_BYTES
) -> list[str]:
    """Return every paragraph, empty ones included. The suffix of `path` selects the format."""
    validate_archive(path, content, max_expansion_bytes)
    read_format = _read_docx if path.suffix.lower() == ".docx" else _read_odt
    with report_damage(path):
        return list(read_format(io.BytesIO(content)))


def _read_docx(stream: io.BytesIO) -> Iterator[str]:
    import docx
    from lxml import etree

    body = docx.Document(stream).element.body
    for element in body.xpath(_WORD_EXCLUDED_PATH):
        element.clear()
    # A deleted paragraph mark joins its paragraph to the next one.
    joined = set(body.xpath(".//w:p[w:pPr/w:rPr/w:del or w:pPr/w:rPr/w:moveFrom]"))
    etree.strip_elements(body, *_WORD_EXCLUDED)
    parts: list[str] = []
    for paragraph in body.iter(f"{_WORD}p"):
        parts.extend(_iter_docx_text(paragraph))
        if paragraph not in joined:
            yield "".join(parts)
            parts = []
    if parts:
        yield "".join(parts)


def _iter_docx_text(parent: _Element) -> Iterator[str]:
    """Unlike `Paragraph.text`, include the runs in insertions, fields and content controls."""
    for child in parent:
        if child.tag == f"{_WORD}r":
            yield child.text or ""  # python-docx converts the run's tabs, breaks and hyphens
            for ruby in child.iterchildren(f"{_WORD}ruby"):
                yield from _iter_docx_text(ruby)
        elif child.tag == _WORD_FORMULA:
            yield FORMULA_PLACEHOLDER
        else:
            yield from _iter_docx_text(child)


def _read_odt(stream: io.BytesIO) -> Iterator[str]:
    from lxml import etree
    from odfdo import Document

    document = Document(stream)
    if not document.mimetype.startswith("application/vnd.oasis.opendocument.text"):
        raise ValueError(f"its media type is {document.mimetype}")
    body = document.body._xml_element
    etree.strip_elements(body, *_ODF_EXCLUDED, with_tail=False)
    for paragraph in body.iter(*_ODF_PARAGRAPHS):
        yield "".join(_iter_odt_text(paragraph))


def _iter_odt_text(parent: _Element) -> Iterator[str]:
    """Unlike `inner_text`, omit link targets and the paragraphs of anchored frames."""
    yield _XML_WHITESPACE.sub(" ", parent.text or "")
    for child in parent:
        tag = str(child.tag)
        if tag in _ODF_CHARACTERS:
            yield _ODF_CHARACTERS[tag]
        elif tag.startswith(_ODF_TEXT):
            yield from _iter_odt_text(child)
        elif child.find(f"{_ODF_DRAWING}object") is not None:
            yield FORMULA_PLACEHOLDER * (child.get(f"{_ODF_TEXT}anchor-type") == "as-char")
        yield _XML_WHITESPACE.sub(" ", child.tail or "")
