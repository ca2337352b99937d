"""Token replacement in a constituency tree."""

from collections.abc import Sequence

from gramjudge.syntax.tree import Tree


def splice_tree(
    tree: Tree, start: int, end: int, words: Sequence[str], tags: Sequence[str]
) -> Tree:
    """Replace `tree.words[start:end]`. Inserted words become siblings of the following word."""
    anchor = min(start, len(tree.words) - 1)
    length_delta = len(words) - (end - start)
    brackets = []
    for label, first, last in tree.brackets:
        first = first if first <= anchor else max(first + length_delta, start + len(words))
        last = last if last <= anchor else max(last + length_delta, start + len(words))
        if first < last:
            brackets.append((label, first, last))
    return Tree(
        [*tree.words[:start], *words, *tree.words[end:]],
        [*tree.tags[:start], *tags, *tree.tags[end:]],
        list(dict.fromkeys(brackets)),
    )
