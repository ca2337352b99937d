"""A constituency tree: words, their tags, and labelled brackets in pre-order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

Bracket = tuple[str, int, int]  # label, first word, one past the last word

ESCAPES = {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
_ESCAPE = str.maketrans({**ESCAPES})


class Nodes(NamedTuple):
    """Phrases and tags in pre-order. Node i's subtree is the nodes from i up to after[i]."""

    labels: list[str]
    starts: list[int]
    ends: list[int]
    after: list[int]
    parents: list[int]  # -1 at the root
    rules: list[str]  # such as "NP -> DT NN", or "NN dog" for a tag


@dataclass
class Tree:
    words: Sequence[str]
    tags: Sequence[str]
    brackets: Sequence[Bracket]  # the first covers every word

    @cached_property
    def nodes(self) -> Nodes:
        entries = [(label, start, end, label + " ->") for label, start, end in self.brackets]
        entries += [
            (tag, i, i + 1, f"{tag} {escape_brackets(word.lower())}")
            for i, (word, tag) in enumerate(zip(self.words, self.tags, strict=True))
        ]
        entries.sort(key=itemgetter(1))  # stable, so a tag follows the phrases that start with it
        labels, starts, ends, rules = map(list, zip(*entries, strict=True))
        after, parents, parent = [len(entries)] * len(entries), [-1], 0
        for node in range(1, len(entries)):
            while ends[parent] <= starts[node]:
                after[parent], parent = node, parents[parent]
            rules[parent] += " " + labels[node]
            parents.append(parent)
            parent = node
        return Nodes(labels, starts, ends, after, parents, rules)

    def iter_children(self, node: int) -> Iterator[int]:
        after = self.nodes.after
        child = node + 1
        while child < after[node]:
            yield child
            child = after[child]

    def is_tag(self, node: int) -> bool:
        return self.nodes.after[node] == node + 1

    def __str__(self) -> str:
        leaves = [
            f"({tag} {escape_brackets(w)})" for tag, w in zip(self.tags, self.words, strict=True)
        ]
        for label, start, end in reversed(self.brackets):
            leaves[start] = f"({label} {leaves[start]}"
            leaves[end - 1] += ")"
        return " ".join(leaves).replace("\\)", "\\ )")  # NLTK would read an escaped bracket


def escape_brackets(word: str) -> str:
    return word if word.isalnum() else word.translate(_ESCAPE)


def join_trees(trees: Sequence[Tree]) -> Tree:
    """Join the trees of the windows of one sentence under one root."""
    if len(trees) == 1:
        return trees[0]
    words: list[str] = []
    brackets: list[Bracket] = []
    for tree in trees:
        brackets += [(label, a + len(words), b + len(words)) for label, a, b in tree.brackets]
        words += tree.words
    tags = [tag for tree in trees for tag in tree.tags]
    return Tree(words, tags, [("S", 0, len(words)), *brackets])
