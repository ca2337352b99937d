"""Part of the option `strict`: brackets and quotations that are never closed."""

from collections.abc import Sequence

OPENING_BRACKETS, CLOSING_BRACKETS = frozenset("([{"), frozenset(")]}")
_DOUBLE_QUOTES = ("``", "''")
_ELISIONS = frozenset({"Tis", "Twas", "Cause", "Til", "Till", "Em", "Bout"})

Position = tuple[int, int]  # sentence index, token index


def find_unclosed_delimiters(sentences: Sequence[Sequence[str]]) -> list[list[int]]:
    """Return, for each sentence of one text, the token indices of its unclosed delimiters.

    A bracket or a quotation may be closed in a later sentence.
    """
    brackets: list[Position] = []
    double_quotes: list[Position] = []
    single_quotes: list[Position] = []
    for sentence_index, words in enumerate(sentences):
        # The tokeniser infers a quote's direction from its spacing, which writers get wrong.
        is_balanced = sum(word in _DOUBLE_QUOTES for word in words) % 2 == 0
        if words and words[0] == "``":
            # A quotation of several paragraphs reopens at each, and closes only at the last.
            del double_quotes[-1:]
        for index, word in enumerate(words):
            following = "".join(words[index + 1 : index + 2])
            if word in OPENING_BRACKETS:
                brackets.append((sentence_index, index))
            elif word in CLOSING_BRACKETS:  # of any shape, as in the interval [0, 1)
                del brackets[-1:]
            elif word in _DOUBLE_QUOTES and not is_balanced:
                if word == "``" and following not in tuple(".,;:!?)"):
                    double_quotes.append((sentence_index, index))
                else:
                    del double_quotes[-1:]
            elif word == "`" and following.istitle() and following not in _ELISIONS:
                single_quotes[:] = [(sentence_index, index)]
            elif word == "'":
                single_quotes.clear()
    unclosed: list[list[int]] = [[] for _ in sentences]
    for sentence_index, index in sorted(brackets + double_quotes + single_quotes):
        unclosed[sentence_index].append(index)
    return unclosed
