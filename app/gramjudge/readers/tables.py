"""Reads rows of named columns from CSV, TSV and JSON Lines files and from workbooks."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, starmap, tee
from pathlib import Path
from typing import NamedTuple

import orjson

from gramjudge.errors import MAX_REPORTED_ERRORS, InputError
from gramjudge.readers.file_types import UNSUPPORTED_FORMATS, WORKBOOK_SUFFIXES
from gramjudge.readers.table_header import (
    ColumnNames,
    Header,
    MissingHeaderError,
    find_header,
    find_sheet_header,
    normalise_name,
)
from gramjudge.readers.text_files import read_lines

MAX_HEADER_LINE = 20  # the lines above the header are a title
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')
_SENTENCE_END = re.compile(r"""[.!?…]["'”’)\]]*\s*$""")
_THOUSANDS_GROUP = re.compile(r"\d{3}\b\S* +\w")


class TableRow(NamedTuple):
    line: int
    cells: list[str | None]  # None where an optional column is absent
    sheet: str | None = None  # set only if several sheets have the columns


class Record(NamedTuple):
    line: int  # where the record starts, 1-based
    cells: list[str]
    source: str  # before unquoting


def read_rows(
    path: Path,
    required: Sequence[ColumnNames],
    optional: Sequence[ColumnNames] = (),
    encoding: str | None = None,
) -> Iterator[TableRow]:
    """Yield the cells of the `required` and `optional` columns. `required[0]` holds the text."""
    if description := UNSUPPORTED_FORMATS.get(path.suffix.lower()):
        raise InputError(f"{path} is {description}")
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        return _read_workbook_rows(path, required, optional)
    lines = read_lines(path, encoding)
    head = list(islice(lines, MAX_HEADER_LINE))
    if "".join(head).lstrip().startswith("{"):
        return starmap(TableRow, read_json_rows(path, chain(head, lines), required, optional))
    if path.suffix.lower() in (".json", ".jsonl"):
        raise InputError(f"{path} is not JSON Lines: it must hold one JSON object on each line")
    csv.field_size_limit(2**31 - 1)
    header = find_header(path, head, required)
    column_indices = header.find_columns(str(path), (*required, *optional))
    body = chain(head[header.line :], lines)
    records = split_records(path, body, header.delimiter, header.line + 1)
    return _select_cells(path, records, header, column_indices)


def _read_workbook_rows(
    path: Path, required: Sequence[ColumnNames], optional: Sequence[ColumnNames]
) -> Iterator[TableRow]:
    """Read every visible sheet that has the `required` columns."""
    from gramjudge.readers.workbooks import ErrorCell, read_sheets

    tables, errors = [], []
    for name, rows in read_sheets(path):
        head, location = list(islice(rows, MAX_HEADER_LINE)), f"{path}, sheet {name!r}"
        try:
            header = find_sheet_header(location, head, required)
        except MissingHeaderError as error:
            errors.append(str(error))
            continue
        column_indices = header.find_columns(location, (*required, *optional))
        tables.append((name, header, column_indices, chain(head[header.line :], rows)))
    if not tables:
        raise InputError("; ".join(errors[:MAX_REPORTED_ERRORS]) or f"{path} has no visible sheet")
    for name, header, column_indices, body in tables:
        for line, cells in enumerate(body, header.line + 1):
            if not "".join(cells).strip() or [*map(normalise_name, cells)] == header.names:
                continue
            selected = [None if index is None else cells[index] for index in column_indices]
            if isinstance(selected[0], ErrorCell):
                raise InputError(
                    f"{path}, sheet {name!r}, row {line}: the text is the formula error "
                    f"{selected[0]}; correct or clear the cell"
                )
            yield TableRow(line, selected, name if len(tables) > 1 else None)


def split_records(
    path: Path, lines: Iterator[str], delimiter: str, first_line: int
) -> Iterator[Record]:
    """Yield the non-empty records. `first_line` is the line number of the first of `lines`."""
    if delimiter == "\t":  # TSV has no quoting, so a sentence may start with a quotation mark
        for line_number, line in enumerate(lines, first_line):
            if line.strip():
                yield Record(
                    line_number, [*map(unquote_cell, line.rstrip("\r\n").split("\t"))], line
                )
        return
    lines, source_lines = tee(lines)
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    line_count = 0
    try:
        for cells in reader:
            source = "".join(islice(source_lines, reader.line_num - line_count))
            if "".join(cells).strip():
                yield Record(first_line + line_count, cells, source)
            line_count = reader.line_num
    except csv.Error as error:
        raise InputError(
            f"{path}, line {first_line + line_count}: a quote is not closed or not doubled "
            f"({error})"
        ) from error


