"""Markdown tables for reports."""

import re
from collections.abc import Iterable, Sequence

from gramjudge.escaping import replace_controls


def render_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, cells)) + " |" for cells in lines)


def escape_markdown(text: str) -> str:
    """Return `text` on one line, without control characters and with its markup escaped."""
    return re.sub(r"([\\`*_\[\]<>|&$~!#])", r"\\\1", " ".join(replace_controls(text).split()))
