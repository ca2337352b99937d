"""The interface of the output formats of `check`, and the CSV dialect that they share."""

import csv
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple, TextIO

from gramjudge.cli.input_events import DocumentEnd
from gramjudge.cli.inputs import InputSegment
from gramjudge.escaping import escape_cell
from gramjudge.results import Judgement


class OutputSettings(NamedTuple):
    locale: str
    summary: bool
    decimal_comma: bool


class Writer(ABC):
    def __init__(self, stream: TextIO, settings: OutputSettings) -> None:
        self.stream, self.settings = stream, settings

    def start_output(self) -> None:
        return

    @abstractmethod
    def write_segment(self, segment: InputSegment, judgement: Judgement) -> None: ...

    def end_document(self, document: DocumentEnd) -> None:
        return

    def write_failure(self, message: str) -> None:
        """Called in place of `end_document` if a file cannot be read to its end."""
        return

    def end_output(self) -> None:
        return


class _DecimalCommaFloat(float):
    def __str__(self) -> str:
        return repr(float(self)).replace(".", ",")


class CsvTable:
    """Writes CSV that a spreadsheet opens as UTF-8, with no cell that it evaluates."""

    def __init__(self, stream: TextIO, columns: Iterable[str], decimal_comma: bool) -> None:
        stream.write("\ufeff")  # without it, Excel decodes with the system's code page
        # Every string is quoted, so that a spreadsheet that splits at ";" finds no new cell in it.
        self._writer = csv.writer(
            stream, delimiter=";" if decimal_comma else ",", quoting=csv.QUOTE_NONNUMERIC
        )
        self._float_type = _DecimalCommaFloat if decimal_comma else float
        self.write_row(columns)

    def write_row(self, cells: Iterable[object]) -> None:
        self._writer.writerow(map(self._convert_cell, cells))

    def _convert_cell(self, cell: object) -> object:
        if isinstance(cell, float):
            return self._float_type(cell)
        return escape_cell(cell) if isinstance(cell, str) else cell
