"""Moves the character offsets of a result to another origin."""

from typing import Any


def shift_offsets(value: Any, delta: int) -> Any:
    """Copy `value`, a result converted by `asdict`, with `delta` added to every offset."""
    if isinstance(value, list | tuple):
        return [shift_offsets(item, delta) for item in value]
    if not isinstance(value, dict):
        return value
    shifted = {name: shift_offsets(item, delta) for name, item in value.items()}
    if "start" in value:
        shifted["start"], shifted["end"] = value["start"] + delta, value["end"] + delta
    if "word_spans" in value:
        shifted["word_spans"] = [(start + delta, end + delta) for start, end in value["word_spans"]]
    return shifted
