"""Reads the sheets of an .xlsx or .ods workbook as rows of strings."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from gramjudge.readers.archives import report_damage, validate_archive
from gramjudge.readers.text_files import read_bytes
from gramjudge.readers.workbook_limits import validate_workbook_size


class ErrorCell(str):
    """A formula's error value, such as #N/A."""


class Sheet(NamedTuple):
    name: str
    rows: Iterator[list[str]]  # from row 1, empty rows included


def read_sheets(path: Path) -> Iterator[Sheet]:
    """Yield the visible sheets."""
    content = read_bytes(path)
    validate_archive(path, content)
    with report_damage(path):
        validate_workbook_size(path, content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for metadata in workbook.sheets_metadata:
            if metadata.visible == SheetVisibleEnum.Visible:
                yield Sheet(
                    metadata.name,
                    _iter_rows(workbook.get_sheet_by_name(metadata.name, load_merged_cells=False)),
                )


def _iter_rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    if sheet.start is not None:
        for row in sheet.iter_rows(preserve_errors=True):
            yield [*map(_format_cell, row)]


def _format_cell(value: object) -> str:
    if isinstance(value, CellError):
        return ErrorCell(value.value)
    return f"{value:.15g}" if isinstance(value, float) else str(value)  # 7.0 is the ID 7
