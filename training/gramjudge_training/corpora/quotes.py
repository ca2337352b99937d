"""Restores the direction of quotes in pre-tokenised corpora."""

from collections.abc import Sequence


def pair_quotes(words: Sequence[str]) -> list[str]:
    """Convert straight quotes to opening and closing ones, without spacing information."""
    paired, inside = list(words), {'"': False, "'": False}
    for i, word in enumerate(words):
        if word not in inside:
            continue
        after_plural = word == "'" and i > 0 and words[i - 1].endswith("s")
        if after_plural and not inside[word] and word not in words[i + 1 :]:
            continue
        inside[word] = not inside[word]
        opening, closing = ("``", "''") if word == '"' else ("`", "'")
        paired[i] = opening if inside[word] else closing
    return paired
