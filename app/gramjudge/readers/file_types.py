"""The supported file name extensions, and the names of the formats that are mistaken for them."""

from typing import Literal

MARKUP_BY_SUFFIX: dict[str, Literal["plain", "markdown", "html"]] = {
    ".txt": "plain", ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html",
}  # fmt: skip
WORD_PROCESSOR_SUFFIXES = (".docx", ".odt")
DOCUMENT_SUFFIXES = (*MARKUP_BY_SUFFIX, *WORD_PROCESSOR_SUFFIXES)
WORKBOOK_SUFFIXES = (".xlsx", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".json", *WORKBOOK_SUFFIXES)

# Completes the sentence "FILE is ...".
UNSUPPORTED_FORMATS = {
    ".pdf": "a PDF file, which is not supported; save the original as .docx or .txt",
    ".doc": "a Word 97-2003 document, which is not supported; save it as .docx",
    ".docm": "a Word document with macros, which is not supported; save it as .docx",
    ".dotx": "a Word template, which is not supported; save it as .docx",
    ".rtf": "an RTF document, which is not supported; save it as .docx",
    ".pages": "a Pages document, which is not supported; export it as .docx",
    ".gdoc": "a link to Google Docs, without the text; download the document as .docx",
    ".xls": "an Excel 97-2003 workbook, which is not supported; save it as .xlsx",
    ".xlsm": "an Excel workbook with macros, which is not supported; save it as .xlsx",
    ".numbers": "a Numbers spreadsheet, which is not supported; export it as .xlsx",
}
COMPOUND_FILE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
ZIP_SIGNATURE = b"PK\x03\x04"
_SIGNATURES = {
    b"%PDF-": UNSUPPORTED_FORMATS[".pdf"],
    b"{\\rtf": UNSUPPORTED_FORMATS[".rtf"],
    COMPOUND_FILE_SIGNATURE: "an Office 97-2003 file, which is not supported; save it as .docx "
    "or .xlsx",
    ZIP_SIGNATURE: "a ZIP archive, not text; extract it, or if it is a .docx, .odt, .xlsx or .ods "
    "file, give it by a name with that extension",
    b"\x1f\x8b": "a gzip archive, not text; decompress it",
    b"\x89PNG": "a PNG image, not text",
    b"\xff\xd8\xff": "a JPEG image, not text",
}


def describe_signature(prefix: bytes) -> str | None:
    """Name the non-text format whose files start like `prefix`, to complete "FILE is ..."."""
    return next((text for magic, text in _SIGNATURES.items() if prefix.startswith(magic)), None)
