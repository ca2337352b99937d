"""Finds the token that governs another in a tree. Each query returns None if it is ambiguous."""

from gramjudge.syntax.tree import Tree
from gramjudge.text import word_classes as classes

_NOUN_TAGS = ("NN", "NNS", "NNP", "NNPS", "PRP")
_CLAUSES = ("S", "SQ", "SINV")
_ADVERBIALS = ("ADVP", "PP", "SBAR", "RB")
# Their number is notional or comes from the noun after "of", not from their own form.
_NOTIONAL_NUMBER_NOUNS = frozenset(
    "lot lots number majority rest half couple percent % part plenty variety range group"
    " kind".split()
)


def _find_leaf(tree: Tree, word: int) -> int:
    nodes = tree.nodes
    return next(n for n, start in enumerate(nodes.starts) if start == word and tree.is_tag(n))


def _find_children(tree: Tree, node: int, *labels: str) -> list[int]:
    return [child for child in tree.iter_children(node) if tree.nodes.labels[child] in labels]


def _find_head_noun(tree: Tree, phrase: int) -> int | None:
    """Return the index of the noun in `phrase` that determines verb agreement."""
    starts = tree.nodes.starts
    parts = _find_children(tree, phrase, *_NOUN_TAGS) or _find_children(tree, phrase, "NP")
    if conjunctions := _find_children(tree, phrase, "CC"):
        if tree.words[starts[conjunctions[-1]]] not in ("or", "nor") or not parts:
            return None
        parts = parts[-1:]  # the verb agrees with the nearest conjunct
    if not parts:
        is_single_token = tree.nodes.ends[phrase] - starts[phrase] == 1
        return (
            starts[phrase]
            if is_single_token and tree.tags[starts[phrase]] in ("DT", "CD")
            else None
        )
    if not tree.is_tag(parts[0]):
        return _find_head_noun(tree, parts[0])
    return (
        None
        if tree.words[starts[parts[-1]]].lower() in _NOTIONAL_NUMBER_NOUNS
        else starts[parts[-1]]
    )


def _find_clause(tree: Tree, verb: int) -> int:
    """Return the lowest node above `verb` that is not a verb phrase."""
    labels, _, _, _, parents, _ = tree.nodes
    clause = parents[_find_leaf(tree, verb)]
    while labels[clause] == "VP" and parents[clause] >= 0:
        clause = parents[clause]
    return clause


def _find_subject_candidates(tree: Tree, clause: int, end: int) -> list[int]:
    nodes = _find_children(tree, clause, "NP", "S", "SBAR")
    return [node for node in nodes if tree.nodes.starts[node] < end]


def find_subject_span(tree: Tree, verb: int) -> tuple[int, int] | None:
    """Return the token range of the subject that precedes `verb`."""
    clause = _find_clause(tree, verb)
    if tree.nodes.labels[clause] == "S" and (nodes := _find_subject_candidates(tree, clause, verb)):
        return tree.nodes.starts[nodes[-1]], tree.nodes.ends[nodes[-1]]
    return None


def find_introduction(tree: Tree, end: int) -> int | None:
    """Return the start of the adverbial that opens a clause and ends before the token `end`."""
    labels, starts, ends, _, parents, _ = tree.nodes
    for node, parent in enumerate(parents):
        if ends[node] != end or parent < 0 or labels[parent] not in (*_CLAUSES, "SBARQ"):
            continue
        is_non_finite = labels[node] == "S" and tree.tags[starts[node]] in ("TO", "VBG", "VBN")
        siblings = [(other < node, labels[other]) for other in tree.iter_children(parent)]
        is_initial = (True, "NP") not in siblings and (True, "VP") not in siblings
        if (labels[node] in _ADVERBIALS or is_non_finite) and is_initial and ends[parent] > end + 1:
            return starts[node]
    return None


def find_subject(tree: Tree, verb: int) -> int | None:
    labels, starts, _, _, parents, _ = tree.nodes
    phrase, clause = parents[_find_leaf(tree, verb)], _find_clause(tree, verb)
    if labels[clause] not in _CLAUSES:
        return None
    before = _find_subject_candidates(tree, clause, verb)
    is_inverted = phrase == clause and labels[clause] != "S"
    if is_inverted or (before and tree.tags[starts[before[-1]]] == "EX"):
        after = [
            n
            for n in _find_children(tree, phrase, "NP")
            if starts[n] > verb and tree.tags[starts[n]] != "EX"
        ]
        is_question = parents[clause] >= 0 and labels[parents[clause]] == "SBARQ"
        if (
            is_question
            and _find_children(tree, parents[clause], "WHNP")
            and not _find_children(tree, clause, "VP")
        ):
            return None  # either side may be the subject
        return _find_head_noun(tree, after[0]) if after else None
    if before:
        return _find_head_noun(tree, before[-1]) if labels[before[-1]] == "NP" else None
    relative = parents[clause]
    if relative > 0 and labels[relative] == "SBAR" and labels[parents[relative]] == "NP":
        antecedent = parents[relative] + 1
        is_plain = labels[antecedent] == "NP" and not _find_children(tree, parents[relative], "PP")
        if is_plain and tree.words[starts[relative]] in ("who", "which", "that"):
            return _find_head_noun(tree, antecedent)
    return None


def find_auxiliary(tree: Tree, verb: int) -> int | None:
    """Return the index of the auxiliary, "to" or preposition that selects the form of `verb`."""
    labels, starts, _, _, parents, _ = tree.nodes
    node = parents[_find_leaf(tree, verb)]
    while parents[node] >= 0 and starts[parents[node]] == verb:
        node = parents[node]
    if parents[node] < 0 or labels[parents[node]] not in ("VP", "SQ", "SINV", "PP"):
        return None
    earlier = [starts[n] for n in tree.iter_children(parents[node]) if n < node and tree.is_tag(n)]
    governors = classes.AUXILIARIES | classes.PREPOSITIONS
    return next(
        (index for index in reversed(earlier) if tree.words[index].lower() in governors), None
    )


def find_determiner(tree: Tree, noun: int) -> int | None:
    """Return the index of the nearest quantifier or numeral before `noun` in its phrase."""
    quantifiers = classes.SINGULAR_DETERMINERS | classes.PLURAL_DETERMINERS
    for index in reversed(
        range(tree.nodes.starts[tree.nodes.parents[_find_leaf(tree, noun)]], noun)
    ):
        if tree.tags[index] in ("POS", "HYPH", "CC"):
            return None
        is_year = tree.words[index].isdigit() and len(tree.words[index]) == 4
        if tree.words[index].lower() in quantifiers or (tree.tags[index] == "CD" and not is_year):
            return index
    return None


def find_determined_noun(tree: Tree, determiner: int) -> int | None:
    phrase = tree.nodes.parents[_find_leaf(tree, determiner)]
    head = _find_head_noun(tree, phrase) if tree.nodes.labels[phrase] == "NP" else None
    return head if head is not None and head > determiner else None
