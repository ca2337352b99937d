"""Chooses the noun that the network reads instead of inline code or a file path."""

from collections.abc import Sequence

# A letter can be a name, a modifier or a value. Ordinary nouns cause more false positives.
SINGULAR, SINGULAR_AFTER_A, PLURAL = "X", "Y", "files"


def choose_placeholder(words: Sequence[str], index: int, label: str) -> str:
    """Return a noun for `words[index]`, whose text is `label`, that agrees with its neighbours."""
    previous = words[index - 1].lower() if index else ""
    following = words[index + 1] if index + 1 < len(words) else ""
    if previous in ("a", "an"):
        return SINGULAR_AFTER_A if previous == "a" else SINGULAR
    has_plural_suffix = words[index].startswith("\ufffc") and words[index].endswith("s")
    has_plural_verb = following in ("are", "were") or (
        following in ("have", "do") and label.endswith("s")
    )
    if has_plural_suffix or (has_plural_verb and previous not in ("and", "or")):
        return PLURAL if index else PLURAL.title()
    return SINGULAR