def unquote_cell(cell: str) -> str:
    quoted = _QUOTED_CELL.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _select_cells(
    path: Path, records: Iterator[Record], header: Header, column_indices: list[int | None]
) -> Iterator[TableRow]:
    width, delimiter, text_index = header.width, header.delimiter, column_indices[0] or 0
    min_cell_count = max(index for index in column_indices if index is not None) + 1
    hint = (
        "a TSV cell cannot hold a tab or a line break; save as CSV"
        if delimiter == "\t"
        else f"quote any cell that holds {delimiter!r}"
    )
    for record in records:
        line, cells, _ = record
        if [*map(normalise_name, cells)] == header.names:  # concatenated files
            continue
        if len(cells) < min_cell_count and delimiter != "\t":
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells where the header has {width}; complete "
                "or delete the row, or quote a cell that spans lines"
            )
        if len(cells) < min_cell_count or "".join(cells[len(header.names) :]).strip():
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells where the header has {width}; {hint}"
            )
        if sum(map(bool, header.names)) == 1 and "".join(cells[width:]).strip():
            raise InputError(
                f"{path}, line {line}: cells in columns that line {header.line} does not name; "
                f"if line {header.line} is a title, delete it; otherwise name every column"
            )
        if delimiter != "\t" and _is_text_split(record, text_index, header):
            raise InputError(
                f"{path}, line {line}: an unquoted {delimiter!r} appears to split the text between "
                f"{cells[text_index][-30:]!r} and {cells[text_index + 1][:30]!r}; {hint}, or "
                "quote these two cells if they are separate"
            )
        yield TableRow(line, [None if index is None else cells[index] for index in column_indices])


def _is_text_split(record: Record, text_index: int, header: Header) -> bool:
    """Whether a delimiter that is punctuation has split or displaced the text cell.

    The cell count does not show this in a row that omits its last cell. The evidence is an unquoted
    text without final punctuation, followed by an unquoted cell that continues the sentence.
    """
    text, following = [*record.cells[text_index : text_index + 2], ""][:2]
    following, delimiter = following.strip(), header.delimiter
    remainder = record.source.partition(text + delimiter)[2]  # empty if the text is quoted
    if not (text and following and remainder.lstrip().startswith(following)):
        return False
    if _SENTENCE_END.search(text[-20:]):
        return False
    ends_sentence = bool(_SENTENCE_END.search(following[-20:]))
    if remainder.startswith(" "):
        if header.is_spaced:
            return ends_sentence and following[0].islower()
        return ends_sentence or " " in following
    if text[-1].isdigit() and _THOUSANDS_GROUP.match(following):  # It costs 1,000 pounds.
        return True
    is_displaced = f"{delimiter} {text}{delimiter}" in record.source  # 1,Lee, Anna,It works.
    return ends_sentence and (following[0].islower() or (is_displaced and not header.is_spaced))


def read_json_rows(
    path: Path,
    lines: Iterator[str],
    required: Sequence[ColumnNames],
    optional: Sequence[ColumnNames],
) -> Iterator[tuple[int, list[str | None]]]:
    """Yield the line number and the cells of each object."""
    for line_number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        location = f"{path}, line {line_number}"
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            raise InputError(f"{location}: not one JSON object on a line ({error.msg})") from error
        fields = record.items() if isinstance(record, dict) else ()
        values = {normalise_name(name): value for name, value in fields}
        cells: list[str | None] = []
        for names in (*required, *optional):
            name = next((name for name in map(normalise_name, names) if name in values), None)
            if name is None and names in required:
                raise InputError(f"{location}: no field {' or '.join(map(repr, names))}")
            value = None if name is None else values[name]
            if isinstance(value, list | dict):
                raise InputError(
                    f"{location}: the field {name!r} holds a {type(value).__name__}, not text"
                )
            cells.append(None if value is None else str(value))
        yield line_number, cells
