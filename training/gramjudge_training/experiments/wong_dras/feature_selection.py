"""Wong and Dras's (2010) six metrics for selecting production rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr
from scipy.stats import norm

from gramjudge.syntax.tree import Tree

METRICS = ("FREQ", "RATIO", "MI", "IG-FREQ", "IG-PROB", "BNS")
BNS_FLOOR = 0.0005  # Forman (2003)

Floats = NDArray[np.float64]


def list_phrase_rules(tree: Tree) -> list[str]:
    return [rule for node, rule in enumerate(tree.nodes.rules) if not tree.is_tag(node)]


@dataclass
class RuleStatistics:
    """Arrays are [class, rule], with the ungrammatical class first."""

    rules: list[str]
    occurrences: Floats
    sentences: Floats  # that hold the rule
    class_sizes: Floats
    node_fractions: Floats | None  # IG-PROB's P(r)

    def select(self, metric: str, n: int) -> list[str]:
        """FREQ and RATIO take half from each class or end; a rule counts once."""
        if metric == "FREQ":
            rankings = [*self.occurrences]
        elif metric == "RATIO":
            ratio = self.occurrences[1] / np.maximum(self.occurrences[0], 1e-3)
            rankings = [ratio, -ratio + 1e-9 * self.occurrences[0]]
        else:
            rankings = [self._compute_scores(metric)]
        tops = (np.argsort(-scores, kind="stable")[: n // len(rankings)] for scores in rankings)
        return list(dict.fromkeys(self.rules[i] for top in tops for i in top))

    def _compute_scores(self, metric: str) -> Floats:
        sizes = self.class_sizes[:, None]
        given_class = self.sentences / sizes
        present = self.sentences.sum(0) / sizes.sum()
        if metric == "MI":
            scores = np.log(given_class.max(0) / present)
        elif metric == "BNS":
            z = norm.ppf(given_class.clip(BNS_FLOOR, 1 - BNS_FLOOR))
            scores = abs(z[0] - z[1])
        else:
            if metric == "IG-PROB":
                if self.node_fractions is None:
                    raise ValueError(
                        "IG-PROB needs a parser's probabilities, which gold trees lack"
                    )
                present = self.node_fractions
            with_rule, without = (
                _compute_entropy(self.sentences),
                _compute_entropy(sizes - self.sentences),
            )
            scores = _compute_entropy(sizes) - present * with_rule - (1 - present) * without
        return np.asarray(scores, float)


def _compute_entropy(counts: Floats) -> Floats:
    return np.asarray(entr(counts / np.maximum(counts.sum(0), 1)).sum(0), float)


def compute_rule_statistics(
    trees: Sequence[Tree],
    grammatical: Sequence[bool],
    node_log_probs: Sequence[Sequence[float]] = (),
) -> RuleStatistics:
    occurrences: list[Counter[str]] = [Counter(), Counter()]
    sentences: list[Counter[str]] = [Counter(), Counter()]
    for tree, label in zip(trees, grammatical, strict=True):
        tree_rules = list_phrase_rules(tree)
        occurrences[label].update(tree_rules)
        sentences[label].update(set(tree_rules))
    rules = sorted({*occurrences[0], *occurrences[1]})
    mass = dict.fromkeys(rules, 0.0)
    for tree, log_probs in zip(trees, node_log_probs, strict=False):
        for rule, probability in zip(tree.nodes.rules, np.exp(log_probs), strict=True):
            if rule in mass:
                mass[rule] += probability
    # The paper divides by the trees' probabilities, but a small node outweighs any whole tree and
    # P(r) would pass 1. Dividing by all nodes' probabilities keeps it a probability.
    fractions = np.array([*mass.values()]) / sum(mass.values()) if node_log_probs else None
    tables = (
        np.array([[c[rule] for rule in rules] for c in pair], float)
        for pair in (occurrences, sentences)
    )
    return RuleStatistics(
        rules, next(tables), next(tables), np.bincount(grammatical).astype(float), fractions
    )
