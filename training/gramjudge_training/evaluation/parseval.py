"""Labelled bracket F1 in evalb's manner: punctuation is not counted, and PRT is ADVP."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from gramjudge.syntax.tree import Tree


def count_brackets(gold: Sequence[Tree], predicted: Sequence[Tree]) -> NDArray[np.int64]:
    """For each sentence: the counts of matched, gold and predicted brackets."""
    rows = []
    for gold_tree, predicted_tree in zip(gold, predicted, strict=True):
        expected, actual = _count_brackets(gold_tree), _count_brackets(predicted_tree)
        rows.append(((expected & actual).total(), expected.total(), actual.total()))
    return np.array(rows)


def _count_brackets(tree: Tree) -> Counter[tuple[str, int, int]]:
    # Positions count letters and digits, so that the two trees may be tokenised differently.
    sizes = (sum(map(str.isalnum, word)) for word in tree.words)
    offsets = [0, *accumulate(sizes)]
    return Counter(
        ("ADVP" if label == "PRT" else label, offsets[start], offsets[end])
        for label, start, end in tree.brackets
        if offsets[start] < offsets[end]
    )


def compute_f1(counts: NDArray[np.int64]) -> float:
    matched, gold, predicted = counts.sum(0)
    return float(200 * matched / (gold + predicted))
