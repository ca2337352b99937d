"""Makes untrusted text and file names safe to print to a terminal or open in a spreadsheet."""

import os
import re

import orjson

# C0 (without tab, line feed and carriage return), DEL, C1, Unicode line separators, and
# bidirectional embeddings, overrides and isolates.
_CONTROLS = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069"
_CONTROL = re.compile(rf"[\t\n\r{_CONTROLS}]")
_CELL_CONTROL = re.compile(rf"[{_CONTROLS}]|\r(?!\n)")  # a lone CR overwrites the terminal's line
_ISOLATES = "\u2066\u2069"  # around the English words in a right-to-left message
_FORMULA_PREFIXES = tuple("=+-@＝＋－＠")


def replace_controls(text: str) -> str:
    """Replace each control character, line breaks included, with one space."""
    return _CONTROL.sub(" ", text)


def replace_display_controls(text: str, keep_isolates: bool = False) -> str:
    """Replace each control character other than tab, LF and CRLF with one space."""
    kept = _ISOLATES if keep_isolates else ""
    return _CELL_CONTROL.sub(lambda match: match[0] if match[0] in kept else " ", text)


def remove_isolates(message: str) -> str:
    return message.translate(dict.fromkeys(map(ord, _ISOLATES)))


def escape_cell(text: str) -> str:
    """Replace controls other than tab, LF and CRLF, and prefix a formula with an apostrophe."""
    text = replace_display_controls(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_PREFIXES) else text


def dump_json(value: object) -> str:
    """Serialise losslessly, with every control character escaped: orjson escapes only C0."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", orjson.dumps(value).decode())


def decode_path(path: str | os.PathLike[str]) -> str:
    r"""Return `path` without surrogates: a byte that is not UTF-8 becomes an escape like \xe9."""
    return os.fsencode(path).decode(errors="backslashreplace")
