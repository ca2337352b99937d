"""CKY decoding of the highest-scoring tree from span scores, as in benepar."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@njit(cache=True, nogil=True, fastmath=True)
def decode_spans(
    span_ends: Floats, phrase_ends: Floats, phrase_head: Floats
) -> list[tuple[int, int, int]]:
    """Return (label, start, end) in pre-order, starting with the root.

    The inputs have a row for each gap: its vector as a span's start, then as a span's end.
    `phrase_head` has a row for each label: its weights, then its bias.
    """
    n, width = len(span_ends) - 1, span_ends.shape[1] // 2
    span_scores = np.zeros((n + 1, n + 1), np.float32)
    subtree_scores = np.zeros((n + 1, n + 1), np.float32)
    splits = np.zeros((n + 1, n + 1), np.int64)
    for length in range(1, n + 1):
        for start in range(n - length + 1):
            end = start + length
            score = children_score = np.float32(0)
            for k in range(width):
                score += span_ends[start, k] * span_ends[end, np.uint32(width + k)]
            for split in range(start + 1, end):
                if (
                    split == start + 1
                    or subtree_scores[start, split] + subtree_scores[split, end] > children_score
                ):
                    children_score, splits[start, end] = (
                        subtree_scores[start, split] + subtree_scores[split, end],
                        split,
                    )
            span_scores[start, end], subtree_scores[start, end] = (
                score,
                score * (score > 0) + children_score,
            )

    hidden = np.ones(phrase_head.shape[1], np.float32)
    size = len(hidden) - 1
    spans, pending = [], [(0, n)]
    while pending:
        start, end = pending.pop()
        if span_scores[start, end] > 0 or end - start == n:
            for k in range(size):
                hidden[k] = max(phrase_ends[start, k] + phrase_ends[end, size + k], 0)
            label, best = 0, np.float32(0)
            for candidate in range(len(phrase_head)):
                score = np.float32(0)
                for k in range(size + 1):
                    score += phrase_head[candidate, k] * hidden[k]
                if candidate == 0 or score > best:
                    label, best = candidate, score
            spans.append((label, start, end))
        if end - start > 1:
            pending.append((splits[start, end], end))
            pending.append((start, splits[start, end]))
    return spans
