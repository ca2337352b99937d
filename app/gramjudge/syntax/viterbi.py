"""Numba kernels for Viterbi parsing with a binarised grammar, for exact and pruned search."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

ROOT = 0
ANY_TAG = -1
LEXICAL, UNARY = -2, -1  # sentinel values of a split point
FIRST, PRUNED, END = range(3)


class Rules(NamedTuple):
    """Sorted by first child: symbol s has the rules from offsets[s] up to offsets[s + 1]."""

    offsets: NDArray[np.int32]
    parents: NDArray[np.int32]
    rights: NDArray[np.int32]  # -1 in a unary rule
    log_probs: NDArray[np.float32]
    # A symbol's unary rules come first, and those whose right child is a tag come last.
    first_binary: NDArray[np.int32]
    first_with_tag: NDArray[np.int32]
    priors: NDArray[np.float32]  # log frequency by symbol; normalises scores for beam pruning


class Emissions(NamedTuple):
    """The tags of vocabulary entry w are those from offsets[w] up to offsets[w + 1]."""

    offsets: NDArray[np.int32]
    tags: NDArray[np.int16]
    log_probs: NDArray[np.float32]


class _Chart(NamedTuple):
    """Every cell's entries, one cell after another. In a cell, those within the beam come first."""

    cells: NDArray[np.uint64]  # [start, end]: where its FIRST and its PRUNED entries are, and END
    symbols: NDArray[np.uint16]
    log_probs: NDArray[np.float32]
    back: NDArray[np.int32]  # the rule and the split point


