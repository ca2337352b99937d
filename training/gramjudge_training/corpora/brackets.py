"""Reads bracketed treebank files and normalises their trees.

The convention: the served tokeniser's words (hyphens split off as HYPH), no empty elements,
function tags, NML or markup, and one bracket over the whole sentence.
"""

import re
from collections.abc import Iterator

import nltk

from gramjudge.errors import InputError
from gramjudge.syntax.tree import ESCAPES, Bracket, Tree
from gramjudge.text.tokeniser import CLITICS, tokenise
from gramjudge_training.corpora.quotes import pair_quotes
from gramjudge_training.syntax.splicing import splice_tree

DROPPED_LABELS = frozenset({"-NONE-", "CODE", "EDITED", "SU"})
FLATTENED_LABELS = frozenset(
    {"", "ROOT", "TOP", "S1", "NML", "NX", "REF", "TITLE", "HEADING", "CAPTION", "CIT"}
)
_TAG_SYNONYMS = {"PRO$": "PRP$", "BES": "VBZ", "HVS": "VBZ", "XXX": "XX", "EQUA": "SYM", "#": "$"}
_UNESCAPES = {escaped: bracket for bracket, escaped in ESCAPES.items()}
_WORD_TAGS = {
    **dict.fromkeys(("``", "`"), "``"),
    **dict.fromkeys("([{", "-LRB-"),
    **dict.fromkeys(")]}", "-RRB-"),
    **{"''": "''", "-": "HYPH", "--": ":", "/": "SYM", ",": ",", ".": ".", "not": "RB"},
    **{"n't": "RB", "%": "NN"},
}


def read_trees(text: str, source: str) -> Iterator[Tree]:
    for raw in read_raw_trees(text, source):
        if tree := normalise_tree(raw):
            yield tree


def read_raw_trees(text: str, source: str) -> list[nltk.Tree]:
    try:
        # NLTK reads "\)" as an escaped bracket; in a treebank the backslash is the word.
        forest = nltk.Tree.fromstring("(FILE " + text.replace("\\)", "\\ )") + ")")
    except ValueError as error:
        raise InputError(f"{source}: {_describe_imbalance(text)}") from error
    # Bare strings between trees are headers and log lines.
    return [tree for tree in forest if isinstance(tree, nltk.Tree)]


def _describe_imbalance(text: str) -> str:
    depth = start_line = 0
    for line_number, line in enumerate(text.splitlines(), 1):
        start_line = start_line if depth else line_number
        depth += line.count("(") - line.count(")")
        if depth < 0:
            return f"line {line_number} closes a bracket that was never opened"
    return f"the tree that starts on line {start_line} is never closed"


def flatten_tree(raw: nltk.Tree) -> Tree:
    """The treebank's own words and tags, with its markup removed."""
    words: list[str] = []
    tags: list[str] = []
    brackets: list[Bracket] = []

    def visit_node(node: nltk.Tree) -> None:
        label = node.label()
        label = label if label.startswith("-") else re.split(r"[-=|^]", label)[0]
        if label in DROPPED_LABELS or not len(node):
            return
        if isinstance(node[0], str):
            word = node[0].replace("RSQUO", "'").replace("\\/", "/").replace("$$", "/")
            words.append(_UNESCAPES.get(word, word))
            tags.append(_TAG_SYNONYMS.get(label, label))
            return
        start, bracket_index = len(words), len(brackets)
        for child in node:
            if isinstance(child, nltk.Tree):
                visit_node(child)
        if label not in FLATTENED_LABELS and len(words) > start:
            brackets.insert(bracket_index, (label, start, len(words)))

    visit_node(raw)
    if not brackets or brackets[0][1:] != (0, len(words)):
        brackets.insert(0, ("FRAG", 0, len(words)))
    return Tree(words, tags, list(dict.fromkeys(brackets)))


def normalise_tree(raw: nltk.Tree) -> Tree | None:
    tree = flatten_tree(raw)
    quoted = pair_quotes(
        [_normalise_quote(*leaf) for leaf in zip(tree.words, tree.tags, strict=True)]
    )
    words, tags = list(tree.words), list(tree.tags)
    tree = Tree(words, tags, tree.brackets)
    for i in reversed(range(len(words))):
        if words[i].isalpha() and words[i].isascii() and words[i].lower() != "cannot":
            continue
        parts = _retokenise(quoted[i], tags[i])
        part_tags = [_WORD_TAGS.get(part, tags[i]) for part in parts]
        if parts == ["'"] and tags[i] != "POS":
            part_tags = ["''"]
        tree = splice_tree(tree, i, i + 1, parts, part_tags)
    usable = tree.words and all(
        re.fullmatch(r"[A-Z]+\$?|-[LR]RB-|[.,:$]|``|''", t) for t in tree.tags
    )
    return tree if usable else None


def _normalise_quote(word: str, tag: str) -> str:
    if tag == "POS":
        return "'s" if word.lower().endswith("s") else "'"
    if tag in ("``", "''") and word not in ("'", "`", "‘", "’"):
        return tag
    return {"“": "``", "”": "''", "‘": "`", "’": "'"}.get(word, word.replace("’", "'"))


def _retokenise(word: str, tag: str) -> list[str]:
    if tag == "HYPH":
        return ["/" if word == "/" else "-"]
    if word.lower() in CLITICS or word in ("``", "''", "`", "'"):
        return [word]
    # The dummy word keeps a leaf such as "1." from reading as a list marker.
    return tokenise(f"x {word}").words[1:]
