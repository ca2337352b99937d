"""Converts a file's name and bytes to the text and the `markup` option that `Judge` takes."""

import io
from pathlib import PurePath
from typing import NamedTuple

from gramjudge.errors import InputError
from gramjudge.options import Markup
from gramjudge.readers.archives import MAX_EXPANSION_BYTES
from gramjudge.readers.file_types import (
    DOCUMENT_SUFFIXES,
    MARKUP_BY_SUFFIX,
    UNSUPPORTED_FORMATS,
    WORD_PROCESSOR_SUFFIXES,
)
from gramjudge.readers.text_files import decode_lines
from gramjudge.readers.word_processor import read_paragraphs

MAX_DOCUMENT_CHARACTERS = 10_000_000


class Document(NamedTuple):
    text: str
    markup: Markup


def read_document(
    file_name: str,
    content: bytes,
    *,
    max_characters: int = MAX_DOCUMENT_CHARACTERS,
    max_expansion_bytes: int = MAX_EXPANSION_BYTES,
) -> Document:
    """Read `content` in the format of the extension of `file_name`, or raise `InputError`.

    Blank lines separate the paragraphs of a .docx or .odt file. Nothing is written to disk.
    """
    path = PurePath(file_name)
    suffix = path.suffix.lower()
    if suffix in WORD_PROCESSOR_SUFFIXES:
        paragraphs = read_paragraphs(path, content, max_expansion_bytes)
        text = "\n\n".join(filter(str.strip, paragraphs))
    elif suffix in MARKUP_BY_SUFFIX:
        stream: io.BufferedReader = io.BufferedReader(io.BytesIO(content))
        text = "".join(decode_lines(path, stream, encoding_hint=""))
    else:
        other = f"not a supported document; use one of {', '.join(DOCUMENT_SUFFIXES)}"
        raise InputError(f"{path} is {UNSUPPORTED_FORMATS.get(suffix, other)}")
    if len(text) > max_characters:
        raise InputError(
            f"{path} has {len(text):,} characters, and the limit is {max_characters:,}; split it"
        )
    return Document(text, MARKUP_BY_SUFFIX.get(suffix, "plain"))
