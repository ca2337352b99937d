"""Applies injected errors to a tree."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gramjudge.syntax.tree import Tree
from gramjudge.text.lexicon import Lexicon, capitalise, match_case
from gramjudge_training.corpora.learners import TokenEdit
from gramjudge_training.syntax.splicing import splice_tree


class Change(NamedTuple):
    start: int
    end: int
    words: tuple[str, ...]
    tags: tuple[str, ...]


def delete_word(index: int) -> Change:
    return Change(index, index + 1, (), ())


def insert_word(index: int, word: str, tag: str) -> Change:
    return Change(index, index, (word,), (tag,))


def substitute_word(tree: Tree, index: int, word: str) -> Change:
    """The new word keeps the old one's tag, so that the tree keeps the intended meaning."""
    return Change(index, index + 1, (match_case(word, tree.words[index]),), (tree.tags[index],))


def make_untagged_change(start: int, end: int, *words: str) -> Change:
    """Replace tokens `start` to `end` of a tree from `make_flat_tree`, whose tags are unused."""
    return Change(start, end, words, ("NN",) * len(words))


def make_flat_tree(words: Sequence[str], lexicon: Lexicon) -> Tree:
    """Tag only what `apply_changes` reads: whether the first word is a proper noun."""
    is_common = words[0] in lexicon and words[0].lower() not in lexicon.capitalised
    return Tree(words, ["NN" if is_common else "NNP", *["NN"] * (len(words) - 1)], [])


def are_separated(a: Change, b: Change) -> bool:
    """Whether more than two tokens lie between the changes, so that neither cancels the other."""
    return a.end + 2 < b.start or b.end + 2 < a.start


def apply_changes(tree: Tree, changes: Iterable[Change]) -> tuple[Tree, list[TokenEdit]]:
    """Return the noisy tree and the edits that correct it."""
    edits, length_delta = [], 0
    for start, end, words, tags in sorted(changes):
        start, end = start + length_delta, end + length_delta
        old = tuple(tree.words[start:end])
        recases = [w.lower() for w in old] == [w.lower() for w in words]
        if start == 0 and tree.words[0][0].isupper() and not recases:
            tree = _splice_at_start(tree, end, words, tags)
        else:
            tree = splice_tree(tree, start, end, words, tags)
        edits.append(TokenEdit(start, start + len(words), old))
        length_delta += len(words) - len(old)
    return tree, edits


def _splice_at_start(tree: Tree, end: int, words: Sequence[str], tags: Sequence[str]) -> Tree:
    first = tree.words[0]
    keeps_capital = first == "I" or tree.tags[0].startswith("NNP") or not first.istitle()
    lowered = Tree(
        [first if keeps_capital else first.lower(), *tree.words[1:]], tree.tags, tree.brackets
    )
    moved = [lowered.words[0] if word == first else word for word in words]
    tree = splice_tree(lowered, 0, end, moved, tags)
    return Tree([capitalise(tree.words[0]), *tree.words[1:]], tree.tags, tree.brackets)