@njit(cache=True)
def find_uncrossed_spans(length: int, brackets: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Return a mask, indexed [start, end], of the spans that cross none of `brackets`."""
    allowed = np.triu(np.ones((length + 1, length + 1), np.bool_), 1)
    for start, end in brackets:
        allowed[:start, start + 1 : end] = False
        allowed[start + 1 : end, end + 1 :] = False
    return allowed


@njit(cache=True, nogil=True)
def _partition_by_beam(
    cell_symbols: NDArray[np.uint16],
    count: int,
    best: NDArray[np.float32],
    priors: NDArray[np.float32],
    beam: float,
) -> int:
    """Move the symbols within `beam` nats of the cell's best to the front; return their count."""
    top, kept_count = np.float32(-np.inf), 0
    for i in range(count):
        top = max(top, best[cell_symbols[i]] + priors[cell_symbols[i]])
    for i in range(count):
        symbol = cell_symbols[i]
        cell_symbols[i], cell_symbols[kept_count] = cell_symbols[kept_count], symbol
        kept_count += best[symbol] + priors[symbol] >= top - beam
    return kept_count


@njit(cache=True, nogil=True)
def viterbi(
    words: NDArray[np.int64],
    tags: NDArray[np.int64],
    allowed: NDArray[np.bool_],
    beam: float,
    rules: Rules,
    emissions: Emissions,
    labels: NDArray[np.int64],
) -> list[tuple[int, int, int, float]]:
    """Return the best parse in pre-order as (symbol, start, end, log probability); empty if none.

    Word i is restricted to the symbols s with `labels[s] == tags[i]`, if it can emit any.
    A cell holds few of the symbols, so it is a list. Only a right child is looked up by symbol,
    and it ends where its parent does: the cells of one end at a time are also kept as full rows.
    Unsigned indices skip a wrap-around check. Lists and views would count references in the loops.
    """
    offsets, parents, rights, log_probs, first_binary, first_with_tag, priors = rules
    n, symbols = len(words), len(first_binary)
    capacity = np.count_nonzero(allowed) * symbols
    chart = _Chart(
        np.zeros((n, n + 1, 3), np.uint64),
        np.empty(capacity, np.uint16),
        np.empty(capacity, np.float32),
        np.empty((capacity, 2), np.int32),
    )
    cells, entries, scores, back = chart
    rows = np.full((n, symbols), -np.inf, np.float32)  # by start
    links, cell_symbols = np.empty((symbols, 2), np.int32), np.empty(symbols + 1, np.uint16)
    agenda, queued, entry_count = np.empty(symbols, np.uint16), np.zeros(symbols, np.bool_), 0

    for end in range(1, n + 1):
        for start in range(end - 1, -1, -1):
            if not allowed[start, end]:
                continue
            best, count, floor = rows[start], 0, -np.inf
            if start == end - 1:
                word = words[start]
                for required_tag in (tags[start], ANY_TAG):
                    for emission in range(emissions.offsets[word], emissions.offsets[word + 1]):
                        tag = np.uint16(emissions.tags[emission])
                        if required_tag == ANY_TAG or labels[tag] == required_tag:
                            best[tag], links[tag, 1] = emissions.log_probs[emission], LEXICAL
                            cell_symbols[count] = tag
                            count += 1
                    if count:
                        break
            for split in range(start + 1, end):
                if not allowed[split, end]:
                    continue
                row = np.uint64(split)
                for entry in range(cells[start, split, FIRST], cells[start, split, PRUNED]):
                    left, left_score = entries[entry], scores[entry]
                    last = offsets[left + 1] if split == end - 1 else first_with_tag[left]
                    for rule in range(np.uint64(first_binary[left]), np.uint64(last)):
                        score = left_score + rows[row, np.uint32(rights[rule])] + log_probs[rule]
                        parent = np.uint32(parents[rule])
                        if score + priors[parent] > floor and score > best[parent]:
                            floor = max(floor, score + priors[parent] - beam)
                            cell_symbols[count] = parent
                            count += best[parent] == -np.inf
                            best[parent], links[parent, 0], links[parent, 1] = score, rule, split
            agenda_size = _partition_by_beam(cell_symbols, count, best, priors, beam)
            for i in range(agenda_size):
                agenda[i], queued[cell_symbols[i]] = cell_symbols[i], True
            while agenda_size:
                agenda_size -= 1
                child = agenda[agenda_size]
                queued[child] = False
                for unary in range(np.uint64(offsets[child]), np.uint64(first_binary[child])):
                    score, unary_parent = best[child] + log_probs[unary], np.uint16(parents[unary])
                    if score > best[unary_parent]:
                        cell_symbols[count] = unary_parent
                        count += best[unary_parent] == -np.inf
                        best[unary_parent], links[unary_parent, 0], links[unary_parent, 1] = (
                            score,
                            unary,
                            UNARY,
                        )
                        if not queued[unary_parent]:
                            agenda[agenda_size], queued[unary_parent] = unary_parent, True
                            agenda_size += 1
            kept_count = _partition_by_beam(cell_symbols, count, best, priors, beam)
            cells[start, end] = entry_count, entry_count + kept_count, entry_count + count
            for i in range(count):
                symbol, new = cell_symbols[i], np.uint64(entry_count + i)
                entries[new], scores[new] = symbol, best[symbol]
                back[new, 0], back[new, 1] = links[symbol, 0], links[symbol, 1]
            entry_count += count
        for start in range(end):
            for entry in range(cells[start, end, FIRST], cells[start, end, END]):
                rows[start, entries[entry]] = -np.inf
    return _backtrack(chart, rules)


@njit(cache=True, nogil=True)
def _backtrack(chart: _Chart, rules: Rules) -> list[tuple[int, int, int, float]]:
    cells, entries, scores, back = chart
    nodes, pending = [(0, 0, 0, 0.0)][:0], [(ROOT, 0, len(cells))]
    while pending:
        symbol, start, end = pending.pop()
        for entry in range(cells[start, end, FIRST], cells[start, end, END]):
            if entries[entry] != symbol:
                continue
            nodes.append((symbol, start, end, np.float64(scores[entry])))
            rule, split = back[entry, 0], back[entry, 1] + 0
            if split == LEXICAL:
                break
            if split != UNARY:
                pending.append((rules.rights[rule] + 0, split, end))
            first_child = np.searchsorted(rules.offsets, rule, side="right") - 1
            pending.append((first_child, start, end if split == UNARY else split))
            break
    return nodes
