"""Rejoins a word that is hyphenated at the end of a line."""

import regex

from gramjudge.text.lexicon import Lexicon
from gramjudge.text.tokeniser import Tokens

MIN_PART_COUNT = 20  # the lexicon has suffixes such as "tion", with lower counts
_HYPHEN_BREAK = regex.compile(r"[-‐\xad][^\S\r\n]*(?:\r\n?|\n)\s*")


def join_hyphenated_words(text: str, tokens: Tokens, lexicon: Lexicon) -> Tokens:
    """Make `infor-⏎mation` one token. A compound such as `well-⏎known` keeps its hyphen."""
    if not _HYPHEN_BREAK.search(text):
        return tokens
    words, starts, ends = tokens
    joined, index = Tokens([], [], []), 0
    while index < len(words):
        word, start, end = words[index], starts[index], ends[index]
        match = _HYPHEN_BREAK.match(text, end) if word.isalpha() else None
        following = index + 1 + (text[end : end + 1] != "\xad")
        if match and following < len(words) and starts[following] == match.end():
            last = ends[following]
            is_in_compound = "-" in (text[start - 1 : start], text[last : last + 1])
            if text[end] == "\xad" or _is_one_word(word, words[following], is_in_compound, lexicon):
                word, end, index = word + words[following], last, following
            else:
                words[index + 1] = "-"  # not a dash, although a space may follow it
        joined.words.append(word)
        joined.starts.append(start)
        joined.ends.append(end)
        index += 1
    return joined


def _is_one_word(left: str, right: str, is_in_compound: bool, lexicon: Lexicon) -> bool:
    if not right.isalpha() or (right[0].isupper() and not (left + right).isupper()):
        return False
    left_count, right_count, count = (
        lexicon.counts.get(word.lower(), 0) for word in (left, right, left + right)
    )
    if min(left_count, right_count) < MIN_PART_COUNT:
        return count > 0 or min(left_count, right_count) == 0
    return count > 0 and not is_in_compound  # day-to-⏎day
