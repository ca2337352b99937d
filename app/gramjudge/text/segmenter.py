"""Sentence segmentation of unedited text, including hard-wrapped lines, lists and greetings."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from gramjudge.text.abbreviations import is_sentence_final
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.tokeniser import LIST_MARKER, Tokens, tokenise
from gramjudge.text.word_classes import FUNCTION_WORDS

CharacterRange = tuple[int, int]

MIN_WRAP_WIDTH, MAX_WRAP_WIDTH = 28, 130
_FULL_LINE_FRACTION = 0.85  # proportional type wraps at uneven character counts
_LINE = regex.compile(r"([^\n\r\x0b\x0c\x85\u2028\u2029]*)(?:\r\n|.|\Z)", regex.DOTALL)
_VISIBLE = r"[^\s\x1c-\x1f\ufeff\u200b]"
_CONTENT = regex.compile(f"{_VISIBLE}(?:.*{_VISIBLE})?", regex.DOTALL)
_GREETING = regex.compile(
    r"(?i)(?:dear|hi|hello|hey)\b[^,.!?]{0,40}[,:]|(?:\w+\s+){0,3}"
    r"(?:regards|wishes|sincerely|faithfully|love|yours|truly|thanks|best|soon|cheers),"
)
_INNER_MARK = regex.compile(r"[^\p{L}\d\s,'\"-]\s*\S")  # required for a boundary inside a block
_CLOSERS = frozenset({"''", "'", ")", "]"})
_HYPHENATED = regex.compile(r"\p{L}[-‐\xad]")


def split_sentences(text: str, lexicon: Lexicon | None = None) -> list[CharacterRange]:
    """Return the sentence ranges. Each non-space character is in exactly one of them.

    With a `lexicon`, more of the sentences that end in an abbreviation are found.
    """
    spans = []
    for start, end in _iter_blocks(text):
        block = text[start:end]
        inner_starts = (
            _iter_sentence_starts(tokenise(block), lexicon) if _INNER_MARK.search(block) else ()
        )
        boundaries = [0, *inner_starts, len(block)]
        for a, b in pairwise(boundaries):
            if content := _CONTENT.search(block, a, b):
                spans.append((start + content.start(), start + content.end()))
    return spans


def _iter_blocks(text: str) -> Iterator[CharacterRange]:
    """Yield the runs of lines that are separated only by hard wrapping."""
    paragraph: list[CharacterRange] = []
    for line in _LINE.finditer(text):  # the last match is empty, and ends the last paragraph
        if _CONTENT.search(line[1]):
            paragraph.append(line.span(1))
        elif paragraph:
            width = min(max(end - start for start, end in paragraph), MAX_WRAP_WIDTH)
            first = paragraph[0][0]
            for (start, end), following in pairwise(paragraph):
                if _is_block_end(text[start:end], text[slice(*following)], width):
                    yield first, end
                    first = following[0]
            yield first, paragraph[-1][1]
            paragraph = []


def _is_block_end(line: str, following: str, width: int) -> bool:
    last_word, next_word = line.rsplit(maxsplit=1)[-1], following.split(maxsplit=1)[0]
    is_full = max(MIN_WRAP_WIDTH, _FULL_LINE_FRACTION * width) <= len(line) + 1 + len(next_word)
    is_wrapped = is_full and len(line) <= MAX_WRAP_WIDTH
    if LIST_MARKER.match(following):  # but a wrapped line may start with a dash or a number
        return not is_wrapped or bool(LIST_MARKER.match(line)) or last_word[-1] in ".:;!?"
    if _HYPHENATED.fullmatch(last_word[-2:]) and next_word[0].isalpha():
        return False
    if _GREETING.fullmatch(line.strip()) and not (is_wrapped and next_word.islower()):
        return True
    is_continued = (
        last_word.lower() if line.isupper() and following.isupper() else last_word
    ) in FUNCTION_WORDS - {"you", "it", "me", "there"} or next_word[0].islower()
    return not (is_wrapped or is_continued or (last_word.endswith(",") and " " in line.strip()))


def _iter_sentence_starts(tokens: Tokens, lexicon: Lexicon | None) -> Iterator[int]:
    words, starts, ends = tokens
    first = 0
    is_quoted = False
    for i, word in enumerate(words):
        is_quoted = word == "``" or (is_quoted and word != "''")
        if word[-1] not in ".!?":
            continue
        next_index = i + 1
        while (
            next_index < len(words)
            and words[next_index] in _CLOSERS
            # Tokenised text has a space before its closing quotation mark or bracket.
            and (
                starts[next_index] == ends[next_index - 1]
                or words[next_index] in (("''", ")") if is_quoted else (")",))
            )
        ):
            next_index += 1
        if next_index == len(words) or words[next_index][0] in ".,;:!?":
            continue
        is_opened = words[next_index] in ("``", "`", "(") and next_index + 1 < len(words)
        following = words[next_index + is_opened]
        if word == "...":
            ends_sentence = following[0].isupper() and following != "I"
        elif word != "." and word[-1] == ".":  # an abbreviation, which may end a sentence too
            ends_sentence = is_sentence_final(words, first, i, next_index + is_opened, lexicon)
        elif next_index > i + 1:  # "Why?" she asked.
            ends_sentence = not following[0].islower() and not _is_attribution(
                words[next_index : next_index + 4], word
            )
        else:
            ends_sentence = not (i == first + 1 and words[first].isdigit())  # a list's "2."
        if ends_sentence:
            first = next_index
            yield starts[next_index]


def _is_attribution(words: list[str], mark: str) -> bool:
    verbs = {"said", "asked", "shouted", "cried", "replied", "answered", "whispered", "exclaimed"}
    return mark != "." and not verbs.isdisjoint(words[1:3]) and "``" not in words
