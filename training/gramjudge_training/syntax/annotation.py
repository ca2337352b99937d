"""Klein and Manning's (2003) splits of a treebank's labels, and markovised binarisation."""

from collections.abc import Iterator

from gramjudge.syntax.pcfg import ANNOTATION, INTERMEDIATE
from gramjudge.syntax.tree import Tree
from gramjudge.text.word_classes import BE, DO, HAVE

ROOT = "ROOT"
PARENT = ANNOTATION * 2  # the lexicon is smoothed over what follows this mark
_OWN_TAG = {"of", "that", "as", "to", "if", "but", "&", "%", "?", "not", "n't", "for", "than"}
_VERB_FORMS = {
    "VBZ": "F",
    "VBP": "F",
    "VBD": "F",
    "MD": "F",
    "VB": "B",
    "VBG": "G",
    "VBN": "N",
    "TO": "T",
}


Production = tuple[str, ...]  # the parent, then one or two children


def _get_tag_split(tag: str, word: str) -> str:
    if tag.startswith("VB"):
        return "be" if word in BE else "have" if word in HAVE else "do" if word in DO else ""
    if tag == "DT":
        return (
            "a"
            if word in ("a", "an", "this", "each")
            else "pl"
            if word in ("these", "those")
            else ""
        )
    return word if word in _OWN_TAG else ""


def annotate_nodes(tree: Tree) -> list[str]:
    """The symbol of each node."""
    labels, starts, ends, _, parents, rules = tree.nodes
    symbols, forms = [""] * len(labels), [""] * len(labels)
    for node in reversed(range(len(labels))):
        label, parent_index = labels[node], parents[node]
        parent = labels[parent_index] if parent_index >= 0 else ROOT
        if tree.is_tag(node):
            forms[node] = _VERB_FORMS.get(label, "")
            split = _get_tag_split(label, tree.words[starts[node]].lower())
            is_only_child = label in ("DT", "RB") and ends[parent_index] - starts[parent_index] == 1
            symbols[node] = f"{label}{ANNOTATION}{split}{PARENT}{parent}{'1' * is_only_child}"
            continue
        children, split = rules[node].split()[2:], ""
        if label in ("VP", "S"):
            verbal = (c for c in tree.iter_children(node) if labels[c] != "S")
            split = forms[node] = next((forms[c] for c in verbal if forms[c]), "")
            split += "-" * (label == "S" and "NP" not in children)
        elif label == "NP":
            is_base = all(map(tree.is_tag, tree.iter_children(node)))
            split = "pos" if children[-1] == "POS" else "base" if is_base else ""
        if label in ("NP", "PP", "ADJP") and split != "base":
            split += "v" * any(
                tag in _VERB_FORMS and tag != "TO" for tag in tree.tags[starts[node] : ends[node]]
            )
            split += "r" * (label == children[-1] == "NP")
        if label == "PP" and tree.words[starts[node]] == "of":
            split = "of"
        symbols[node] = f"{label}{ANNOTATION}{split}{PARENT}{parent}"
    return symbols


def binarise_tree(tree: Tree, symbols: list[str]) -> Iterator[Production]:
    """Left-binarised. An intermediate symbol encodes its phrase and the next child."""
    yield ROOT, symbols[0]
    for node, symbol in enumerate(symbols):
        children, parent = list(tree.iter_children(node)), symbol
        while len(children) > 2:
            last = children.pop()
            rest = f"{INTERMEDIATE}{symbol.partition(PARENT)[0]}>{tree.nodes.labels[last]}"
            yield parent, rest, symbols[last]
            parent = rest
        if children:
            yield parent, *(symbols[child] for child in children)
