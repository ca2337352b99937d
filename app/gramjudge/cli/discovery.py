"""Expands directory arguments to the files to check."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gramjudge.readers.file_types import DOCUMENT_SUFFIXES, TABLE_SUFFIXES, UNSUPPORTED_FORMATS


class SkippedPath(NamedTuple):
    message: str
    is_failure: bool = False


def discover_files(directory: Path, has_column: bool) -> Iterator[Path | SkippedPath]:
    """Yield every entry under `directory`, depth first, with each directory sorted by name.

    A document in an unsupported format is yielded as a file, so that reading it fails. A file that
    is not a document, such as an image, is skipped without a failure.
    """
    try:
        names = sorted(os.listdir(directory))
    except OSError as error:
        yield SkippedPath(f"cannot read {directory}: {error.strerror}", is_failure=True)
        return
    for name in names:
        path = directory / name
        if reason := _get_skip_reason(path, has_column):
            yield SkippedPath(f"skipped {path}: {reason}")
        elif path.is_dir():
            yield from discover_files(path, has_column)
        else:
            yield path


def _get_skip_reason(path: Path, has_column: bool) -> str | None:
    if path.name.startswith((".", "~$")) or path.name == "__MACOSX":
        return "a hidden or temporary file"
    if path.is_dir():
        return "a link to a directory" if path.is_symlink() else None
    suffix = path.suffix.lower()
    if suffix not in (*DOCUMENT_SUFFIXES, *TABLE_SUFFIXES, *UNSUPPORTED_FORMATS):
        return "not a supported file type"
    if path.exists() and not path.is_file():
        return "not a regular file"
    with suppress(OSError):
        if os.path.samestat(path.stat(), os.fstat(1)):
            return "the output of this command"
    if suffix in TABLE_SUFFIXES and not has_column:
        return "a table; name the column that holds the text with --column"
    return None
