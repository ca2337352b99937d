"""A token in its context, and the decorator that makes a function a syllabus error generator."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from gramjudge.text.lexicon import Lexicon
from gramjudge.text.word_classes import FUNCTION_WORDS
from gramjudge_training.noise.corruption import Change, make_untagged_change

PADDING = ("", "", "")
PRESENT_BE = {
    "i": "am", "you": "are", "we": "are", "they": "are", "he": "is", "she": "is", "it": "is",
}  # fmt: skip
SUBJECTS = frozenset(PRESENT_BE)
DO_TAGS = {"do": "VB", "does": "VBZ", "did": "VBD"}

type Changes = Iterator[Change]


def get_present_tag(subject: str) -> str:
    return "VBZ" if PRESENT_BE[subject] == "is" else "VB"


class Site:
    """The token `words[index]`. Offsets are relative to it; context words are in lower case."""

    def __init__(
        self, words: Sequence[str], lower: Sequence[str], index: int, lexicon: Lexicon
    ) -> None:
        """`lower` is `words` in lower case followed by `PADDING`, so a missing word is ""."""
        self.words, self.lower, self.index, self.lexicon = words, lower, index, lexicon
        self.previous = lower[index - 1]
        self.word, self.second, self.third = lower[index : index + 3]
        is_content_word = self.word in lexicon.counts and self.word not in FUNCTION_WORDS
        is_name = index > 0 and words[index] != self.word
        # Empty for a function word, an unknown word or a name.
        self.forms = lexicon.get_forms(self.word) if is_content_word and not is_name else {}
        self.verb_lemma = self.forms.get("VB", [""])[0]

    def get_word(self, offset: int) -> str:
        return self.lower[self.index + offset]

    def get_cased_word(self, offset: int) -> str:
        return self.words[self.index + offset]

    def get_preceding_words(self, count: int) -> Sequence[str]:
        return self.lower[max(self.index - count, 0) : self.index]

    def has_form(self, word: str, tag: str) -> bool:
        """Whether the paradigm of `word` has a form tagged `tag`."""
        return tag in self.lexicon.get_forms(word)

    def is_form(self, word: str, tag: str) -> bool:
        """Whether `word` is itself the form tagged `tag`."""
        return word in self.lexicon.get_forms(word).get(tag, ())

    def inflect_word(self, word: str, source_tag: str, target_tag: str) -> str | None:
        """Return the `target_tag` form of `word`, if `word` is a `source_tag` form."""
        forms = self.lexicon.get_forms(word)
        is_inflectable = word in forms.get(source_tag, ()) and target_tag in forms
        return forms[target_tag][0] if is_inflectable else None

    def replace_span(self, start_offset: int, end_offset: int, *words: str) -> Change:
        return make_untagged_change(self.index + start_offset, self.index + end_offset, *words)

    def replace_word(self, *words: str) -> Change:
        return self.replace_span(0, 1, *words)

    def insert_word(self, offset: int, word: str) -> Change:
        return self.replace_span(offset, offset, word)


class Construction(NamedTuple):
    kind: str
    triggers: frozenset[str]  # the values of `Site.word` that it applies to; empty for all
    generate: Callable[[Site], Changes]


def define_construction(
    kind: str, triggers: str | Iterable[str] = ""
) -> Callable[[Callable[[Site], Changes]], Construction]:
    """`triggers` is a collection of words, or a string of words separated by spaces."""
    words = frozenset(triggers.split() if isinstance(triggers, str) else triggers)
    return lambda generate: Construction(kind, words, generate)


def parse_table(text: str) -> dict[str, list[str]]:
    """Parse rows of the form "key key: value value", separated by "|"."""
    rows = (row.split(":") for row in text.split("|"))
    return {key: values.split() for keys, values in rows for key in keys.split()}
