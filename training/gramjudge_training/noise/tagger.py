"""A small hidden Markov tagger, fast enough to find error sites in millions of words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log

from gramjudge.syntax.tree import Tree
from gramjudge.text.word_classes import AUXILIARIES, SUBJECT_PRONOUNS

MIN_WORD_COUNT = 3
MAX_TAGS = 4
_LEXICALISED_WORDS = (
    AUXILIARIES | SUBJECT_PRONOUNS | {"n't", "not"}
)  # they decide the next verb's tag
_UNSEEN_LOG_PROB = -12.0


def _get_word_shape(word: str) -> str:
    return f" {word[0].isupper()} {word[0].isdigit()} {word[-2:] if word.islower() else ''}"


class Tagger:
    def __init__(self, trees: Iterable[Tree]) -> None:
        state_counts: dict[str, Counter[str]] = defaultdict(Counter)
        following: dict[str, Counter[str]] = defaultdict(Counter)
        for tree in trees:
            before = ""
            for word, tag in zip(tree.words, tree.tags, strict=True):
                state = f"{tag} {word.lower()}" if word.lower() in _LEXICALISED_WORDS else tag
                state_counts[word][state] += 1
                following[before][state] += 1
                before = state
        for word, states in list(state_counts.items()):
            if states.total() < MIN_WORD_COUNT:
                state_counts[_get_word_shape(word)].update(states)
        totals: Counter[str] = sum(following.values(), Counter())
        self._emissions = {
            word: [(state, log(n / totals[state])) for state, n in states.most_common(MAX_TAGS)]
            for word, states in state_counts.items()
        }
        self._transitions = {
            (before, state): log(n / states.total())
            for before, states in following.items()
            for state, n in states.items()
        }

    def __call__(self, words: Sequence[str]) -> Tree:
        """Return `words` with their Viterbi tags, as a flat tree."""
        paths: list[tuple[float, tuple[str, ...]]] = [(0.0, ("",))]
        transition = self._transitions.get
        for word in words:
            emissions = self._emissions.get(word) or self._emissions.get(_get_word_shape(word))
            extended = []
            for state, emission in emissions or [("NN", 0.0)]:
                score, path = max(
                    [(s + transition((p[-1], state), _UNSEEN_LOG_PROB), p) for s, p in paths]
                )
                extended.append((score + emission, (*path, state)))
            paths = extended
        tags = [state.split()[0] for state in max(paths)[1][1:]]
        return Tree(words, tags, [("S", 0, len(words))])
