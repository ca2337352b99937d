"""Turns the corpora into error generators, an example sampler and a label inventory."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import batched, chain, islice
from pathlib import Path
from random import Random

from joblib import Parallel, cpu_count, delayed
from transformers.utils.hub import cached_file

from gramjudge.errors import InputError
from gramjudge.neural.labels import Labels
from gramjudge.syntax.tree import Tree
from gramjudge.text.ngrams import NgramCounts, list_ngrams
from gramjudge.text.tokeniser import detokenise, tokenise
from gramjudge_training.cache import compute_fingerprint
from gramjudge_training.corpora import sources
from gramjudge_training.corpora.learners import AnnotatedSentence, convert_sentence
from gramjudge_training.corpora.lexicon import build_detector_lexicon, read_word_list
from gramjudge_training.corpora.text import TextCorpora, load_essay_sentences, load_text
from gramjudge_training.corpora.treebank import is_full_sentence
from gramjudge_training.neural.config import Mixture, TrainingConfig
from gramjudge_training.neural.dataset import Example, ExampleSampler
from gramjudge_training.neural.label_inventory import create_labels, extend_labels
from gramjudge_training.noise.corpus_statistics import CorpusStatistics
from gramjudge_training.noise.generators import ErrorGenerators, TextModels
from gramjudge_training.noise.ngram_sampler import KneserNeySampler
from gramjudge_training.noise.syllabus.selection import find_rare_constructions
from gramjudge_training.noise.tagger import Tagger
from gramjudge_training.train import TrainingInputs

ESSAY_REPETITIONS = {"adult": 4, "learner": 2, "school": 1}
LABEL_MIXTURE = Mixture(filtered=2, unfiltered=2, syllabus=1)
MIN_NGRAM_SOURCE_TOKENS = 12
MAX_TRAINING_TREE_TOKENS = 60
CHUNK_SENTENCES = 30_000


class PreparedCorpora:
    """The training split of one profile: open if `data.commercial`, otherwise full.

    The constructor checks that every file exists. Everything else is computed on first use.
    """

    def __init__(self, data: TrainingInputs, config: TrainingConfig) -> None:
        if not data.corpora:
            raise InputError(
                "--parser neural needs --corpora; a treebank alone trains --parser pcfg"
            )
        self.data, self.config, self.directory = data, config, data.corpora
        self.text_corpora = sources.select_corpora(sources.TEXT_CORPORA, data.commercial)
        treebanks = () if data.treebank else sources.TREEBANK_CORPORA
        required = [*sources.select_corpora(treebanks, data.commercial), *self.text_corpora]
        files = sources.list_corpus_files(self.directory, required)
        self.cache_key = (
            data.inputs,
            [*map(compute_fingerprint, files)],
            data.seed,
            config.sample_sizes,
        )

    @cached_property
    def open_profile(self) -> PreparedCorpora:
        if self.data.commercial:
            return self
        return PreparedCorpora(replace(self.data, commercial=True), self.config)

    @cached_property
    def tokenizer_path(self) -> Path:
        return Path(str(cached_file(self.config.teacher_model, "tokenizer.json")))

    @cached_property
    def text(self) -> TextCorpora:
        return load_text(self.directory, held_out=False, commercial=self.data.commercial)

    @cached_property
    def essays(self) -> dict[str, list[str]]:
        return load_essay_sentences(self.directory, self.data.commercial)

    @cached_property
    def learners(self) -> list[AnnotatedSentence]:
        def convert_learners() -> list[AnnotatedSentence]:
            known_words = frozenset(read_word_list())
            sentences = (convert_sentence(s, known_words) for s in self.text.learners)
            return [sentence for sentence in sentences if sentence.words]

        return self._get_cached("learner sentences", convert_learners)

    @cached_property
    def corrected_sentences(self) -> list[list[str]]:
        corrected = (sentence.apply_edits() or [] for sentence in self.learners)
        return [words for words in corrected if len(words) > 4]

    @cached_property
    def trees(self) -> list[tuple[Tree, bool]]:
        """Each tree with whether it is a grammatical sentence."""
        return [
            (tree, document.edited and is_full_sentence(tree))
            for document in self.data.load_parsed_treebank().treebank.train
            for tree in document.trees
            if 2 <= len(tree.words) <= MAX_TRAINING_TREE_TOKENS
        ]

    @cached_property
    def generators(self) -> ErrorGenerators:
        def build_generators() -> ErrorGenerators:
            if self.data.commercial:
                return ErrorGenerators(self._build_text_models(), [])
            return ErrorGenerators(self.open_profile.generators.models, self.learners)

        return self._get_cached("error generators", build_generators)

    @cached_property
    def base_sampler(self) -> ExampleSampler:
        """Lacks the rare constructions, which take long to find and only training needs."""
        return ExampleSampler(
            self.generators,
            self.text.clean | {"corrected": [*map(detokenise, self.corrected_sentences)]},
            self.trees,
            self.learners,
            [(tokenise(s.text).words, s.grammatical) for s in self.text.acceptability],
            [s for name, lines in self.essays.items() for s in lines * ESSAY_REPETITIONS[name]],
        )

    @cached_property
    def sampler(self) -> ExampleSampler:
        profile = self.open_profile
        rare = profile._get_cached("rare constructions", profile._find_rare_constructions)
        return replace(self.base_sampler, rare_constructions=rare)

    @cached_property
    def labels(self) -> Labels:
        """The open profile's classes are a prefix of the full profile's."""
        config, lexicon = self.config, self.generators.models.lexicon

        def build_labels() -> Labels:
            if not self.data.commercial:
                gold = map(Example.from_sentence, self.learners)
                return extend_labels(
                    self.open_profile.labels, gold, lexicon, config.full_class_limits
                )
            stream = self.sampler.stream_examples(LABEL_MIXTURE, Random(self.data.seed))
            examples = islice(stream, config.sample_sizes.label_inventory)
            labels = create_labels([tree for tree, _ in self.trees])
            return extend_labels(labels, examples, lexicon, config.open_class_limits)

        limits = (config.open_class_limits, config.full_class_limits)
        return self.data.cache.get_or_compute("labels", (self.cache_key, limits), build_labels)

    def _get_cached[Result](self, name: str, compute: Callable[[], Result]) -> Result:
        return self.data.cache.get_or_compute(name, self.cache_key, compute)

    def _sample_edited_text(self) -> list[str]:
        sentences = list(chain.from_iterable(self.text.clean.values()))
        Random(self.data.seed).shuffle(sentences)
        return sentences[: self.config.sample_sizes.ngram_counts]

    def _build_text_models(self) -> TextModels:
        sizes, clean = self.config.sample_sizes, self.text.clean
        lexicon = build_detector_lexicon(
            tokenise(sentence).words for name in sources.CLEAN_FILES for sentence in clean[name]
        )
        sentences = [words for s in self._sample_edited_text() if (words := tokenise(s).words)]
        tagger = Tagger(tree for tree, _ in self.trees)
        ngram_source = sentences[: sizes.ngram_sampler]
        return TextModels(
            lexicon,
            tagger,
            CorpusStatistics([*map(tagger, sentences[: sizes.corpus_statistics])], lexicon),
            KneserNeySampler(s for s in ngram_source if len(s) >= MIN_NGRAM_SOURCE_TOKENS),
            count_ngrams(sentences, 2),
            count_ngrams(sentences, 3),
        )

    def _find_rare_constructions(self) -> list[tuple[str, list[str]]]:
        search = partial(find_rare_constructions, lexicon=self.generators.models.lexicon)
        chunks = list(batched(self._sample_edited_text(), CHUNK_SENTENCES, strict=False))
        matches = Parallel(min(len(chunks), cpu_count()))(map(delayed(search), chunks))
        sentences_by_kind = defaultdict(list)
        for kind, sentence in chain.from_iterable(matches):
            sentences_by_kind[kind].append(sentence)
        return sorted(sentences_by_kind.items())


def count_ngrams(sentences: Sequence[Sequence[str]], order: int) -> NgramCounts:
    return NgramCounts.from_ngrams(
        ngram for words in sentences for ngram in list_ngrams(words, order)
    )
