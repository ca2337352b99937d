"""Bounds the memory that parsing a workbook takes, which its size in the archive does not.

The parser copies a repeated or shared string to each cell, and allocates every cell of a sheet's
bounding rectangle.
"""

import io
import re
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from lxml import etree

from gramjudge.errors import InputError
from gramjudge.readers.archives import MAX_EXPANSION_BYTES, validate_expansion

MAX_CELL_COUNT = 10_000_000
_ODF_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODF_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_ODF_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_CELL_REFERENCE = re.compile(r"(?i)([A-Z]+)(\d+)")


class CellExtent(NamedTuple):
    sheet_index: int
    last_row: int  # 1-based
    last_column: int
    character_count: int  # of all its copies


def validate_workbook_size(path: Path, content: bytes) -> None:
    character_count, sheet_sizes = 0, dict[int, tuple[int, int]]()
    with ZipFile(io.BytesIO(content)) as archive:
        is_ods = "content.xml" in archive.namelist()
        for cell in (_iter_ods_cells if is_ods else _iter_xlsx_cells)(archive):
            character_count += cell.character_count
            validate_expansion(path, character_count - len(content), MAX_EXPANSION_BYTES)
            rows, columns = sheet_sizes.get(cell.sheet_index, (0, 0))
            sheet_sizes[cell.sheet_index] = max(rows, cell.last_row), max(columns, cell.last_column)
    if sum(rows * columns for rows, columns in sheet_sizes.values()) > MAX_CELL_COUNT:
        rows, columns = max(sheet_sizes.values(), key=lambda size: size[0] * size[1])
        raise InputError(
            f"{path} spans more than the limit of {MAX_CELL_COUNT:,} cells: a sheet has values up "
            f"to row {rows} and column {columns}; delete any stray value, or split the workbook"
        )


def _iter_elements(archive: ZipFile, member_name: str, *tags: str) -> Iterator[etree._Element]:
    with archive.open(member_name) as stream:
        for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False):
            yield element
            element.clear()


def _count_characters(element: etree._Element) -> int:
    return sum(map(len, element.itertext()))


def _iter_xlsx_cells(archive: ZipFile) -> Iterator[CellExtent]:
    names = [name for name in archive.namelist() if name.lower().endswith(".xml")]
    shared_lengths = [
        _count_characters(element)
        for name in names
        if name.lower().endswith("sharedstrings.xml")
        for element in _iter_elements(archive, name, "{*}si")
    ]
    for sheet_index, name in enumerate(names):
        row_number = 0
        for row in _iter_elements(archive, name, "{*}row") if "sheet" in name.lower() else ():
            row_number, column_number = int(row.get("r", row_number + 1)), 0
            for cell in row:
                column_number += 1
                if reference := _CELL_REFERENCE.fullmatch(cell.get("r", "")):
                    row_number, column_number = int(reference[2]), _parse_column(reference[1])
                if len(cell):  # not just a format
                    index = cell.findtext("{*}v") if cell.get("t") == "s" else None
                    length = shared_lengths[int(index)] if index else 0
                    yield CellExtent(sheet_index, row_number, column_number, length)


def _parse_column(letters: str) -> int:
    return reduce(lambda number, letter: 26 * number + int(letter, 36) - 9, letters[:4], 0)


def _iter_ods_cells(archive: ZipFile) -> Iterator[CellExtent]:
    sheet_index = row_number = 0
    sheet_tag = f"{_ODF_TABLE}table"
    for element in _iter_elements(archive, "content.xml", sheet_tag, f"{_ODF_TABLE}table-row"):
        if element.tag == sheet_tag:
            sheet_index, row_number = sheet_index + 1, 0
            continue
        row_count = _get_count(element, f"{_ODF_TABLE}number-rows-repeated")
        row_number, column_number = row_number + row_count, 0
        for cell in element:
            column_count = _get_count(cell, f"{_ODF_TABLE}number-columns-repeated")
            column_number += column_count
            spaces = (_get_count(space, f"{_ODF_TEXT}c") for space in cell.iter(f"{_ODF_TEXT}s"))
            length = _count_characters(cell) + sum(spaces)
            if length or cell.get(_ODF_VALUE_TYPE):
                length += sum(map(len, cell.values()))  # a value or a formula may be an attribute
                yield CellExtent(
                    sheet_index, row_number, column_number, row_count * column_count * length
                )


def _get_count(element: etree._Element, attribute: str) -> int:
    return max(1, int(element.get(attribute, 1)))
