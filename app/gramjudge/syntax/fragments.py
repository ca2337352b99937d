"""Tree fragments as integers, matched level by level without enumerating subtrees.

A fragment of r rules is one of r - 1 rules, extended at a frontier node that comes after its last
rule in pre-order. That gives each fragment exactly one name: (smaller fragment, frontier nodes
skipped, rule), packed into a key. Rules are the fragments of size 1, and take the first ids.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from gramjudge.syntax.tree import Tree

Integers = NDArray[np.int64]
RULE_BITS, SKIP_BITS = 24, 12


class Forest(NamedTuple):
    """The nodes of many trees in one pre-order."""

    rules: Integers  # -1 for a rule outside the vocabulary
    after: Integers
    first_nodes: Integers  # of each tree, then the total


class Matches(NamedTuple):
    fragments: Integers
    roots: Integers
    lasts: Integers  # the node of the last rule


def to_forest(trees: Sequence[Tree], rule_ids: Mapping[str, int]) -> Forest:
    sizes = [len(tree.nodes.rules) for tree in trees]
    first_nodes = np.cumsum([0, *sizes])
    rules = np.array([rule_ids.get(rule, -1) for tree in trees for rule in tree.nodes.rules])
    after = np.array([node for tree in trees for node in tree.nodes.after])
    return Forest(rules, after + np.repeat(first_nodes[:-1], sizes), first_nodes)


def match_rules(forest: Forest) -> Matches:
    nodes = np.flatnonzero(forest.rules >= 0)
    return Matches(forest.rules[nodes], nodes, nodes)


@njit(cache=True)
def extend_matches(matches: Matches, forest: Forest) -> Matches:
    """Return every extension of `matches` by one rule, with keys instead of fragment IDs."""
    keys, roots, lasts = [], [], []
    for i, root in enumerate(matches.roots):
        node, skipped = matches.lasts[i] + 1, 0
        while node < forest.after[root]:
            if forest.rules[node] >= 0:
                keys.append(
                    (matches.fragments[i] << SKIP_BITS | skipped) << RULE_BITS | forest.rules[node]
                )
                roots.append(root)
                lasts.append(node)
            node, skipped = forest.after[node], skipped + 1
    return Matches(np.array(keys), np.array(roots), np.array(lasts))


def filter_known_matches(extended: Matches, keys: Integers, first_id: int) -> Matches:
    """Return the matches whose key is in the sorted `keys`, with IDs starting at `first_id`."""
    indices = keys.searchsorted(extended.fragments)
    is_known = indices < len(keys)
    is_known[is_known] = keys[indices[is_known]] == extended.fragments[is_known]
    return Matches(indices[is_known] + first_id, extended.roots[is_known], extended.lasts[is_known])


@dataclass
class Fragments:
    rules: list[str]
    keys: Integers  # sorted, which also puts smaller fragments first
    max_size: int

    def __len__(self) -> int:
        return len(self.rules) + len(self.keys)

    @cached_property
    def rule_ids(self) -> dict[str, int]:
        return {rule: i for i, rule in enumerate(self.rules)}

    def match_forest(self, forest: Forest) -> Iterator[Matches]:
        """Yield the matches of each fragment size, in ascending order."""
        matches = match_rules(forest)
        yield matches
        for _ in range(1, self.max_size):
            matches = filter_known_matches(
                extend_matches(matches, forest), self.keys, len(self.rules)
            )
            yield matches

    def format_pattern(self, fragment: int) -> str:
        """Return the fragment in bracket notation, such as "(S (NP PRP) VP .)"."""
        steps = []
        while fragment >= len(self.rules):
            rest, rule = divmod(int(self.keys[fragment - len(self.rules)]), 1 << RULE_BITS)
            fragment, skipped = divmod(rest, 1 << SKIP_BITS)
            steps.append((skipped, rule))
        parts: list[str] = []
        pending = ["root"]  # the frontier nodes and closing brackets still to come, reversed
        for skipped, rule in [(0, fragment), *reversed(steps)]:
            while skipped or pending[-1] == ")":
                skipped -= pending[-1] != ")"
                parts.append(pending.pop())
            label, arrow, *children = self.rules[rule].split(" ")
            parts.append(f"({label}" if children else f"({label} {arrow}")
            pending[-1:] = [")", *reversed(children)]
        return " ".join([*parts, *reversed(pending)]).replace(" )", ")")
