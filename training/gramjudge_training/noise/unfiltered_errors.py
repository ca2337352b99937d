"""Random token-level changes, with no check that the result is ungrammatical.

Some changes leave the sentence grammatical, so a model learns a low error probability for them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from random import Random

from gramjudge.syntax.tree import Tree
from gramjudge.text.lexicon import Lexicon, capitalise, match_case
from gramjudge.text.word_classes import FUNCTION_WORDS
from gramjudge_training.corpora.learners import AnnotatedSentence
from gramjudge_training.noise.corruption import (
    Change,
    apply_changes,
    make_flat_tree,
    make_untagged_change,
)
from gramjudge_training.noise.learner_patterns import UnfilteredPatterns
from gramjudge_training.noise.writing_errors import misspell_word

PATTERN_PROBABILITY = 0.55  # of a learner pattern, when there are any
TOKEN_ERROR_RATES = (0.02, 0.05, 0.12)  # one is drawn for each sentence
EXTRA_ATTEMPTS = 4
STEM_LENGTH, MIN_DERIVED_WORD_COUNT, MIN_COMPOUND_PART_COUNT = 5, 150, 900
_CONFUSION_SETS = [
    group.split()
    for group in """in on at to of for with from by about into|much many|less fewer|little few
    |since for during|who which what whom whose|this these|that those|some any|a an the
    |another other others|so such very too|make do|made did done|makes does|making doing|say tell
    |said told|says tells|lend borrow|learn teach study|than then that as|good well|ago before
    |until by|despite although|there it|is has|are have|was had|no not|each every all|most almost
    |fun funny|hear listen|see look watch|rise raise|as like|how what|between among|am is are be
    |was were been|do does did|have has had|will would|can could|ever never
    |yet already still""".split("|")
]
_CONFUSIONS = {
    word: [other for group in _CONFUSION_SETS if word in group for other in group if other != word]
    for words in _CONFUSION_SETS
    for word in words
}
_INSERTED_WORDS = (
    "the the the a a to to of in on at for about with is be that it , , have do".split()
)

type Words = Sequence[str]
type ErrorGenerator = Callable[[Words, int, Random], Change | None]


def _replace_word(index: int, candidates: Words, random: Random) -> Change | None:
    return make_untagged_change(index, index + 1, random.choice(candidates)) if candidates else None


def _list_all_indices(words: Words) -> list[int]:
    return [*range(len(words))]


def _list_confusable_indices(words: Words) -> list[int]:
    return [i for i, word in enumerate(words) if word in _CONFUSIONS]


def _list_function_word_indices(words: Words) -> list[int]:
    return [i for i, word in enumerate(words[:-1]) if word in FUNCTION_WORDS or word == ","]


def _list_content_word_indices(words: Words) -> list[int]:
    return [i for i, w in enumerate(words) if w.isalpha() and w.lower() not in FUNCTION_WORDS]


def _confuse_word(words: Words, index: int, random: Random) -> Change | None:
    return _replace_word(index, _CONFUSIONS[words[index]], random)


def _delete_function_word(words: Words, index: int, random: Random) -> Change:
    return make_untagged_change(index, index + 1)


def _delete_content_word(words: Words, index: int, random: Random) -> Change | None:
    return make_untagged_change(index, index + 1) if len(words) > 3 else None


def _insert_function_word(words: Words, index: int, random: Random) -> Change | None:
    return make_untagged_change(index, index, random.choice(_INSERTED_WORDS)) if index else None


def _toggle_capital(words: Words, index: int, random: Random) -> Change | None:
    word = words[index]
    toggled = word.lower() if word.istitle() else capitalise(word)
    return make_untagged_change(index, index + 1, toggled) if index else None


def _move_word_right(words: Words, index: int, random: Random) -> Change | None:
    end = index + random.choice((2, 2, 3))
    if index == 0 or end >= len(words):
        return None
    return make_untagged_change(index, end, *words[index + 1 : end], words[index])


class UnfilteredInjector:
    def __init__(
        self,
        lexicon: Lexicon,
        patterns: UnfilteredPatterns | None = None,
        misspellings: Sequence[tuple[str, str]] = (),
    ) -> None:
        self._lexicon, self._patterns = lexicon, patterns
        self._misspellings = defaultdict(list)
        for misspelling, correction in misspellings:
            self._misspellings[correction].append(misspelling)
        self._words_by_stem = defaultdict(list)
        for word, count in lexicon.counts.items():
            is_frequent = count >= MIN_DERIVED_WORD_COUNT
            if is_frequent and len(word) >= STEM_LENGTH and word not in lexicon.capitalised:
                self._words_by_stem[word[:STEM_LENGTH]].append(word)
        # (sampling weight, candidate tokens, generator)
        self._generators: list[tuple[float, Callable[[Words], list[int]], ErrorGenerator]] = [
            (0.27, _list_confusable_indices, _confuse_word),
            (0.15, _list_function_word_indices, _delete_function_word),
            (0.10, _list_all_indices, _insert_function_word),
            (0.24, _list_content_word_indices, self._change_inflection),
            (0.12, _list_content_word_indices, self._misspell_word),
            (0.055, _list_content_word_indices, self._change_derivation),
            (0.015, _list_content_word_indices, _toggle_capital),
            (0.01, _list_content_word_indices, self._split_compound),
            (0.01, _list_content_word_indices, _delete_content_word),
            (0.03, _list_content_word_indices, _move_word_right),
        ]

    def inject_errors(self, words: Words, random: Random) -> AnnotatedSentence:
        tree, rate = make_flat_tree(words, self._lexicon), random.choice(TOKEN_ERROR_RATES)
        error_count = 1 + sum(random.random() < rate for _ in words)
        changes: list[Change] = []
        for _ in range(error_count + EXTRA_ATTEMPTS):
            change = self._choose_change(tree, random)
            if not change or tuple(words[change.start : change.end]) == change.words:
                continue
            keeps_a_word = change.end - change.start < len(words)
            if keeps_a_word and all(change.end < c.start or c.end < change.start for c in changes):
                changes.append(change)
                if len(changes) == error_count:
                    break
        tree, edits = apply_changes(tree, changes)
        return AnnotatedSentence(list(tree.words), edits)

    def _choose_change(self, tree: Tree, random: Random) -> Change | None:
        if self._patterns and random.random() < PATTERN_PROBABILITY:
            return self._patterns.choose_change(tree, random)
        weights = [weight for weight, *_ in self._generators]
        _, list_indices, generate = random.choices(self._generators, weights)[0]
        indices = list_indices(tree.words)
        return generate(tree.words, random.choice(indices), random) if indices else None

    def _change_inflection(self, words: Words, index: int, random: Random) -> Change | None:
        word = words[index]
        forms = [spellings[0] for spellings in self._lexicon.get_forms(word).values()]
        others = [match_case(form, word) for form in forms if form != word.lower()]
        return _replace_word(index, others, random)

    def _misspell_word(self, words: Words, index: int, random: Random) -> Change | None:
        word = words[index]
        if len(word) <= 3 or word not in self._lexicon:
            return self._change_derivation(words, index, random)
        if word in self._misspellings and random.random() < 0.5:
            return _replace_word(index, self._misspellings[word], random)
        return make_untagged_change(index, index + 1, misspell_word(word, random))

    def _change_derivation(self, words: Words, index: int, random: Random) -> Change | None:
        word = words[index]
        related = [
            other
            for other in self._words_by_stem.get(word[:STEM_LENGTH], ())
            if other.startswith(word[:-4]) and word.startswith(other[:-4])
        ]
        return _replace_word(index, related, random)

    def _split_compound(self, words: Words, index: int, random: Random) -> Change | None:
        word, counts = words[index], self._lexicon.counts
        for length in range(2, len(word) - 2):
            parts = word[:length], word[length:]
            if all(counts.get(part, 0) > MIN_COMPOUND_PART_COUNT for part in parts):
                return make_untagged_change(index, index + 1, *parts)
        return None
