"""The Pure, Noisy and Noisier treebanks, their grammars, and cached parses."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from joblib import Parallel, delayed

from gramjudge.syntax.pcfg import Grammar, Parse
from gramjudge.syntax.tree import Tree
from gramjudge.text.lexicon import Lexicon
from gramjudge_training.cache import ArtifactCache
from gramjudge_training.corpora.lexicon import build_lexicon
from gramjudge_training.corpora.treebank import MAX_TREE_TOKENS, Document, Treebank
from gramjudge_training.noise.corpus_statistics import CorpusStatistics
from gramjudge_training.noise.foster import MinimalPair, make_minimal_pairs
from gramjudge_training.progress import track_progress
from gramjudge_training.syntax.grammar import Counts, count_rules, estimate_grammar

FOLDS = 5
GrammarName = Literal["Pure", "Noisy", "Mixed"]
Words = Sequence[str]


class NoisyTreebanks(NamedTuple):
    folds: list[list[MinimalPair]]  # the training split; a document lies in one fold
    dev: list[MinimalPair]
    test: list[MinimalPair]
    noisier: list[MinimalPair]  # of the test split's noisy trees
    counts: dict[str, list[Counts]]  # Pure and Noisy, by fold


class ParsedTreebank:
    def __init__(self, treebank: Treebank, cache: ArtifactCache, inputs: object, seed: int) -> None:
        self.treebank, self.cache, self.inputs, self.seed = treebank, cache, (inputs, seed), seed

    @cached_property
    def lexicon(self) -> Lexicon:
        sentences = (tree.words for document in self.treebank.train for tree in document.trees)
        return self.cache.get_or_compute("lexicon", self.inputs, lambda: build_lexicon(sentences))

    @cached_property
    def noisy_treebanks(self) -> NoisyTreebanks:
        return self.cache.get_or_compute("noisy treebanks", self.inputs, self._add_noise)

    @property
    def train(self) -> list[MinimalPair]:
        return [pair for fold in self.noisy_treebanks.folds for pair in fold]

    def _add_noise(self) -> NoisyTreebanks:
        documents = self.treebank.train
        trees = [tree for document in documents for tree in document.trees]
        usage, seen = CorpusStatistics(trees, self.lexicon), {tuple(tree.words) for tree in trees}
        folds, counts = [], dict[str, list[Counts]](Pure=[], Noisy=[])
        for fold in range(FOLDS):
            pure = [tree for document in documents[fold::FOLDS] for tree in document.trees]
            grammatical = [
                tree
                for document in documents[fold::FOLDS]
                for tree in document.list_grammatical_trees()
            ]
            grammatical_ids = set(map(id, grammatical))
            others = [
                tree for tree in pure if id(tree) not in grammatical_ids and len(tree.words) > 2
            ]
            folds.append(make_minimal_pairs(grammatical, usage, self.seed + fold))
            noisy = folds[-1] + make_minimal_pairs(others, usage, self.seed + fold)
            counts["Pure"].append(count_rules(pure))
            counts["Noisy"].append(count_rules(pair.noisy for pair in noisy))

        def corrupt_split(split: list[Document]) -> list[MinimalPair]:
            grammatical = [tree for document in split for tree in document.list_grammatical_trees()]
            unseen = [tree for tree in grammatical if tuple(tree.words) not in seen]
            return make_minimal_pairs(unseen or grammatical, usage, self.seed)

        dev, test = corrupt_split(self.treebank.dev), corrupt_split(self.treebank.test)
        noisier = make_minimal_pairs([pair.noisy for pair in test], usage, self.seed + 1)
        return NoisyTreebanks(folds, dev, test, noisier, counts)

    def grammar(self, name: GrammarName, without_fold: int | None = None) -> Grammar:
        def fit() -> Grammar:
            sources = ("Pure", "Noisy") if name == "Mixed" else (name,)
            by_fold = (enumerate(self.noisy_treebanks.counts[source]) for source in sources)
            return estimate_grammar(
                part for parts in by_fold for fold, part in parts if fold != without_fold
            )

        return self.cache.get_or_compute(f"{name} grammar", (self.inputs, without_fold), fit)

    def parse(
        self, name: GrammarName, sentences: Sequence[Words], without_fold: int | None = None
    ) -> list[Parse]:
        def parse_all() -> list[Parse]:
            grammar = self.grammar(name, without_fold)
            run = Parallel(
                -1, prefer="threads", return_as="generator"
            )  # the Numba kernel releases the GIL
            parses = run(delayed(grammar.parse)(words) for words in sentences)
            return list(track_progress(parses, f"Parsing with {name}", len(sentences)))

        return self.cache.get_or_compute(
            f"{name} parses", (self.inputs, without_fold, sentences), parse_all
        )

    def parse_jackknifed(
        self, name: GrammarName, by_fold: Sequence[Sequence[Words]]
    ) -> list[Parse]:
        """Each fold's sentences, parsed by a grammar trained without that fold."""
        return [
            parse
            for fold, sentences in enumerate(by_fold)
            for parse in self.parse(name, sentences, fold)
        ]

    def parse_training_pairs(self, name: GrammarName) -> list[Parse]:
        return self.parse_jackknifed(
            name, [[t.words for t in flatten_pairs(fold)] for fold in self.noisy_treebanks.folds]
        )

    def get_test_trees(self) -> list[Tree]:
        """All of the test split up to 40 words, speech and fragments too."""
        return [
            t
            for document in self.treebank.test
            for t in document.trees
            if len(t.words) <= MAX_TREE_TOKENS
        ]


def flatten_pairs(pairs: Sequence[MinimalPair]) -> list[Tree]:
    """Return each pair's grammatical tree, then its noisy tree."""
    return [tree for pair in pairs for tree in (pair.pure, pair.noisy)]


def build_pair_labels(count: int) -> list[bool]:
    """Whether each of `count` sentences in pairs is grammatical."""
    return [i % 2 == 0 for i in range(count)]
