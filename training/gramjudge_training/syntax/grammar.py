"""Estimates a PCFG from counts. Counts add up, so Mixed and jackknifed grammars cost no recount."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from gramjudge.syntax.pcfg import UNKNOWN_WORD, Grammar, get_word_signature
from gramjudge.syntax.tree import Tree
from gramjudge.syntax.viterbi import Emissions, Rules
from gramjudge_training.syntax.annotation import (
    PARENT,
    ROOT,
    Production,
    annotate_nodes,
    binarise_tree,
)

MAX_RARE_COUNT = 2  # a word this rare also counts towards its unknown-word class
MAX_OPEN_COUNT = 20  # a word this rare may take any tag of its unknown-word class
CLASS_WEIGHT, PARENT_WEIGHT = 0.3, 1.0
MIN_TAG_FRACTION = 0.002


@dataclass
class Counts:
    productions: Counter[Production] = field(default_factory=Counter)
    words: Counter[tuple[str, bool, str]] = field(default_factory=Counter)  # word, is first, tag


def count_rules(trees: Iterable[Tree]) -> Counts:
    counts = Counts()
    for tree in trees:
        tree = Tree(tree.words, tree.tags, tree.brackets)  # so that its nodes are not kept
        symbols = annotate_nodes(tree)
        counts.productions.update(binarise_tree(tree, symbols))
        tags = (symbol for node, symbol in enumerate(symbols) if tree.is_tag(node))
        counts.words.update((tree.words[i], i == 0, tag) for i, tag in enumerate(tags))
    return counts


def estimate_grammar(parts: Iterable[Counts]) -> Grammar:
    counts = Counts()
    for part in parts:
        counts.productions.update(part.productions)
        counts.words.update(part.words)
    symbols = [ROOT, *sorted({s for production in counts.productions for s in production} - {ROOT})]
    ids = {symbol: i for i, symbol in enumerate(symbols)}
    vocabulary, emissions = _estimate_emissions(counts, ids)
    return Grammar(symbols, vocabulary, _estimate_rules(counts, ids), emissions)


def _estimate_rules(counts: Counts, ids: dict[str, int]) -> Rules:
    totals = np.zeros(len(ids))
    for (parent, *_), n in counts.productions.items():
        totals[ids[parent]] += n
    is_tag = totals == 0
    for (_, _, tag), n in counts.words.items():
        totals[ids[tag]] += n
    rows = sorted(
        (
            ids[left],
            1 + is_tag[ids[right[0]]] if right else 0,
            ids[right[0]] if right else -1,
            ids[parent],
            n,
        )
        for (parent, left, *right), n in counts.productions.items()
    )
    lefts, kinds, rights, parents, observed = np.array(rows, np.int32).T.copy()
    offsets, first_binary, first_with_tag = (
        (3 * lefts + kinds)
        .searchsorted(3 * np.arange(len(ids) + (kind == 0)) + kind)
        .astype(np.int32)
        for kind in range(3)
    )
    log_probs = np.log(observed / np.bincount(parents, observed)[parents]).astype(np.float32)
    return Rules(
        offsets,
        parents,
        rights,
        log_probs,
        first_binary,
        first_with_tag,
        np.log(totals).astype(np.float32),
    )


def _normalise_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(1 / np.maximum(matrix.sum(1), 1e-9)) @ matrix


def _estimate_emissions(counts: Counts, ids: dict[str, int]) -> tuple[list[str], Emissions]:
    totals: Counter[str] = Counter()
    for (word, _, _), n in counts.words.items():
        totals[word] += n
    entries = {word: i for i, word in enumerate([UNKNOWN_WORD, *totals])}
    cells, classes = [], {}
    for (word, first, tag), n in counts.words.items():
        unknown = entries.setdefault(get_word_signature(word, first), len(entries))
        cells += [(entries[word], ids[tag], n), (0, ids[tag], n / totals[word] / 100)]
        cells.append((unknown, ids[tag], n if totals[word] <= MAX_RARE_COUNT else 1e-4))
        if totals[word] <= MAX_OPEN_COUNT:
            classes[entries[word]] = unknown
    rows, columns, values = zip(*cells, strict=True)
    observed = sparse.csr_array((values, (rows, columns)), shape=(len(entries), len(ids)))
    to_class = sparse.csr_array(
        (np.ones(len(classes)), (list(classes), list(classes.values()))), shape=(len(entries),) * 2
    )
    _, families = np.unique([symbol.partition(PARENT)[0] for symbol in ids], return_inverse=True)
    in_family = sparse.csr_array((np.ones(len(ids)), (np.arange(len(ids)), families)))
    parents_of_family = _normalise_rows(in_family.T @ sparse.diags_array(observed.sum(0)))
    smoothed = (
        observed
        + CLASS_WEIGHT * to_class @ _normalise_rows(observed)
        + PARENT_WEIGHT * _normalise_rows(observed) @ in_family @ parents_of_family
    ).tocoo()
    word, tag, weight = smoothed.row, smoothed.col, smoothed.data
    floor = MIN_TAG_FRACTION * np.minimum(np.bincount(word, weight), 200)
    kept = np.flatnonzero(weight >= floor[word])
    kept = kept[np.lexsort((-weight[kept], word[kept]))]
    word, tag, weight = word[kept], tag[kept], weight[kept]
    return list(entries), Emissions(
        word.searchsorted(np.arange(len(entries) + 1)).astype(np.int32),
        tag.astype(np.int16),
        np.log(weight / np.bincount(tag, weight)[tag]).astype(np.float32),
    )
