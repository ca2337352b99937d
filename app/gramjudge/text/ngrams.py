"""Word n-gram counts, stored as sorted hashes so that loading builds no dictionary."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray


def hash_ngram(words: Iterable[str]) -> int:
    return crc32(" ".join(words).lower().encode())


def list_ngrams(words: Sequence[str], n: int) -> list[tuple[str, ...]]:
    """Return the n-grams of `words`, padded with one boundary token at each end."""
    padded = ["<s>", *words, "</s>"]
    return list(zip(*(padded[i:] for i in range(n)), strict=False))


@dataclass(frozen=True)
class NgramCounts:
    hashes: NDArray[np.uint32]
    counts: NDArray[np.uint16]

    @classmethod
    def from_ngrams(cls, ngrams: Iterable[Iterable[str]]) -> Self:
        hashes, counts = np.unique(
            np.fromiter(map(hash_ngram, ngrams), np.uint32), return_counts=True
        )
        return cls(hashes, np.minimum(counts, 65535).astype(np.uint16))

    def lookup(self, ngrams: Iterable[Iterable[str]]) -> NDArray[np.int64]:
        queries = np.fromiter(map(hash_ngram, ngrams), np.uint32)
        indices = np.minimum(self.hashes.searchsorted(queries), len(self.hashes) - 1)
        return np.where(self.hashes[indices] == queries, self.counts[indices], 0).astype(np.int64)
