"""Chooses the classes of the network's outputs from the training data."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gramjudge.neural.edit_tags import UNKNOWN
from gramjudge.neural.labels import CHAIN, Labels
from gramjudge.syntax.tree import Tree
from gramjudge.text.lexicon import Lexicon
from gramjudge_training.neural.dataset import Example
from gramjudge_training.neural.edit_tags import list_insertion_tags, list_word_tags, trim_edit

MIN_PHRASE_COUNT, MIN_EDIT_TAG_COUNT = 10, 3
# The fraction of the remaining classes that tags of each rank may take; rank 0 is the most general.
RANK_FRACTIONS = (0.75, 0.75, 1.0)


def list_labelled_spans(tree: Tree) -> list[tuple[int, int, str]]:
    """Return (start, end, label), with the labels of a unary chain joined."""
    chains: dict[tuple[int, int], list[str]] = {}
    for label, start, end in tree.brackets:
        chains.setdefault((start, end), []).append(label)
    return [(*span, CHAIN.join(chain)) for span, chain in chains.items()]


def create_labels(trees: Sequence[Tree]) -> Labels:
    """Return the tags and phrases of `trees`, with no edit or insertion class but `UNKNOWN`."""
    phrases = Counter(label for tree in trees for *_, label in list_labelled_spans(tree))
    return Labels(
        sorted({tag for tree in trees for tag in tree.tags}),
        [label for label, count in phrases.most_common() if count >= MIN_PHRASE_COUNT],
        [UNKNOWN],
        [UNKNOWN],
    )


def extend_labels(
    labels: Labels, examples: Iterable[Example], lexicon: Lexicon, limits: tuple[int, int]
) -> Labels:
    """Append edit and insertion classes up to `limits`. Existing classes keep their indices."""
    word_candidates, gap_candidates = [], []
    for example in examples:
        for edit in (trim_edit(example.words, edit) for edit in example.edits or ()):
            if edit.start == edit.end:
                gap_candidates.append(list_insertion_tags(edit))
            else:
                word_candidates.extend(list_word_tags(example.words, edit, lexicon))
    return labels._replace(
        edits=_extend_classes(labels.edits, word_candidates, limits[0]),
        insertions=_extend_classes(labels.insertions, gap_candidates, limits[1]),
    )


def _extend_classes(existing: list[str], candidates: list[list[str]], limit: int) -> list[str]:
    """Add the most frequent tags of the edits that no class covers yet."""
    classes = dict.fromkeys(existing)
    for rank, fraction in enumerate(RANK_FRACTIONS):
        uncovered = (tags for tags in candidates if classes.keys().isdisjoint(tags))
        counts = Counter(tags[rank] for tags in uncovered if len(tags) > rank)
        frequent = counts.most_common(int((limit - len(classes)) * fraction))
        classes |= dict.fromkeys(tag for tag, count in frequent if count >= MIN_EDIT_TAG_COUNT)
    return list(classes)
