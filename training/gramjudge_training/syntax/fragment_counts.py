"""ExtractFragments(R, K) of Ferraro, Post and Van Durme (2012).

The poster extends a fragment at any frontier node. Extending only after its last rule finds the
same K: no fragment is more frequent than the one left when its last rule is removed, and a tie
goes to the smaller.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from gramjudge.syntax.fragments import (
    RULE_BITS,
    SKIP_BITS,
    Fragments,
    Matches,
    extend_matches,
    filter_known_matches,
    match_rules,
    to_forest,
)
from gramjudge.syntax.tree import Tree

MAX_SIZE, MAX_FRAGMENTS = 3, 50_000
_PARENT_SHIFT = RULE_BITS + SKIP_BITS


def extract_fragments(
    trees: Sequence[Tree],
    max_size: int = MAX_SIZE,
    max_fragments: int = MAX_FRAGMENTS,
    min_rule_count: int = 1,
) -> Fragments:
    """Return the rules, and the larger fragments among the `max_fragments` most frequent."""
    rule_counts = Counter(rule for tree in trees for rule in tree.nodes.rules)
    rules = [rule for rule, n in rule_counts.most_common() if n >= min_rule_count]
    forest = to_forest(trees, {rule: i for i, rule in enumerate(rules)})
    counts, keys = np.array([rule_counts[rule] for rule in rules]), np.empty(0, np.int64)
    matches = match_rules(forest)

    def select_most_frequent() -> np.ndarray:
        chosen = np.zeros(len(counts), bool)
        chosen[np.argsort(-counts, kind="stable")[:max_fragments]] = True
        return chosen

    for _ in range(1, max_size):
        is_selected = select_most_frequent()[matches.fragments]
        extended = extend_matches(Matches._make(column[is_selected] for column in matches), forest)
        new_keys, new_counts = np.unique(extended.fragments, return_counts=True)
        best = np.sort(np.argsort(-new_counts, kind="stable")[:max_fragments])
        matches = filter_known_matches(extended, new_keys[best], len(counts))
        counts, keys = np.append(counts, new_counts[best]), np.append(keys, new_keys[best])

    kept = select_most_frequent()
    kept[: len(rules)] = True
    keys = keys[kept[len(rules) :]]
    parents = (np.cumsum(kept) - 1)[keys >> _PARENT_SHIFT]
    return Fragments(rules, parents << _PARENT_SHIFT | keys & ((1 << _PARENT_SHIFT) - 1), max_size)
