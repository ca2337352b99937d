"""Part of the option `strict`: fragments, cut-off sentences and missing final stops."""

from collections.abc import Iterator, Sequence
from typing import Literal

from gramjudge.conventions.delimiters import CLOSING_BRACKETS, OPENING_BRACKETS
from gramjudge.syntax.tree import Tree
from gramjudge.text.word_classes import AUXILIARIES, FINITE_TAGS, PREPOSITIONS

Ending = Literal["complete", "cut_off", "missing_final_stop"]

_CLOSERS = CLOSING_BRACKETS | {"''", "'", "``", "`"}
_SUBORDINATORS = frozenset(
    "after although as because before if once since that though unless until when whenever where"
    " whereas wherever whether which while whilst who".split()
)
# These need a continuation even before a final stop.
_NEVER_FINAL = frozenset("the an and or nor although unless whereas your our their its ,".split())
# These need one unless a final stop shows that the writer meant to end there.
_RARELY_FINAL = frozenset(
    "a my every but because if than whether while when which whose very such ; -- - / ( [".split()
)
_STRANDED = (PREPOSITIONS | AUXILIARIES) - frozenset(
    "before inside outside around above below behind since along do did does".split()
)


def _is_stop(word: str) -> bool:
    return word[-1] in ".!?"  # an abbreviation's stop ends the sentence too


def find_last_token(words: Sequence[str]) -> int:
    """Return the index of the last token that is not a closing quote or bracket."""
    index = len(words) - 1
    while index and words[index] in _CLOSERS:
        index -= 1
    return index


def find_last_word(words: Sequence[str]) -> int:
    """Return the index of the last token that is not punctuation."""
    return max((i for i, word in enumerate(words) if word[-1].isalnum()), default=len(words) - 1)


def classify_ending(tree: Tree) -> Ending:
    """`tree` covers the last tokens of a sentence."""
    words, tags = tree.words, tree.tags
    last = find_last_token(words)
    word, previous = words[last], words[last - 1] if last else ""
    if _is_stop(word):
        is_abbreviation = word[0].isalpha()
        is_quoted = last < len(words) - 1  # dialogue may break off
        is_cut_off = previous in _NEVER_FINAL and not (is_abbreviation or is_quoted)
        return "cut_off" if is_cut_off and word[-1] == "." else "complete"
    if word == ":" or _has_trailing_reference(words):
        return "complete"
    if last < len(words) - 1:
        return "complete" if word == "--" else "missing_final_stop"
    is_cut_off = (
        word in _NEVER_FINAL
        or (word in _RARELY_FINAL and tags[last] != "NN")  # "a little while"
        or (word in _STRANDED and tags[last] != "RP" and not _has_fronted_object(tree))
        or (word == "that" and tags[last] in ("IN", "WDT"))
        or (tags[last] == "JJ" and previous in ("a", "an"))
        or tags[last] in ("WP", "POS")
    )
    return "cut_off" if is_cut_off else "missing_final_stop"


def _has_fronted_object(tree: Tree) -> bool:
    """Return whether the last word may be stranded: "the house I live in", "what it is for"."""
    labels, _, _, _, parents, _ = tree.nodes
    node, has_subject = len(labels) - 1, False
    while (parent := parents[node]) >= 0:
        sibling_labels = [labels[child] for child in tree.iter_children(parent) if child < node]
        has_subject |= labels[parent] in ("S", "SBAR") and "NP" in sibling_labels
        if labels[parent] == "SBAR":
            return has_subject and ("WHNP" in sibling_labels or labels[parents[parent]] == "NP")
        node = parent
    return _is_question(tree)


def _has_trailing_reference(words: Sequence[str]) -> bool:
    """Return whether a citation or a footnote number follows the final stop."""
    start = len(words) - 1
    if words[start] in CLOSING_BRACKETS:
        start = max((i for i, word in enumerate(words) if word in OPENING_BRACKETS), default=0)
    elif not words[start].isdigit():
        return False
    return start > 0 and words[find_last_token(words[:start])] in (".", "!", "?")


def _is_question(tree: Tree) -> bool:
    return tree.brackets[0][0] in ("SQ", "SBARQ")


def select_final_stop(tree: Tree) -> str:
    return "?" if _is_question(tree) else "."


