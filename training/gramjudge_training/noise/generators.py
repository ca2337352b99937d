"""All error generators behind one interface: tokens in, a sentence with its gold edits out."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from gramjudge.syntax.tree import Tree
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.ngrams import NgramCounts
from gramjudge_training.corpora.learners import AnnotatedSentence
from gramjudge_training.noise.corpus_statistics import CorpusStatistics
from gramjudge_training.noise.corruption import apply_changes, make_flat_tree
from gramjudge_training.noise.error_injector import ErrorInjector
from gramjudge_training.noise.learner_patterns import (
    LearnerPatterns,
    UnfilteredPatterns,
    list_misspellings,
)
from gramjudge_training.noise.ngram_sampler import KneserNeySampler
from gramjudge_training.noise.sentence_errors import make_comma_splice, make_generation_error
from gramjudge_training.noise.syllabus.selection import choose_syllabus_error
from gramjudge_training.noise.tagger import Tagger
from gramjudge_training.noise.unfiltered_errors import UnfilteredInjector

MIN_NGRAM_SAMPLE_TOKENS, MAX_NGRAM_SAMPLE_TOKENS = 8, 40  # shorter ones are often grammatical


@dataclass(frozen=True)
class TextModels:
    """What the generators learn from edited text and trees that allow commercial use."""

    lexicon: Lexicon
    tagger: Tagger
    statistics: CorpusStatistics
    ngram_sampler: KneserNeySampler
    bigrams: NgramCounts
    trigrams: NgramCounts

    def sample_ngram_sentence(self, random: Random) -> list[str]:
        while True:
            words = self.ngram_sampler.sample_sentence(random)
            if MIN_NGRAM_SAMPLE_TOKENS <= len(words) <= MAX_NGRAM_SAMPLE_TOKENS:
                return words


class ErrorGenerators:
    def __init__(self, models: TextModels, learners: Sequence[AnnotatedSentence]) -> None:
        """`learners` supplies error patterns and misspellings, and may be empty."""
        self.models, lexicon = models, models.lexicon
        self.misspellings = list_misspellings(learners, lexicon)
        arguments = (learners, lexicon, models.bigrams, models.trigrams)
        self.filtered = ErrorInjector(
            models.statistics, LearnerPatterns(*arguments), self.misspellings
        )
        self.unfiltered = UnfilteredInjector(
            lexicon, UnfilteredPatterns(*arguments) if learners else None, self.misspellings
        )

    def inject_filtered_errors(self, tree: Tree, random: Random) -> AnnotatedSentence:
        noisy, edits = self.filtered.inject_errors(tree, random)
        return AnnotatedSentence(list(noisy.words), edits)

    def inject_syllabus_error(
        self, words: Sequence[str], random: Random, preferred_kind: str = ""
    ) -> AnnotatedSentence | None:
        lexicon = self.models.lexicon
        if not (change := choose_syllabus_error(words, lexicon, random, preferred_kind)):
            return None
        noisy, edits = apply_changes(make_flat_tree(words, lexicon), [change])
        return AnnotatedSentence(list(noisy.words), edits)

    def inject_any_error(
        self, words: Sequence[str], next_words: Sequence[str], random: Random
    ) -> AnnotatedSentence:
        """Use the generators in about the proportions of the teacher's training data."""
        draw, sentence = random.random(), None
        if draw < 0.02:
            sentence = make_comma_splice(words, next_words, random)
        elif draw < 0.025:
            sentence = make_generation_error(words, random)
        elif draw < 0.35:  # many sentences have no site, and get a filtered error
            sentence = self.inject_syllabus_error(words, random)
        elif draw < 0.65:
            sentence = self.unfiltered.inject_errors(words, random)
        return sentence or self.inject_filtered_errors(self.models.tagger(words), random)
