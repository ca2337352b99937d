"""Converts a sentence in capitals to sentence case, which is what the network was trained on."""

from collections.abc import Sequence

from gramjudge.text.lexicon import Lexicon, capitalise
from gramjudge.text.misspellings import is_misspelling
from gramjudge.text.tokeniser import Tokens, is_address, tokenise
from gramjudge.text.word_classes import ARTICLES, AUXILIARIES

MAX_ACRONYM_LETTERS = 4
_LOWER_CASE_ABBREVIATIONS = frozenset({"a.m.", "p.m.", "e.g.", "i.e.", "etc.", "vs."})
_TITLES = frozenset({"MR", "MRS", "MS", "DR", "PROF"})
_ACRONYMS_AFTER_ARTICLE = frozenset({"US", "UN", "WHO", "IT"})


def is_uppercase(words: Sequence[str]) -> bool:
    """Return whether at least two of `words` are in capitals, and none has a small letter."""
    uppercase_count = 0
    for word in words:
        if word.isupper():
            uppercase_count += 1
        elif word != word.upper() and not is_address(word):
            return False
    return uppercase_count >= 2


def truecase_tokens(text: str, tokens: Tokens, lexicon: Lexicon) -> Tokens:
    """Return the tokens of `text` in sentence case, with offsets into `text`."""
    parts, offset, previous, is_initial = [], 0, "", True
    for word, start, end in zip(*tokens, strict=True):
        written = text[start:end]
        recased = _truecase_word(word, written, previous, lexicon)
        if is_initial or (previous == "``" and text[start - 3 : start - 2] in ",:"):
            recased = capitalise(recased)
        parts += [text[offset:start], recased if len(recased) == len(written) else written]
        is_initial = (is_initial and not word[0].isalnum()) or word in (".", "!", "?")
        offset, previous = end, word
    return tokenise("".join(parts) + text[offset:])  # "cannot" is two tokens, and "CANNOT" one


def _truecase_word(word: str, written: str, previous: str, lexicon: Lexicon) -> str:
    """`word` is the normalised token of the characters `written`."""
    lower = word.lower()
    if not word.isupper() or any(map(str.isdigit, word)):
        return written
    if "." in word and lower not in _LOWER_CASE_ABBREVIATIONS:
        return written.title() if word.count(".") == 1 else written
    if previous.rstrip(".") in _TITLES:
        return written.title()
    if word in _ACRONYMS_AFTER_ARTICLE and previous.lower() in ARTICLES:
        return written
    if len(word) == 1 and word != "A":
        return written
    if lower.endswith("nt") and lower[:-2] in AUXILIARIES:  # a contraction without its apostrophe
        return written.lower()
    if lower in lexicon.capitalised and len(lower) == len(written):
        return lexicon.capitalised[lower]
    if lower in lexicon or not word.isalpha() or is_misspelling(lower, lexicon):
        return written.lower()
    return written if len(word) <= MAX_ACRONYM_LETTERS else written.title()
