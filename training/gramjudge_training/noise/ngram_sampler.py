"""Samples from an interpolated Kneser-Ney trigram model: the poster's coarse negative class.

NLTK's KneserNeyInterpolated scores the whole vocabulary for each word that it samples. Drawing
from one order at a time gives the same distribution in constant time.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random

DISCOUNT = 0.75
_START, _END = "<s>", "</s>"


class KneserNeySampler:
    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        counts: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for words in sentences:
            padded = [_START, _START, *words, _END]
            for a, b, word in zip(padded, padded[1:], padded[2:], strict=False):
                # A lower order counts the distinct contexts of the order above.
                for context in ((a, b), (b,), ()):
                    counts[context][word] += 1
                    if counts[context][word] > 1:
                        break
        self._tables = {
            context: (
                [*word_counts, None],  # None backs off
                [
                    *accumulate(n - DISCOUNT * bool(context) for n in word_counts.values()),
                    word_counts.total(),
                ],
            )
            for context, word_counts in counts.items()
        }

    def sample_next_word(self, context: tuple[str, ...], random: Random) -> str:
        if context in self._tables:
            words, weights = self._tables[context]
            if word := random.choices(words, cum_weights=weights)[0]:
                return word
        return self.sample_next_word(context[1:], random)

    def sample_sentence(self, random: Random) -> list[str]:
        words = [_START, _START]
        while (word := self.sample_next_word((words[-2], words[-1]), random)) != _END:
            words.append(word)
        return words[2:]

    def sample_lengths(self, lengths: Sequence[int], random: Random) -> list[list[str]]:
        """Whole sentences of the given lengths, by rejection."""
        pool: dict[int, list[list[str]]] = defaultdict(list)
        for length, requested_count in Counter(lengths).items():
            while len(pool[length]) < requested_count:
                words = self.sample_sentence(random)
                pool[len(words)].append(words)
        return [pool[length].pop() for length in lengths]
