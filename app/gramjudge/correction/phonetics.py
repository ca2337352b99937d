"""Phonetic keys: two words with the same key sound alike."""

import re

_RULES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^[kg]n", "n"), (r"^wr", "r"), (r"^wh", "w"), (r"mb$", "m"), ("ph", "f"),
        (r"(?<=[nrtc])ough$", "uf"), ("au", "u"), (r"[stc]s?ion", "shun"), ("tch", "ch"),
        ("dg", "j"), ("x", "ks"), (r"ck|q|c(?![eiyh])", "k"), (r"c(?!h)|z", "s"),
        # A long vowel becomes one capital letter.
        (r"igh|i(?=[^aeiouy\n]e[sd]?$)", "I"), (r"oa|ow$|o$|o(?=[^aeiouy\n]e[sd]?$)", "O"),
        (r"ai|ay|eigh|a(?=[^aeiouy\n]e[sd]?$)", "A"), (r"ee|ea|ie|e(?=[^aeiouy\n]e[sd]?$)", "E"),
        (r"(?<=\w\w)e(?=[sd]?$)", ""), (r"(.)\1", r"\1"),
    )
]  # fmt: skip
_VOWELS = re.compile("[aeiouyAEIO]+")


def compute_phonetic_keys(words: list[str]) -> list[str]:
    """`words` are in lower case."""
    text = "\n".join(words)  # one substitution over all words is faster than one for each
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return text.split("\n")


def remove_vowels(key: str) -> str:
    return _VOWELS.sub("", key)
