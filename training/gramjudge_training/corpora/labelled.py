"""Reads a user's labelled sentences: M2, or a table with a text and a label."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gramjudge.errors import InputError
from gramjudge.readers.table_header import MissingHeaderError
from gramjudge.readers.tables import TableRow, read_rows, split_records, unquote_cell
from gramjudge.readers.text_files import read_lines
from gramjudge_training.corpora.m2 import LabelledSentence, read_m2

TEXT_NAMES, LABEL_NAMES = ("text", "sentence"), ("grammatical", "label", "acceptable")
MIN_GRADED_FRACTION = 0.1  # of labels that are neither 0 nor 1
_TOTAL_ROW = re.compile(r"(?i)(?:(?:grand )?totals?|sum|average|mean|median):?")
_LABELS = {
    **dict.fromkeys(("1", "true", "yes", "grammatical", "correct"), True),
    **dict.fromkeys(("0", "false", "no", "ungrammatical", "incorrect"), False),
}


class EvaluationSet(NamedTuple):
    sentences: list[LabelledSentence]  # with graded labels, `grammatical` is meaningless
    grades: list[float] | None = None
    groups: list[str] | None = None


def read_labelled(
    path: Path,
    text_column: str | None = None,
    label_column: str | None = None,
    encoding: str | None = None,
) -> list[LabelledSentence]:
    """Read sentences with binary labels."""
    return read_evaluation_set(path, text_column, label_column, encoding, graded=False).sentences


def read_evaluation_set(
    path: Path,
    text_column: str | None = None,
    label_column: str | None = None,
    encoding: str | None = None,
    group_column: str | None = None,
    graded: bool | None = None,
) -> EvaluationSet:
    """If `graded` is None, the labels decide whether they are graded or binary."""
    if path.suffix.lower() == ".m2":
        if group_column or graded:
            raise InputError(f"{path} is an M2 file; --group-by and --graded need a table")
        dataset = EvaluationSet(list(read_m2(path, encoding)))
    else:
        rows = list(_read_table(path, text_column, label_column, encoding, group_column))
        grades = None
        if graded or (graded is None and _has_graded_labels(rows)):
            grades = [_get_grade(path, row) for row in rows]
            if rows and _TOTAL_ROW.fullmatch(text := (rows[-1].cells[0] or "").strip()):
                raise InputError(
                    f"{_format_location(path, rows[-1])}: {text!r} appears to be a summary of the "
                    "labels, not a sentence; delete the row"
                )
        groups = [(row.cells[2] or "").strip() for row in rows] if group_column else None
        sentences = [_build_sentence(path, row, grades is not None) for row in rows]
        dataset = EvaluationSet(sentences, grades, groups)
    if not dataset.sentences:
        raise InputError(f"{path} holds no labelled sentences")
    return dataset


def _read_table(
    path: Path,
    text_column: str | None,
    label_column: str | None,
    encoding: str | None,
    group_column: str | None,
) -> Iterator[TableRow]:
    columns = (
        [text_column] if text_column else TEXT_NAMES,
        [label_column] if label_column else LABEL_NAMES,
        *([[group_column]] if group_column else []),
    )
    try:
        return read_rows(path, columns, (), encoding)
    except MissingHeaderError as error:
        if text_column or label_column or group_column:
            raise
        if not (headerless_rows := _read_headerless_rows(path, encoding)):
            raise InputError(
                f"{error}. Without a header, every line must be 1 or 0, a tab and a sentence"
            ) from error
        return headerless_rows


def _parse_grade(cell: str | None) -> float | None:
    try:
        grade = float(unicodedata.normalize("NFKC", cell or "").replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return grade if math.isfinite(grade) else None


def _has_graded_labels(rows: Sequence[TableRow]) -> bool:
    """A few mistyped binary labels are not a scale: they must get an error."""
    grades = [grade for row in rows if (grade := _parse_grade(row.cells[1])) is not None]
    non_binary_count = sum(grade not in (0, 1) for grade in grades)
    is_scale = len(set(grades)) > 2 or len(set(grades) - {0, 1}) > 1
    return is_scale and non_binary_count > max(1, MIN_GRADED_FRACTION * len(rows))


def _get_grade(path: Path, row: TableRow) -> float:
    if (grade := _parse_grade(row.cells[1])) is None:
        raise InputError(
            f"{_format_location(path, row)}: the label is {(row.cells[1] or '')[:40]!r}; "
            "a graded label must be a number"
        )
    return grade


def _format_location(path: Path, row: TableRow) -> str:
    return f"{path}, {f'sheet {row.sheet!r}, ' if row.sheet else ''}line {row.line}"


def _parse_label(cell: str) -> bool | None:
    """A spreadsheet may write 1 as 1.00 or 1,0, and an input method as a full-width digit."""
    label = unicodedata.normalize("NFKC", cell).strip().lower()
    return _LABELS.get(re.sub(r"([.,]0+)?(e\+0+)?$", "", label))


def _read_headerless_rows(path: Path, encoding: str | None) -> Iterator[TableRow] | None:
    """Read lines of a label, a tab and a sentence; return None if the file has another form."""
    records = list(split_records(path, read_lines(path, encoding), "\t", 1))
    if not records or len(records[0].cells) < 2 or _parse_label(records[0].cells[0]) is None:
        return None
    return (
        TableRow(line, [unquote_cell(" ".join(cells[1:]).strip()), cells[0]])
        for line, cells, _ in records
    )


def _build_sentence(path: Path, row: TableRow, is_graded: bool) -> LabelledSentence:
    text, label = (cell or "" for cell in row.cells[:2])
    if (grammatical := is_graded or _parse_label(label)) is None:
        hint = "" if _parse_grade(label) is None else " (only evaluate --graded takes a scale)"
        raise InputError(
            f"{_format_location(path, row)}: the label is {label[:40]!r}; use 1 or true for a "
            f"grammatical sentence, and 0 or false for an ungrammatical one{hint}"
        )
    if not text.strip():
        raise InputError(f"{_format_location(path, row)}: the sentence is empty")
    return LabelledSentence(text, grammatical, line=row.line)
