"""Finds the header row of a sheet or a delimited file, which may start with a title."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gramjudge.errors import InputError

_DELIMITERS = ",;\t|"

ColumnNames = Sequence[str]  # the accepted names of one column, in order of preference


class MissingHeaderError(InputError):
    pass


class Header(NamedTuple):
    line: int  # 1-based
    delimiter: str
    names: list[str]  # normalised; "" for an unnamed column
    is_spaced: bool  # a space follows the delimiter, as in "id, text"

    @property
    def width(self) -> int:
        """The number of columns up to the last named one."""
        return max(index for index, name in enumerate(self.names, 1) if name)

    def find_column(self, names: ColumnNames) -> int | None:
        matches = (name for name in map(normalise_name, names) if name in self.names)
        return next(map(self.names.index, matches), None)

    def find_columns(self, location: str, columns: Sequence[ColumnNames]) -> list[int | None]:
        """Return the index of each of `columns`, which must not be ambiguous."""
        indices = [*map(self.find_column, columns)]
        for name in (self.names[index] for index in indices if index is not None):
            if (count := self.names.count(name)) > 1:
                raise InputError(
                    f"{location} has {count} columns named {name!r}; rename all but one"
                )
        return indices


def normalise_name(name: str) -> str:
    return " ".join(name.casefold().split())


def find_header(path: Path, lines: Sequence[str], required: Sequence[ColumnNames]) -> Header:
    return _select_header(str(path), _find_candidates(path, lines, required), lines, required)


def find_sheet_header(
    location: str, rows: Sequence[list[str]], required: Sequence[ColumnNames]
) -> Header:
    headers = (
        Header(line, "", [*map(normalise_name, cells)], False) for line, cells in enumerate(rows, 1)
    )
    candidates = (h for h in headers if all(h.find_column(c) is not None for c in required))
    lines = [", ".join(filter(None, cells)) for cells in rows]
    return _select_header(location, candidates, lines, required)


def _select_header(
    location: str,
    candidates: Iterator[Header],
    lines: Sequence[str],
    required: Sequence[ColumnNames],
) -> Header:
    """Return the first of `candidates` that is not a title. `lines` are for the error message.

    A title may equal a column's name, and so may a data cell. A row is a title when a later
    candidate names more columns, and it has one cell or is padded to that candidate's cell count.
    """
    header = next(candidates, None)
    if header is None:
        expected = " and ".join(" or ".join(map(repr, names)) for names in required)
        first_line = next((line.strip()[:80] for line in lines if line.strip()), "")
        raise MissingHeaderError(
            f"{location} has no header row with the column {expected}; "
            f"it starts with {first_line!r}"
        )
    for candidate in candidates:
        if candidate.names == header.names:  # concatenated files
            break
        if candidate.width > header.width and len(header.names) in (1, len(candidate.names)):
            header = candidate
        elif _is_data_row(candidate, header, required[0]):
            break
        else:
            raise InputError(
                f"{location}: lines {header.line} and {candidate.line} could each be the header "
                "row; delete the title above the header, or rename the column"
            )
    return header


def _find_candidates(
    path: Path, lines: Sequence[str], required: Sequence[ColumnNames]
) -> Iterator[Header]:
    delimiters = "\t" + _DELIMITERS if path.suffix.lower() == ".tsv" else _DELIMITERS
    for line_number, line in enumerate(lines, 1):
        for delimiter in sorted(delimiters, key=line.count, reverse=True):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            names = [*map(normalise_name, cells)]
            header = Header(line_number, delimiter, names, f"{delimiter} " in line)
            if all(header.find_column(column) is not None for column in required):
                yield header
                break


def _is_data_row(candidate: Header, header: Header, text_column: ColumnNames) -> bool:
    """Whether `candidate` fits under `header`, with no other column's name as its text."""
    if candidate.delimiter != header.delimiter or candidate.width > header.width:
        return candidate.width <= header.width
    index = header.find_column(text_column) or 0
    text = "".join(candidate.names[index : index + 1])
    return index == candidate.find_column(text_column) or not text or " " in text
