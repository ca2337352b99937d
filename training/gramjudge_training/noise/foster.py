"""Foster's (2007) five kinds of error, from which the Noisy and Noisier treebanks are made."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from gramjudge.syntax.tree import Tree
from gramjudge.text.word_classes import AUXILIARIES
from gramjudge_training.noise import grammar_errors as rules
from gramjudge_training.noise.corpus_statistics import CorpusStatistics, is_head_noun
from gramjudge_training.noise.corruption import (
    Change,
    apply_changes,
    delete_word,
    insert_word,
    substitute_word,
)

_CLOSED_TAGS = ("DT", "IN", "TO", "PRP", "PRP$", "MD", "CC")
_VERB_TAGS = ("VBZ", "VBP", "VBD")


def list_missing_word_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    """Optional words, such as adjectives and "that", are never deleted."""
    word, tag = tree.words[index].lower(), tree.tags[index]
    before, after = tree.tags[index - 1] if index else "", "".join(tree.tags[index + 1 : index + 2])
    for rule in (
        rules.list_missing_verb_errors,
        rules.list_missing_subject_errors,
        rules.list_missing_to_errors,
    ):
        yield from rule(tree, index, statistics, random)
    yield from (
        change
        for change in rules.list_article_errors(tree, index, statistics, random)
        if not change.words
    )
    if index > 0 and (
        (tag == "IN" and word != "that" and before[0] in "NJ" and after in ("DT", "PRP$", "PRP"))
        or (tag in _VERB_TAGS and word not in AUXILIARIES and after in ("DT", "TO", "PRP$", "IN"))
        or (is_head_noun(tree.tags, index) and tree.words[index - 1].lower() in ("a", "an", "the"))
    ):
        yield delete_word(index)


def list_extra_word_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    """A repeated word, a repeated part of speech, or any function word."""
    word, tag, variant = tree.words[index], tree.tags[index], random.randrange(3)
    if (
        not word.isalpha()
        or "HYPH" in tree.tags[index + 1 : index + 2]
        or tag in ("NNP", "JJ", "RB")
    ):
        return
    if variant == 0:
        yield insert_word(index + 1, word if word == "I" else word.lower(), tag)
    elif variant == 1 and tag in (*_CLOSED_TAGS, *_VERB_TAGS):
        if other := statistics.sample_word(tag, random):
            yield insert_word(index + 1, other, tag)
    elif variant == 2 and tag in (*_CLOSED_TAGS, "NN", "NNS"):
        new_tag = random.choice(_CLOSED_TAGS)
        if other := statistics.sample_word(new_tag, random):
            yield insert_word(index + 1, other, new_tag)


def list_real_word_spelling_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    for other in statistics.confusable.get(tree.words[index].lower(), ()):
        yield substitute_word(tree, index, other)


def list_agreement_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    yield from rules.list_verb_agreement_errors(tree, index, statistics, random)
    yield from rules.list_determiner_agreement_errors(tree, index, statistics, random)


KINDS: dict[str, rules.Rule] = {
    "missing word": list_missing_word_errors,
    "extra word": list_extra_word_errors,
    "real-word spelling": list_real_word_spelling_errors,
    "agreement": list_agreement_errors,
    "verb form": rules.list_verb_form_errors,
}


class MinimalPair(NamedTuple):
    pure: Tree
    noisy: Tree
    kind: str


def make_minimal_pairs(
    trees: Sequence[Tree], statistics: CorpusStatistics, seed: int
) -> list[MinimalPair]:
    """Inject one error into each tree that has a site, with the kinds equally frequent."""
    random, pairs = Random(seed), []
    kind_counts = Counter(dict.fromkeys(KINDS, 0))
    for tree in trees:
        for kind in sorted(KINDS, key=lambda kind: (kind_counts[kind], random.random())):
            if change := rules.choose_change(KINDS[kind], tree, statistics, random):
                pairs.append(MinimalPair(tree, apply_changes(tree, [change])[0], kind))
                kind_counts[kind] += 1
                break
    return pairs
