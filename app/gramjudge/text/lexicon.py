"""Word frequencies, capitalisation and inflection paradigms."""

from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

# Tags of a paradigm, by its cell count. A cell lists its spellings, the most frequent first.
PARADIGM_TAGS = {
    2: ("NN", "NNS"),
    3: ("JJ", "JJR", "JJS"),
    5: ("VB", "VBZ", "VBD", "VBN", "VBG"),
}
_REGULAR_ENDINGS = (("s", ""), ("es", ""), ("ed", ""), ("d", ""), ("ied", "y"), ("er", ""))


class LexiconStatus(IntEnum):
    """A network input feature: subword tokens do not show whether a word is in the lexicon."""

    NOT_A_WORD = 0
    KNOWN = 1
    UNKNOWN = 2
    UNKNOWN_NAME = 3
    LACKS_CAPITAL = 4


@dataclass
class Lexicon:
    counts: dict[str, int]  # lower case
    capitalised: dict[str, str]  # words that edited text always writes with a capital
    paradigms: list[str]  # such as "learn learns learned/learnt learned/learnt learning"

    def __contains__(self, word: str) -> bool:
        return word.lower() in self.counts

    def get_status(self, word: str) -> LexiconStatus:
        if not word.isalpha():
            return LexiconStatus.NOT_A_WORD
        if word in self.capitalised:
            return LexiconStatus.LACKS_CAPITAL
        if word in self:
            return LexiconStatus.KNOWN
        return LexiconStatus.UNKNOWN if word.islower() else LexiconStatus.UNKNOWN_NAME

    @cached_property
    def _paradigms_by_form(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for paradigm in self.paradigms:
            for form in set(paradigm.replace("/", " ").split()):
                index[form].append(paradigm)
        return index

    def get_forms(self, word: str) -> dict[str, list[str]]:
        """Return the forms of `word` by tag. An overregularised form ("buyed") uses its stem."""
        word, index = word.lower(), self._paradigms_by_form
        paradigms = index.get(word, [])
        if word not in self.counts:
            stems = [word[: -len(end)] + new for end, new in _REGULAR_ENDINGS if word.endswith(end)]
            paradigms = [paradigm for stem in stems for paradigm in index.get(stem, ())]
        forms: dict[str, list[str]] = {}
        for paradigm in paradigms:
            cells = paradigm.split()
            for tag, cell in zip(PARADIGM_TAGS[len(cells)], cells, strict=True):
                forms.setdefault(tag, cell.split("/"))
        return forms

    def inflect(self, word: str, tag: str) -> str | None:
        """Return the `tag` form of `word`, or None if it does not exist or equals `word`."""
        spellings = self.get_forms(word).get(tag)
        if not spellings or word.lower() in spellings:
            return None
        return match_case(spellings[0], word)


def match_case(word: str, reference: str) -> str:
    if reference.isupper() and len(reference) > 1:
        return word.upper()
    return capitalise(word) if reference[:1].isupper() and reference != "I" else word


def capitalise(word: str) -> str:
    return word[:1].upper() + word[1:]
