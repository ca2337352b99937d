"""Trains and tests one classifier of Wong and Dras: some rules, some probabilities, one model."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import SVC

from gramjudge.syntax.pcfg import Parse, select_best_parse
from gramjudge.syntax.tree import Tree
from gramjudge_training.experiments.statistics import CorrectnessMask
from gramjudge_training.experiments.wong_dras.feature_selection import (
    RuleStatistics,
    compute_rule_statistics,
    list_phrase_rules,
)
from gramjudge_training.experiments.wong_dras.parser_table import (
    get_gold_test_trees,
    parse_test_set,
)
from gramjudge_training.syntax.classifier import create_logistic_regression
from gramjudge_training.syntax.parsed_treebank import (
    ParsedTreebank,
    build_pair_labels,
    flatten_pairs,
)

Trees = Literal["gold", "parsed"]


class Trial(NamedTuple):
    metrics: tuple[str, ...] = ()
    trees: Trees = "parsed"
    n: int = 100
    relative: bool = False
    probabilities: bool = False
    logistic: bool = False


class TrialResult(NamedTuple):
    noisy: CorrectnessMask
    noisier: CorrectnessMask


class RuleTrials:
    """Sentence order: training pairs, Pure + Noisy pairs, Pure + Noisier pairs."""

    def __init__(self, data: ParsedTreebank, max_rbf_sentences: int) -> None:
        self._data, self._max_rbf = data, max_rbf_sentences
        self._train, self._test = 2 * len(data.train), 2 * len(data.noisy_treebanks.test)
        by_words = {tuple(pair.noisy.words): i for i, pair in enumerate(data.noisy_treebanks.test)}
        self._noisier_origins = [
            by_words[tuple(pair.pure.words)] for pair in data.noisy_treebanks.noisier
        ]
        pure, noisy = (
            self._concatenate_splits(data.parse_training_pairs(g), parse_test_set(data, g))
            for g in ("Pure", "Noisy")
        )
        self._parses: list[Parse] = [*map(select_best_parse, pure, noisy, strict=True)]
        self._trees: dict[Trees, list[Tree]] = {
            "gold": self._concatenate_splits(flatten_pairs(data.train), get_gold_test_trees(data)),
            "parsed": [parse.tree for parse in self._parses],
        }
        # The two log probabilities differ by a thousandth of their spread, too little for an RBF
        # kernel. Pure and the difference hold the same information.
        pairs = [(p.log_prob, n.log_prob - p.log_prob) for p, n in zip(pure, noisy, strict=True)]
        self._probabilities = StandardScaler().fit(pairs[: self._train]).transform(pairs)

    def _concatenate_splits[Item](
        self, train: Sequence[Item], test: dict[str, list[Item]]
    ) -> list[Item]:
        with_noisy = zip(test["Pure"], test["Noisy"], strict=True)
        with_noisier = zip(
            [test["Pure"][i] for i in self._noisier_origins], test["Noisier"], strict=True
        )
        return [*train, *(item for pair in (*with_noisy, *with_noisier) for item in pair)]

    @cached_property
    def statistics(self) -> dict[Trees, RuleStatistics]:
        labels, log_probs = (
            build_pair_labels(self._train),
            [p.node_log_probs for p in self._parses[: self._train]],
        )
        return {
            kind: compute_rule_statistics(
                trees[: self._train], labels, log_probs if kind == "parsed" else ()
            )
            for kind, trees in self._trees.items()
        }

    @cached_property
    def _counts(self) -> dict[Trees, tuple[sparse.csr_matrix, dict[str, int]]]:
        counters = {kind: CountVectorizer(analyzer=list_phrase_rules) for kind in self._trees}
        return {
            kind: (c.fit_transform(self._trees[kind]), c.vocabulary_)
            for kind, c in counters.items()
        }

    def run(self, trial: Trial) -> TrialResult:
        return self._data.cache.get_or_compute(
            "trial", (self._data.inputs, trial, self._max_rbf), lambda: self._run(trial)
        )

    def _run(self, trial: Trial) -> TrialResult:
        counts, columns = self._counts[trial.trees]
        rules = {
            rule
            for metric in trial.metrics
            for rule in self.statistics[trial.trees].select(metric, trial.n)
        }
        values = (normalize(counts, "l1") if trial.relative else counts.sign())[
            :, sorted(columns[r] for r in rules)
        ]
        matrix = sparse.hstack(
            [values, self._probabilities] if trial.probabilities else [values], "csr", float
        )
        train = np.arange(self._train)
        if not trial.logistic:
            pairs = np.random.default_rng(self._data.seed).permutation(train.reshape(-1, 2))
            train = pairs[: self._max_rbf // 2].ravel()
        model = create_logistic_regression(1.0) if trial.logistic else SVC(cache_size=500)
        predicted = model.fit(matrix[train], train % 2 == 0).predict(matrix[self._train :])
        correct = predicted == build_pair_labels(len(predicted))
        return TrialResult(correct[: self._test], correct[self._test :])
