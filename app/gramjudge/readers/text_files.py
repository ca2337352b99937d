"""Opens users' files, decodes those that are text, and iterates over their lines."""

import codecs
import io
import sys
from collections.abc import Iterator
from pathlib import Path, PurePath

from gramjudge.errors import InputError
from gramjudge.readers.file_types import describe_signature

STDIN = Path("-")
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def open_file(path: Path) -> io.BufferedReader:
    try:
        return io.BufferedReader(
            io.FileIO(sys.stdin.fileno(), closefd=False) if path == STDIN else io.FileIO(path)
        )
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def validate_encoding(encoding: str | None) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
    except LookupError as error:
        raise InputError(f"{encoding!r} is not a known encoding") from error


def decode_lines(
    path: PurePath,
    stream: io.BufferedReader,
    encoding: str | None = None,
    max_length: int = -1,
    encoding_hint: str = ", or name its encoding, such as --encoding cp1252 for Windows",
) -> Iterator[str]:
    """Yield lines with their original endings, split into parts of at most `max_length`.

    A byte-order mark takes precedence over `encoding`, which defaults to UTF-8. `path` and
    `encoding_hint` are for error messages.
    """
    validate_encoding(encoding)
    prefix = stream.peek()
    if description := describe_signature(prefix):
        raise InputError(f"{path} is {description}")
    declared = next(
        (name for mark, name in _BYTE_ORDER_MARKS.items() if prefix.startswith(mark)), None
    )
    encoding = declared or encoding or "utf-8"
    try:
        with io.TextIOWrapper(stream, encoding, newline="") as file:
            while line := file.readline(max_length):
                if "\0" in line:
                    raise InputError(
                        f"{path} holds a NUL character, so it is binary or UTF-16 without a "
                        "byte-order mark; save it as UTF-8 text without NULs"
                    )
                if line := line.removeprefix("\ufeff"):  # on any line, for concatenated files
                    yield line
    except UnicodeError as error:
        raise InputError(
            f"{path} is not {encoding} text; save it as UTF-8{'' if declared else encoding_hint}"
        ) from error


def read_lines(path: Path, encoding: str | None = None, max_length: int = -1) -> Iterator[str]:
    """Open `path` and yield its lines. See `decode_lines` for the parameters."""
    with open_file(path) as stream:
        yield from decode_lines(path, stream, encoding, max_length)


def read_text(path: Path, encoding: str | None = None) -> str:
    return "".join(read_lines(path, encoding))


def read_bytes(path: Path) -> bytes:
    with open_file(path) as stream:
        return stream.read()
