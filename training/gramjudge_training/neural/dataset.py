"""Samples training examples from the corpora and the error generators."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from random import Random
from typing import NamedTuple, Self

from gramjudge.syntax.tree import Tree
from gramjudge.text.tokeniser import tokenise
from gramjudge.text.windows import MAX_WINDOW_TOKENS, split_into_windows
from gramjudge_training.corpora.learners import AnnotatedSentence, TokenEdit
from gramjudge_training.neural.config import Mixture
from gramjudge_training.noise.generators import ErrorGenerators
from gramjudge_training.noise.sentence_errors import make_comma_splice, make_generation_error

CLEAN_SOURCE_WEIGHTS = {
    "tatoeba": 0.25, "enwiki": 0.15, "oanc": 0.13, "openstax": 0.02, "textbooks": 0.17,
    "fiction": 0.12, "magazine": 0.09, "technical": 0.08, "short": 0.02, "stories": 0.02,
    "corrected": 0.12,  # learner sentences with their edits applied
}  # fmt: skip
RARE_CONSTRUCTION_FRACTION = 0.55  # of the syllabus examples
COMMA_SPLICE_FRACTION, GENERATION_ERROR_FRACTION = 0.1, 0.012  # of the other syllabus examples
UNCHANGED_CONSTRUCTION_FRACTION = 0.3  # so that a construction alone does not predict an error
MAX_CONSECUTIVE_FAILURES = 100


class Example(NamedTuple):
    words: Sequence[str]
    edits: Sequence[TokenEdit] | None = None  # None: no token labels
    is_ungrammatical: bool | None = None  # None: no sentence label
    tree: Tree | None = None
    is_ngram_sample: bool = False

    @classmethod
    def from_sentence(cls, sentence: AnnotatedSentence) -> Self:
        return cls(sentence.words, sentence.edits, bool(sentence.edits))


@dataclass(frozen=True)
class ExampleSampler:
    """Has one `sample_` method for each field of `Mixture`."""

    generators: ErrorGenerators
    clean: Mapping[str, Sequence[str]]  # sentences by key of CLEAN_SOURCE_WEIGHTS
    trees: Sequence[tuple[Tree, bool]]  # each with whether it is a grammatical sentence
    learners: Sequence[AnnotatedSentence]
    acceptability: Sequence[tuple[list[str], bool]]  # each with whether it is grammatical
    essays: Sequence[str]
    rare_constructions: Sequence[tuple[str, Sequence[str]]] = ()  # kind, sentences with a site
    generated: Sequence[str] = ()

    def stream_examples(self, mixture: Mixture, random: Random) -> Iterator[Example]:
        weights = asdict(mixture)
        methods = [getattr(self, f"sample_{name}") for name in weights]
        cumulative_weights, failure_count = list(accumulate(weights.values())), 0
        while True:
            try:
                example = random.choices(methods, cum_weights=cumulative_weights)[0](random)
            except IndexError:  # rarely, the injected errors delete every token
                failure_count += 1
                if failure_count == MAX_CONSECUTIVE_FAILURES:
                    raise
                continue
            failure_count = 0
            if example.words and all(example.words):
                yield example

    def sample_clean(self, random: Random) -> Example:
        """Some are in capitals or contain an address; neither is an error."""
        is_augmented = random.random() < 0.5
        words = [*(self._draw_tree(random).words if is_augmented else self._draw_words(random))]
        draw = random.random()
        if draw < 0.003:
            words = [word.upper() for word in words]
        elif draw < 0.03 and (indices := _list_name_indices(words)):
            words[random.choice(indices)] = "example.com"
        return Example(words, [], False)

    def sample_filtered(self, random: Random) -> Example:
        tree = self._draw_tree(random)
        return Example.from_sentence(self.generators.inject_filtered_errors(tree, random))

    def sample_unfiltered(self, random: Random) -> Example:
        words = self._draw_words(random)
        return Example.from_sentence(self.generators.unfiltered.inject_errors(words, random))

    def sample_syllabus(self, random: Random) -> Example:
        is_rare = self.rare_constructions and random.random() < RARE_CONSTRUCTION_FRACTION
        attempt = self._try_rare_construction if is_rare else self._try_any_construction
        while not (sentence := attempt(random)):
            pass
        return Example.from_sentence(sentence)

    def sample_ngram(self, random: Random) -> Example:
        words = self.generators.models.sample_ngram_sentence(random)
        return Example(words, is_ungrammatical=True, is_ngram_sample=True)

    def sample_parsed(self, random: Random) -> Example:
        tree, is_grammatical = random.choice(self.trees)
        edits: list[TokenEdit] = []
        if len(tree.words) > 4 and random.random() < 0.4:
            tree, edits = self.generators.filtered.inject_errors(tree, random)
        if not is_grammatical:
            return Example(tree.words, tree=tree)
        return Example(tree.words, edits, bool(edits), tree)

    def sample_learner(self, random: Random, correction_probability: float = 0.3) -> Example:
        sentence = random.choice(self.learners)
        if random.random() < correction_probability:
            sentence = _apply_random_edits(sentence, random)
        return Example.from_sentence(sentence)

    def sample_acceptability(self, random: Random) -> Example:
        words, is_grammatical = random.choice(self.acceptability)
        return Example(words, [] if is_grammatical else None, not is_grammatical)

    def sample_essay(self, random: Random) -> Example:
        return self._perturb_words(tokenise(random.choice(self.essays)).words, 0.4, random)

    def sample_generated(self, random: Random) -> Example:
        return self._perturb_words(tokenise(random.choice(self.generated)).words, 0.25, random)

    def sample_perturbed_learner(self, random: Random) -> Example:
        return self._perturb_words(self.sample_learner(random, 0.6).words, 0.5, random)

    def sample_perturbed_acceptability(self, random: Random) -> Example:
        return self._perturb_words(random.choice(self.acceptability)[0], 0.6, random)

    def _draw_words(self, random: Random) -> list[str]:
        names = [name for name, sentences in self.clean.items() if sentences]
        weights = [CLEAN_SOURCE_WEIGHTS[name] for name in names]
        while True:
            words = tokenise(random.choice(self.clean[random.choices(names, weights)[0]])).words
            if 3 <= len(words) <= MAX_WINDOW_TOKENS:
                return words

    def _draw_tree(self, random: Random) -> Tree:
        tree = self.generators.models.tagger(self._draw_words(random))
        return self.generators.filtered.augment_sentence(tree, random)

    def _try_rare_construction(self, random: Random) -> AnnotatedSentence | None:
        kind, sentences = random.choice(self.rare_constructions)
        return self._try_construction(tokenise(random.choice(sentences)).words, random, kind)

    def _try_any_construction(self, random: Random) -> AnnotatedSentence | None:
        words, draw = self._draw_words(random), random.random()
        if draw < COMMA_SPLICE_FRACTION:
            return make_comma_splice(words, self._draw_words(random), random)
        if draw < COMMA_SPLICE_FRACTION + GENERATION_ERROR_FRACTION:
            return make_generation_error(words, random)
        return self._try_construction(words, random)

    def _try_construction(
        self, words: list[str], random: Random, kind: str = ""
    ) -> AnnotatedSentence | None:
        sentence = self.generators.inject_syllabus_error(words, random, kind)
        if sentence and random.random() < UNCHANGED_CONSTRUCTION_FRACTION:
            return AnnotatedSentence(words, [])
        return sentence

    def _perturb_words(self, words: Sequence[str], probability: float, random: Random) -> Example:
        """Return an unlabelled example, with errors injected at `probability`."""
        if len(words) > MAX_WINDOW_TOKENS:
            words = random.choice(split_into_windows(words)).words
        if len(words) > 2 and random.random() < probability:
            words = self.generators.unfiltered.inject_errors(words, random).words
        return Example(words)


def _list_name_indices(words: Sequence[str]) -> list[int]:
    """Return the indices of one-word proper nouns."""
    return [
        i
        for i in range(1, len(words) - 1)
        if words[i].istitle() and len(words[i]) > 2
        if words[i - 1].islower() and not words[i + 1].istitle()
    ]


def _apply_random_edits(sentence: AnnotatedSentence, random: Random) -> AnnotatedSentence:
    """Apply each edit with probability 0.5, and shift the remaining ones."""
    words, edits, length_delta = list(sentence.words), [], 0
    for start, end, correction in sentence.edits:
        if correction is not None and random.random() < 0.5:
            words[start + length_delta : end + length_delta] = correction
            length_delta += len(correction) - (end - start)
        else:
            edits.append(TokenEdit(start + length_delta, end + length_delta, correction))
    return AnnotatedSentence(words, edits)
