import nltk
import pytest

from gramjudge.conventions.completeness import classify_ending, find_subordinator, is_fragment
from gramjudge.syntax.tree import Tree

CLAUSE = "(S (NP (PRP it)) (VP (VBD rained)))"


def parse_tree(text):
    words, tags, brackets = [], [], []

    def visit(node):
        if isinstance(node[0], str):
            words.append(node[0])
            tags.append(node.label())
            return
        index, start = len(brackets), len(words)
        brackets.append(None)
        for child in node:
            visit(child)
        brackets[index] = (node.label(), start, len(words))

    visit(nltk.Tree.fromstring(text))
    return Tree(words, tags, brackets)


@pytest.mark.parametrize(
    ("text", "subordinator"),
    [
        (f"(SBAR (IN Because) {CLAUSE} (. .))", "Because"),
        (f"(S (CC But) (IN although) {CLAUSE} (. .))", "although"),
        (f"(SBAR (IN So) (IN that) {CLAUSE} (. .))", "So that"),
        (f"(SBAR (IN If) (S {CLAUSE} (CC and) {CLAUSE}) (. .))", "If"),
        (f"(NP (NP (DT The) (NN day)) (SBAR (IN that) {CLAUSE}) (. .))", ""),
        ("(S (NP (NNS Dogs)) (VP (VBG barking)) (. .))", ""),
        ("(S (TO To) (VP (VB win)) (. .))", ""),
        ("(S (CC And) (VP (VBD went) (NP (NN home))) (. .))", ""),
    ],
)
def test_sentence_without_a_main_clause_is_a_fragment(text, subordinator):
    tree = parse_tree(text)
    assert is_fragment(tree) and find_subordinator(tree) == subordinator


@pytest.mark.parametrize(
    "text",
    [
        f"(S (SBAR (IN Because) {CLAUSE}) (, ,) (NP (PRP we)) (VP (VBD left)) (. .))",
        f"(SBAR (IN Because) (S {CLAUSE} (NP (PRP we)) (VP (VBD left))) (. .))",
        "(S (VP (VB Stop)) (. .))",
        "(S (VP (VBD Put) (NP (PRP it)) (PRT (RP down))) (. .))",
        "(S (NP (PRP We)) (VP (VBN walked)) (. .))",
        "(S (NP (NN Time)) (VP (NNS flies)) (. .))",
        "(NP (WP What) (DT a) (NN day) (. !))",
        "(FRAG (WRB Why) (RB not) (. ?))",
        "(FRAG (`` ``) (UH Yes) (. .) ('' ''))",
        "(X (DT The) (JJR more) (, ,) (DT the) (JJR better) (. .))",
    ],
)
def test_main_clause_or_conventional_sentence_is_accepted_despite_parser_errors(text):
    assert not is_fragment(parse_tree(text))


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("(NP (NN tea)) (. .)", "complete"),
        ("(NP (NN tea) (FW etc.))", "complete"),
        ("(NP (DT these)) (: :)", "complete"),
        ("(`` ``) (NN tea) (. !) ('' '')", "complete"),
        ("(NN tea) (. .) (-LRB- [) (CD 1) (-RRB- ])", "complete"),
        ("(S (TO to)) (. .)", "complete"),
        ("(NP (NN tea))", "missing_final_stop"),
        ("(`` ``) (NN tea) ('' '')", "missing_final_stop"),
        ("(PRT (RP in))", "missing_final_stop"),
        ("(NP (DT a) (NN while))", "missing_final_stop"),
        ("(NP (NP (NN tea)) (SBAR (S (NP (PRP we)) (VP (VBP pay) (IN for)))))",
         "missing_final_stop"),
        ("(SBAR (IN that) (S (NP (PRP we)) (VP (VBP pay) (IN for))))", "cut_off"),
        ("(S (TO to))", "cut_off"),
        ("(NP (DT a) (JJ new))", "cut_off"),
        ("(NP (NN tea)) (, ,)", "cut_off"),
        ("(NP (NN tea) (CC and)) (. .)", "cut_off"),
        ("(NP (DT the)) (: ...)", "cut_off"),
    ],
)  # fmt: skip
def test_ending_is_classified(rest, expected):
    assert classify_ending(parse_tree(f"(S (NP (PRP I)) (VP (VBP want) {rest}))")) == expected
