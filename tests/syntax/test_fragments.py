from collections import Counter
from itertools import product

import nltk
import pytest

from gramjudge.syntax.fragments import to_forest
from gramjudge_training.experiments.wong_dras.feature_selection import (
    METRICS,
    compute_rule_statistics,
)
from gramjudge_training.syntax.fragment_counts import extract_fragments
from support import generate_toy_treebank, parse_tree

TREES = [*map(parse_tree, generate_toy_treebank(25))]


def enumerate_fragments(node, max_size):
    """Return every fragment rooted at `node` with at most `max_size` rules, and its size."""
    if max_size == 0:
        return []
    if isinstance(node[0], str):
        return [(f"({node.label()} {node[0].lower()})", 1)]
    choices = product(
        *([(child.label(), 0), *enumerate_fragments(child, max_size - 1)] for child in node)
    )
    fragments = (
        (f"({node.label()} {' '.join(p for p, _ in c)})", 1 + sum(n for _, n in c)) for c in choices
    )
    return [fragment for fragment in fragments if fragment[1] <= max_size]


def count_enumerated_fragments(max_size):
    nodes = (node for t in TREES for node in nltk.Tree.fromstring(str(t)).subtrees())
    return Counter(fragment for node in nodes for fragment in enumerate_fragments(node, max_size))


def count_matched_fragments(fragments):
    levels = fragments.match_forest(to_forest(TREES, fragments.rule_ids))
    return Counter(
        (fragments.format_pattern(i), size)
        for size, level in enumerate(levels, 1)
        for i in level.fragments
    )


@pytest.mark.parametrize("max_size", [1, 2, 3, 5])
def test_matching_agrees_with_enumeration(max_size):
    assert count_matched_fragments(
        extract_fragments(TREES, max_size, 10**6)
    ) == count_enumerated_fragments(max_size)


@pytest.mark.parametrize("fragment_limit", [15, 60, 200])
def test_the_most_frequent_are_kept(fragment_limit):
    all_counts, kept = (
        count_enumerated_fragments(4),
        count_matched_fragments(extract_fragments(TREES, 4, fragment_limit)),
    )
    cutoff = sorted(all_counts.values())[-fragment_limit]
    assert {f for f, n in all_counts.items() if n > cutoff} <= set(kept)
    assert all(n == all_counts[f] and (n >= cutoff or f[1] == 1) for f, n in kept.items())
    assert sum(size > 1 for _, size in kept) <= fragment_limit


@pytest.mark.parametrize("metric", METRICS)
def test_frequency_selects_the_shared_rule_and_other_metrics_the_discriminative_rules(metric):
    predicate = "(VP (VBZ barks) (PP (IN at) (NN night)) (PP (IN in) (NN winter)))"
    grammatical = parse_tree(f"(S (NP (DT a) (NN dog)) {predicate})")
    ungrammatical = parse_tree(f"(S (NP (DT a) (DT a) (NN dog)) {predicate})")
    trees = [grammatical, ungrammatical] * 5
    statistics = compute_rule_statistics(
        trees, [True, False] * 5, [[-1.0] * len(t.nodes.rules) for t in trees]
    )
    expected = {"PP -> IN NN"} if metric == "FREQ" else {"NP -> DT DT NN", "NP -> DT NN"}
    assert set(statistics.select(metric, 2)) == expected
