"""An edit in its sentence, with the queries that the classifiers share."""

from collections.abc import Collection, Iterator, Sequence

from gramjudge.correction.messages import Explanation, create_explanation
from gramjudge.correction.text_edits import contract_negation
from gramjudge.syntax.tree import Tree
from gramjudge.text import word_classes as classes
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.tokeniser import detokenise
from gramjudge.text.word_classes import FINITE_TAGS

NEGATORS = frozenset({"not", "n't"})
QUESTION_WORDS = classes.parse_words("what where when why how who which")
SUBORDINATORS = classes.parse_words(
    "if when because although though while unless whereas whenever since after before until once as"
)
MAX_QUOTED_TOKENS = 8
_MIN_WORD_COUNT = 10  # the lexicon also has frequent misspellings, with lower counts
_BE_FORMS = {
    "be": "VB", "am": "VBP", "'m": "VBP", "are": "VBP", "'re": "VBP", "is": "VBZ", "'s": "VBZ",
    "was": "VBD", "were": "VBD", "been": "VBN", "being": "VBG",
}  # fmt: skip
_PLURAL_WORDS = classes.parse_words("we they these those both people children police")
_SINGULAR_WORDS = classes.parse_words("he she it this that one each")
_MODIFIER_TAGS = ("JJ", "RB", "VBN", "VBG", "CD", "HYPH")


class EditContext:
    """The replacement of `tree.words[start:end]`. `old`, `new` and `words` are in lower case.

    `edited_indices` are the tokens that any edit changes. They are never cited as the cause.
    """

    def __init__(
        self,
        tree: Tree,
        start: int,
        end: int,
        replacement: Sequence[str],
        edited_indices: Collection[int],
        lexicon: Lexicon,
    ) -> None:
        self.tree, self.start, self.end, self.replacement = tree, start, end, replacement
        self.edited_indices, self.lexicon = edited_indices, lexicon
        self.words = [word.lower() for word in tree.words]
        self.old, self.new = self.words[start:end], [word.lower() for word in replacement]
        self.changed = set(self.old) ^ set(self.new)
        self.previous, self.following = self.get_word(start - 1), self.get_word(end)
        self.is_substitution = len(self.old) == len(self.new) == 1

    def get_word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def get_tag(self, index: int) -> str:
        return self.tree.tags[index] if 0 <= index < len(self.words) else ""

    def get_lemma(self, word: str, tag: str = "VB") -> str:
        if tag == "VB" and word in _BE_FORMS:
            return "be"
        return self.lexicon.get_forms(word).get(tag, [word])[0]

    def get_form_tags(self, word: str, related: str | None = None) -> set[str]:
        """Return the tags under which `word` is a form of `related`, by default of itself."""
        if (related := related or word) in _BE_FORMS:
            return {_BE_FORMS[word]} if word in _BE_FORMS else set()
        return {tag for tag, cell in self.lexicon.get_forms(related).items() if word in cell}

    def is_known(self, word: str) -> bool:
        count = self.lexicon.counts.get(word, 0)
        return (
            count >= _MIN_WORD_COUNT
            or word in _BE_FORMS
            or bool(count and self.lexicon.get_forms(word))
        )

    def is_plural(self, index: int) -> bool | None:
        """Return None if the tag and the spelling disagree: a tag shows the intended form."""
        word, tag = self.get_word(index), self.get_tag(index)
        if word in _PLURAL_WORDS or word in _SINGULAR_WORDS:
            return word in _PLURAL_WORDS
        number_tags = self.get_form_tags(word) & {"NN", "NNS"}
        if tag in ("NNS", "NNPS"):
            return None if number_tags == {"NN"} else True
        return False if tag in ("NN", "NNP") and number_tags != {"NNS"} else None

    def exclude_edited(self, index: int | None) -> int | None:
        return None if index in self.edited_indices else index

    def skip_adverbs(self, index: int, step: int) -> int:
        """Return the first index from `index`, in the direction `step`, that is not an adverb."""
        while self.get_tag(index) == "RB" or self.get_word(index) in NEGATORS:
            index += step
        return index

    def find_following_noun(self) -> int | None:
        """Return the index of the head of the modifiers and nouns that follow the edit."""
        index = self.end
        while self.get_tag(index).startswith(_MODIFIER_TAGS):
            index += 1
        if not self.get_tag(index).startswith("NN"):
            return None
        while self.get_tag(index + 1).startswith("NN"):
            index += 1
        return None if self.get_tag(index + 1) in ("POS", "HYPH") else index

    def iter_clause_indices(self, step: int) -> Iterator[int]:
        """Yield the indices outwards from the edit, up to a finite verb or a clause boundary."""
        index = self.end if step > 0 else self.start - 1
        while (word := self.get_word(index)) and word not in (";", ".", "but", "because", "that"):
            # After a deleted auxiliary, the tagger gives the main verb a finite tag.
            if self.get_tag(index) in FINITE_TAGS and index != self.end:
                return
            yield index
            index += step

    def starts_clause(self, index: int) -> bool:
        """Return whether a subject and then a finite verb start at `index`."""
        if not self.get_tag(index).startswith(("PRP", "NN", "DT", "EX", "JJ", "CD")):
            return False
        while self.get_tag(index).startswith(("PRP", "NN", "DT", "EX", "JJ", "CD", "RB", "POS")):
            index += 1
        return self.get_tag(index) in FINITE_TAGS

    def quote(self, start: int, end: int) -> str:
        """Return the text of a token range, with an ellipsis for the middle of a long one."""
        words = self.tree.words[start:end]
        if len(words) <= MAX_QUOTED_TOKENS:
            return detokenise(words)
        head_end, tail_start = (index - self._is_clitic(index) for index in (start + 4, end - 3))
        return f"{self.quote(start, head_end)} … {self.quote(tail_start, end)}"

    def _is_clitic(self, index: int) -> bool:
        word = self.words[index]
        return index > 0 and (word == "n't" or (word.startswith("'") and word[1:].isalpha()))

    def get_surface_form(self, index: int) -> str:
        """Return the token at `index` joined with its clitic or host: "can't", not "ca"."""
        end = index + 1 + (self.get_word(index + 1) == "n't")
        return self.quote(index - self._is_clitic(index), end)

    def explain(
        self, code: str, cause: int | None = None, rule: str | None = None, **overrides: str
    ) -> Explanation:
        """Create the explanation. Every argument that names a governor defaults to `cause`."""
        governor = "" if cause is None else self.get_surface_form(cause)
        fix = detokenise(self.replacement)
        if self.following == "n't" and self.is_substitution:
            fix = contract_negation(self.replacement[0])
        arguments = {
            "word": self.get_surface_form(self.start)
            if len(self.old) == 1 and self.new
            else self.quote(self.start, self.end),
            "fix": fix,
            "verb": fix,
            "next": self.quote(self.end, self.end + 1),
            **dict.fromkeys(("subject", "auxiliary", "determiner", "noun", "governor"), governor),
        }
        return create_explanation(code, self.exclude_edited(cause), rule, **arguments | overrides)