def is_fragment(tree: Tree) -> bool:
    """Return whether the sentence of `tree` has no main clause."""
    words, tags = [word.lower() for word in tree.words], tree.tags
    first = next((i for i, word in enumerate(words) if word[0].isalnum()), 0)
    is_dialogue = words[0] in ("``", "`")
    if is_dialogue or _is_conventionally_verbless(words[first:], tags[first:]):
        return False
    verbs = list(_iter_clause_verbs(tree))
    if not verbs:
        # A clause label with no verb at all means that the tagger missed the verb.
        return tree.brackets[0][0] not in ("S", "SINV", "SQ") or any(
            tag in ("VBG", "TO") for tag in tags
        )
    if find_subordinator(tree):
        # The parser may attach an unpunctuated main clause inside the subordinate one, so every
        # verb needs a conjunction or a relative word of its own.
        return len(verbs) <= max(_count_clause_links(tree, verbs[-1]), 1)
    if tree.brackets[0][0] in ("NP", "PP", "FRAG"):
        return all(_has_ancestor(tree, verb, "SBAR") for verb in verbs)
    # A past or third-person verb with no subject: "And went home."
    first += tags[first] == "CC"
    return len(verbs) == 1 and tree.nodes.starts[verbs[0]] == first and _lacks_subject(tree, first)


def _is_conventionally_verbless(words: Sequence[str], tags: Sequence[str]) -> bool:
    """Match "Why not?", "What a day!", "If only I knew!" and "The sooner, the better"."""
    ending = words[find_last_token(words)]
    is_correlative = words[0] == "the" and "".join(tags[1:2]) in ("JJR", "RBR")
    return (
        "?" in ending
        or (words[0] in ("what", "how") and _is_stop(ending))
        or list(words[:2]) == ["if", "only"]
        or (is_correlative and words.count("the") > 1)
    )


def _iter_clause_verbs(tree: Tree) -> Iterator[int]:
    """Yield the tag nodes of the finite verbs and the imperatives."""
    labels, _, _, _, parents, _ = tree.nodes
    for node, label in enumerate(labels):
        if label in FINITE_TAGS:
            yield node
        elif label in ("VB", "VBN"):
            # A base form or a participle that no other verb governs is an imperative, or a past
            # tense with the wrong tag.
            ancestor, is_governed = parents[node], False
            while ancestor >= 0 and not is_governed:
                is_governed = any(
                    child < node and (labels[child][:2] in ("VB", "MD", "TO"))
                    for child in tree.iter_children(ancestor)
                ) or (label == "VBN" and labels[ancestor] in ("NP", "ADJP"))
                ancestor = parents[ancestor]
            if not is_governed:
                yield node


def find_subordinator(tree: Tree) -> str:
    """Return the words that introduce a clause that extends to the last word, or else ""."""
    labels, starts, *_ = tree.nodes
    children = list(tree.iter_children(0))
    phrases = [node for node in children if labels[node][0].isalpha() and labels[node] != "CC"]
    while len(phrases) > 1 and labels[phrases[0]] in ("RB", "ADVP", "PP", "INTJ"):
        del phrases[0]  # "Especially when", "For example, if"
    if not phrases or _is_question(tree):
        return ""
    first, label = phrases[0], labels[phrases[0]]
    if (
        label not in ("SBAR", "IN", "WHADVP", "WHNP", "WRB")
        or (label == "SBAR" and len(phrases) > 1)
        or any(labels[node] in (",", ":") for node in children if node > first)
    ):
        return ""
    words = tree.words[starts[first] : starts[first] + 2]
    if words[0].lower() not in ("so", "even", "only", "just", "especially", "not"):
        words = words[:1]
    return " ".join(words) if words[-1].lower() in _SUBORDINATORS else ""


def _count_clause_links(tree: Tree, end_node: int) -> int:
    """Count the subordinators, relative words and clause-level conjunctions before `end_node`."""
    labels, starts, _, _, parents, _ = tree.nodes
    return sum(
        label in ("WP", "WDT", "WRB")
        or (label == "CC" and starts[node] > 0 and labels[parents[node]] in ("S", "VP"))
        or (
            label == "IN"
            and tree.words[starts[node]].lower() in _SUBORDINATORS
            and (parents[node] == 0 or labels[parents[node]] == "SBAR")
        )
        for node, label in enumerate(labels[:end_node])
    )


def _has_ancestor(tree: Tree, node: int, label: str) -> bool:
    while (node := tree.nodes.parents[node]) >= 0:
        if tree.nodes.labels[node] == label:
            return True
    return False


def _lacks_subject(tree: Tree, verb: int) -> bool:
    # "Put it down" and "Read this" are imperatives that a tagger may take for past tenses.
    word, tag = tree.words[verb].lower(), tree.tags[verb]
    is_past = tag == "VBD" and word not in "put read set let cut hit shut spread split lay".split()
    return tree.brackets[0][0] in ("S", "VP") and (is_past or tag == "VBZ")
