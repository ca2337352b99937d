"""An unlexicalised PCFG parser in the manner of Klein and Manning (2003)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramjudge.syntax.tree import Bracket, Tree
from gramjudge.syntax.viterbi import ANY_TAG, Emissions, Rules, find_uncrossed_spans, viterbi

ANNOTATION = "^"  # separates a symbol's treebank label from its state splits
INTERMEDIATE = "@"  # prefix of a symbol introduced by binarisation
# In nats. The wide beam nearly always finds the exact search's parse, several times as fast.
WIDE_BEAM, NARROW_BEAM = 11.0, 6.0
UNKNOWN_WORD = " "
FALLBACK_LOG_PROB_PER_WORD = -4.0
_SUFFIXES = ("ing", "ed", "ly", "ion", "er", "est", "ity", "al", "ive", "ous", "ic", "ss", "s", "y")


class Parse(NamedTuple):
    tree: Tree
    log_prob: float
    node_log_probs: list[float]  # in the order of tree.nodes
    fallback: bool  # the grammar had no parse, so the tree is flat


def get_word_signature(word: str, is_first: bool) -> str:
    """Return the signature of an unknown word. Its leading space distinguishes it from words."""
    if not any(map(str.isalpha, word)):
        return " number" if word[0].isdigit() else " sign"
    if word[0].isupper() and not is_first:
        return " Name" + "s" * word.endswith("s")
    shape = " Word" if word[0].isupper() else " word" if word.isalpha() else " mixed"
    return shape + next((f"-{suffix}" for suffix in _SUFFIXES if word.endswith(suffix)), "")


@dataclass
class Grammar:
    symbols: list[str]
    vocabulary: list[str]
    rules: Rules
    emissions: Emissions

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.vocabulary)}

    @cached_property
    def _labels(self) -> tuple[dict[str, int], NDArray[np.int64]]:
        """The ID of each treebank label, and the label ID of each symbol."""
        names, label_ids = np.unique(
            [symbol.partition(ANNOTATION)[0] for symbol in self.symbols], return_inverse=True
        )
        return {name: i for i, name in enumerate(names.tolist())}, label_ids.astype(np.int64)

    def _get_word_id(self, word: str, is_first: bool) -> int:
        word_ids = self._word_ids
        if word in word_ids:
            return word_ids[word]
        if (is_first or word.isupper()) and word.lower() in word_ids:
            return word_ids[word.lower()]
        return word_ids.get(get_word_signature(word, is_first), word_ids[UNKNOWN_WORD])

    def _search_chart(
        self, words: Sequence[str], tags: Sequence[str], constraints: Sequence[Bracket], beam: float
    ) -> list[tuple[int, int, int, float]]:
        label_ids, labels = self._labels
        word_ids = np.array([self._get_word_id(word, i == 0) for i, word in enumerate(words)])
        tag_ids = np.array([label_ids.get(tag, ANY_TAG) for tag in tags])
        spans = np.array([bracket[1:] for bracket in constraints], np.int64).reshape(-1, 2)
        allowed = find_uncrossed_spans(len(words), spans)
        for width in (beam, beam + 6):  # retry with a wider beam if every parse was pruned
            if nodes := viterbi(
                word_ids, tag_ids, allowed, width, self.rules, self.emissions, labels
            ):
                break
        return nodes

    def compute_pruned_log_prob(self, tree: Tree) -> float:
        """Score the best parse that has `tree`'s tags and crosses none of its brackets."""
        nodes = self._search_chart(tree.words, tree.tags, tree.brackets, NARROW_BEAM)
        return nodes[0][3] if nodes else self._create_fallback_parse(tree.words).log_prob

    def parse(self, words: Sequence[str], beam: float = WIDE_BEAM) -> Parse:
        """Return the best parse. `beam` is in nats; infinity gives exact search."""
        nodes = self._search_chart(words, [""] * len(words), (), beam)
        if not nodes:
            return self._create_fallback_parse(words)
        tags, brackets, log_probs = [], [], []
        # In pre-order, a tag is a node whose successor starts after it.
        for (symbol, start, end, log_prob), following in zip(
            nodes[1:], [*nodes[2:], None], strict=True
        ):
            label = self.symbols[symbol].partition(ANNOTATION)[0]
            if label.startswith(INTERMEDIATE):
                continue
            log_probs.append(log_prob)
            if following is None or following[1] == end:
                tags.append(label)
            else:
                brackets.append((label, start, end))
        return Parse(Tree(words, tags, brackets), nodes[0][3], log_probs, False)

    def _create_fallback_parse(self, words: Sequence[str]) -> Parse:
        tags, log_probs = [], []
        for i, word in enumerate(words):
            emission = self.emissions.offsets[self._get_word_id(word, i == 0)]  # most frequent tag
            tags.append(self.symbols[self.emissions.tags[emission]].partition(ANNOTATION)[0])
            log_probs.append(float(self.emissions.log_probs[emission]))
        total = sum(log_probs) + FALLBACK_LOG_PROB_PER_WORD * len(words)
        return Parse(Tree(words, tags, [("X", 0, len(words))]), total, [total, *log_probs], True)


def select_best_parse(*parses: Parse) -> Parse:
    """Wong and Dras's integrated parser: return the parse with the highest probability."""
    return max(parses, key=lambda parse: (not parse.fallback, parse.log_prob))
