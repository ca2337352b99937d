"""Selects the reader of each path, and joins their segments into one stream of documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gramjudge.cli import inputs
from gramjudge.cli.discovery import SkippedPath, discover_files
from gramjudge.cli.inputs import InputSegment
from gramjudge.errors import InputError
from gramjudge.options import Markup
from gramjudge.readers.file_types import (
    DOCUMENT_SUFFIXES,
    MARKUP_BY_SUFFIX,
    TABLE_SUFFIXES,
    UNSUPPORTED_FORMATS,
    WORD_PROCESSOR_SUFFIXES,
    WORKBOOK_SUFFIXES,
)
from gramjudge.readers.table_header import MissingHeaderError
from gramjudge.readers.text_files import STDIN


class DocumentEnd(NamedTuple):
    """Follows the segments, if any, of a file or a table's row that was read completely."""

    file: str
    line: int | None = None  # of a row
    id: str | None = None


InputEvent = InputSegment | DocumentEnd | SkippedPath


@dataclass(frozen=True)
class InputReader:
    """The fields are the values of the flags of `check`."""

    encoding: str | None
    markup: Markup | None
    lines: bool
    column: str | None
    id_column: str | None

    def read_events(self, paths: Sequence[Path]) -> Iterator[InputEvent]:
        has_table = any(path.suffix.lower() in TABLE_SUFFIXES or path.is_dir() for path in paths)
        for path in paths:
            if path == STDIN or not path.is_dir():
                yield from self._read_file(path, has_table)
                continue
            file_count = 0
            for entry in discover_files(path, self.column is not None):
                if isinstance(entry, SkippedPath):
                    yield entry
                else:
                    file_count += 1
                    yield from self._read_file(entry, allow_prose=True)
            if not file_count:
                yield SkippedPath(f"{path} holds no file to check", is_failure=True)

    def _read_file(self, path: Path, allow_prose: bool) -> Iterator[InputEvent]:
        """If `allow_prose`, a .txt file without the `--column` header is read as prose."""
        suffix = path.suffix.lower()
        try:
            if suffix in UNSUPPORTED_FORMATS:
                raise InputError(f"{path} is {UNSUPPORTED_FORMATS[suffix]}")
            if self.column and (suffix == ".txt" or suffix not in DOCUMENT_SUFFIXES):
                try:
                    yield from self._read_rows(path, self.column)
                    return
                except MissingHeaderError:
                    if suffix != ".txt" or not allow_prose:
                        raise
            yield from self._read_document(path, suffix)
            yield DocumentEnd(inputs.get_file_name(path))
        except InputError as error:
            yield SkippedPath(str(error), is_failure=True)
        except OSError as error:
            yield SkippedPath(f"cannot read {path}: {error.strerror}", is_failure=True)

    def _read_rows(self, path: Path, column: str) -> Iterator[InputEvent]:
        markup = self.markup or "plain"
        for cell in inputs.read_cell_segments(path, self.encoding, column, self.id_column, markup):
            yield cell
            yield DocumentEnd(cell.file, cell.line, cell.id)

    def _read_document(self, path: Path, suffix: str) -> Iterator[InputSegment]:
        if suffix in (WORKBOOK_SUFFIXES if self.lines else TABLE_SUFFIXES):
            raise InputError(
                f"{path} is a table; name the column that holds the text with --column"
            )
        if suffix in WORD_PROCESSOR_SUFFIXES:
            return inputs.read_paragraph_segments(path)
        if self.lines:
            return inputs.read_line_segments(path, self.encoding, self.markup or "plain")
        markup = self.markup or MARKUP_BY_SUFFIX.get(suffix, "plain")
        if markup == "plain":
            return inputs.read_prose_segments(path, self.encoding)
        return inputs.read_markup_segments(path, self.encoding, markup)
