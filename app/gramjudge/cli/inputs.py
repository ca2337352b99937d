"""Reads one file as a stream of input segments, each small enough for one batch if possible."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gramjudge.errors import InputError
from gramjudge.escaping import decode_path
from gramjudge.options import Markup
from gramjudge.readers.documents import MAX_DOCUMENT_CHARACTERS
from gramjudge.readers.tables import read_rows
from gramjudge.readers.text_files import STDIN, read_bytes, read_lines
from gramjudge.readers.word_processor import read_paragraphs
from gramjudge.text.segmenter import split_sentences

SEGMENT_CHARACTERS = 20_000


class InputSegment(NamedTuple):
    text: str
    file: str
    line: int  # where `text` starts, 1-based
    column: int = 1
    id: str | None = None
    is_cell: bool = False
    has_fixed_line: bool = False  # if true, every position is reported on `line`
    markup: Markup = "plain"


def get_file_name(path: Path) -> str:
    return "<stdin>" if path == STDIN else decode_path(path)


def read_line_segments(path: Path, encoding: str | None, markup: Markup) -> Iterator[InputSegment]:
    file_name = get_file_name(path)
    for line_number, line in enumerate(read_lines(path, encoding), 1):
        yield InputSegment(line.rstrip("\r\n"), file_name, line_number, markup=markup)


def read_cell_segments(
    path: Path, encoding: str | None, column: str, id_column: str | None, markup: Markup
) -> Iterator[InputSegment]:
    file_name = get_file_name(path)
    required, optional = ([[column], [id_column]], []) if id_column else ([[column]], [["id"]])
    for line, (text, identifier), sheet in read_rows(path, required, optional, encoding):
        name = file_name if sheet is None else f"{file_name}[{sheet}]"
        yield InputSegment(
            text or "", name, line, id=identifier, is_cell=True, has_fixed_line=True, markup=markup
        )


def read_paragraph_segments(path: Path) -> Iterator[InputSegment]:
    """Yield the non-empty paragraphs of a .docx or .odt file, with their numbers as `line`."""
    file_name, paragraphs = get_file_name(path), read_paragraphs(path, read_bytes(path))
    for number, paragraph in enumerate(filter(str.strip, paragraphs), 1):
        yield InputSegment(paragraph, file_name, number, has_fixed_line=True)


def read_markup_segments(
    path: Path, encoding: str | None, markup: Markup
) -> Iterator[InputSegment]:
    """Yield the whole file, because a paragraph alone does not show that it is in a code block."""
    parts, size = [], 0
    for part in read_lines(path, encoding, SEGMENT_CHARACTERS):
        parts.append(part)
        size += len(part)
        if size > MAX_DOCUMENT_CHARACTERS:
            raise InputError(
                f"{path} has more than {MAX_DOCUMENT_CHARACTERS:,} characters, the limit for "
                f"{markup}; split it, or use --markup plain"
            )
    yield InputSegment("".join(parts), get_file_name(path), 1, markup=markup)


def read_prose_segments(path: Path, encoding: str | None) -> Iterator[InputSegment]:
    """Yield paragraphs. One longer than `SEGMENT_CHARACTERS` is split at a sentence boundary."""
    file_name = get_file_name(path)
    lines: list[str] = []
    size, limit, line_number, column = 0, SEGMENT_CHARACTERS, 1, 1
    for line in read_lines(path, encoding, SEGMENT_CHARACTERS):
        ends_paragraph = (
            not line.strip()
            and line.endswith(("\n", "\r"))
            and (not lines or lines[-1][-1] in "\r\n")
        )
        lines.append(line)
        size += len(line)
        if not ends_paragraph and size < limit:
            continue
        text = "".join(lines)
        sentences = [] if ends_paragraph else split_sentences(text)
        boundary = sentences[max(len(sentences) - 2, 0)][0] if sentences else len(text)
        if text[:boundary].strip():
            yield InputSegment(text[:boundary], file_name, line_number, column)
        line_number, column = advance_position(text, 0, boundary, line_number, column)
        lines, size = [text[boundary:]] if text[boundary:] else [], len(text) - boundary
        # Doubling keeps the total cost linear for a text with no sentence boundary.
        limit = max(SEGMENT_CHARACTERS, 2 * size)
    if (text := "".join(lines)).strip():
        yield InputSegment(text, file_name, line_number, column)


def advance_position(text: str, start: int, end: int, line: int, column: int) -> tuple[int, int]:
    """Return the line and column of the offset `end`, given those of the offset `start`."""
    break_count = (
        text.count("\n", start, end) + text.count("\r", start, end) - text.count("\r\n", start, end)
    )
    if not break_count:
        return line, column + end - start
    return line + break_count, end - max(text.rfind("\n", start, end), text.rfind("\r", start, end))
