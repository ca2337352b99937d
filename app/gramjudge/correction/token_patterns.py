"""Regular expressions over tokens, for constructions that the lexicon alone identifies.

A pattern is a list of elements separated by spaces:

    a|b|/VB   one token: "a", "b", or a word that the lexicon lists under the tag VB
    _         any one token
    a|b{0,2}  a repetition; {0,1} makes an element optional
    ~a|b      one token that is neither; may be repeated
    !a|b      matches no token, and requires that the next one is neither
    ( ... )   a numbered group
    ^         the start of the tokens
"""

import re
from collections.abc import Sequence
from functools import cached_property

from gramjudge.text.lexicon import Lexicon


def annotate_tokens(words: Sequence[str], lexicon: Lexicon) -> str:
    """Return the text that a `TokenPattern` searches, such as " the/ dog/NN/VB/ "."""
    annotated = []
    for word in map(str.lower, words):
        tags = [tag for tag, spellings in lexicon.get_forms(word).items() if word in spellings]
        annotated.append("/".join([word.replace("/", "_"), *tags, *["CD"] * word.isdigit(), ""]))
    return f" {' '.join(annotated)} "


def _translate_element(element: str) -> str:
    if element in ("(", ")", "^"):
        return element
    if element.startswith("!"):
        return f"(?!{_translate_element(element[1:])})"
    choices, brace, count = element.partition("{")
    if choices.startswith("~"):
        token = rf"(?!{_translate_element(choices[1:])}) \S+"
    else:
        token = f" (?:{'|'.join(map(_translate_choice, choices.split('|')))})"
    return f"(?:{token}(?= )){brace}{count}"


def _translate_choice(choice: str) -> str:
    if choice == "_":
        return r"\S+"
    return rf"\S*{choice}/\S*" if choice.startswith("/") else rf"{re.escape(choice)}/\S*"


class TokenPattern:
    def __init__(self, pattern: str) -> None:
        self._elements = pattern.split()
        literal = (e for e in self._elements if re.fullmatch(r"[a-z'|]+", e))
        # Each of these sets must have a word in the sentence, which excludes most sentences.
        self._required_words = sorted((frozenset(e.split("|")) for e in literal), key=len)

    @cached_property
    def _expression(self) -> re.Pattern[str]:
        return re.compile("".join(map(_translate_element, self._elements)))

    def may_match(self, lower_words: set[str]) -> bool:
        return not any(map(lower_words.isdisjoint, self._required_words))

    def find_groups(self, annotated: str) -> list[list[tuple[int, int]]]:
        """Return the token range of each group, for each match."""
        return [
            [
                (annotated.count(" ", 0, start), annotated.count(" ", 0, end))
                for start, end in match.regs[1:]
            ]
            for match in self._expression.finditer(annotated)
        ]
