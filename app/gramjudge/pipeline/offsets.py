"""Offset conversions: window token → sentence token → character → the caller's offset unit."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from gramjudge.options import OffsetUnit
from gramjudge.text.tokeniser import Tokens
from gramjudge.text.windows import Window


class TokenAlignment(NamedTuple):
    """For each token of a window, which may be edited, its range of the sentence's tokens."""

    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def from_window(cls, window: Window) -> TokenAlignment:
        """Return the alignment of an unedited window."""
        start, end = window.offset, window.offset + len(window.words)
        return cls(range(start, end), range(start + 1, end + 1))


def map_range(target: TokenAlignment | Tokens, start: int, end: int) -> tuple[int, int]:
    """Map a token range to sentence tokens (`TokenAlignment`) or to characters (`Tokens`).

    An empty range maps to the start of token `start`, or to the end of the last token.
    """
    first = target.starts[start] if start < len(target.starts) else target.ends[-1]
    return first, target.ends[end - 1] if start < end else first


def count_units(text: str, unit: OffsetUnit) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2 if unit == "utf16" else len(text)


def create_offset_converter(text: str, start: int, unit: OffsetUnit) -> Callable[[int], int]:
    """Return a function from a code point index of `text` to an offset in `unit` from `start`."""
    if count_units(text, unit) == len(text):
        return start.__add__
    return [*accumulate((1 + (c > "\uffff") for c in text), initial=start)].__getitem__
