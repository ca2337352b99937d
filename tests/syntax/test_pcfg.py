from functools import cache
from math import inf
from random import Random

import nltk
import numpy as np
import pytest

from gramjudge.syntax.tree import Tree
from gramjudge_training.evaluation.parseval import compute_f1, count_brackets
from gramjudge_training.syntax.grammar import count_rules, estimate_grammar
from support import generate_toy_treebank, parse_tree

AMBIGUOUS = [
    "(S (NP (NNS fish)) (VP (VBP fish) (NP (NNS fish))))",
    "(S (NP (NN fish) (NNS people)) (VP (VBP swim)))",
    "(S (NP (NNS people)) (VP (VBP fish) (NP (NNS tanks)) (PP (IN in) (NP (NNS tanks)))))",
    "(S (NP (NP (NNS people)) (PP (IN in) (NP (NNS tanks)))) (VP (VBP people) (NP (NN fish) (NNS "
    "tanks))))",
    "(S (NP (NNS fish)) (VP (VBP fish) (NP (NP (NNS people)) (PP (IN in) (NP (NNS fish))))))",
    "(S (NP (NN people) (NNS fish)) (VP (VBP fish) (NP (NN people) (NNS people))))",
    "(S (VP (VB fish) (PP (IN in) (NP (NNS tanks)))))",
]


@pytest.fixture(scope="module")
def grammar():
    return estimate_grammar([count_rules(map(parse_tree, AMBIGUOUS))])


def enumerate_parse_scores(grammar, words):
    rules, emissions = grammar.rules, grammar.emissions
    lefts = np.repeat(np.arange(len(grammar.symbols)), np.diff(rules.offsets))

    @cache
    def list_scores(symbol, start, end):
        entry = grammar.vocabulary.index(words[start])
        emission_indices = range(*emissions.offsets[entry : entry + 2]) if end - start == 1 else ()
        results = [emissions.log_probs[i] for i in emission_indices if emissions.tags[i] == symbol]
        for i in np.flatnonzero(rules.parents == symbol):
            if rules.rights[i] < 0:
                results += [
                    rules.log_probs[i] + below for below in list_scores(lefts[i], start, end)
                ]
            for split in range(start + 1, end) if rules.rights[i] >= 0 else ():
                pairs = (
                    (a, b)
                    for a in list_scores(lefts[i], start, split)
                    for b in list_scores(rules.rights[i], split, end)
                )
                results += [rules.log_probs[i] + a + b for a, b in pairs]
        return results

    return list_scores(0, 0, len(words))


def test_viterbi_agrees_with_brute_force(grammar):
    random, ambiguous = Random(0), 0
    for _ in range(300):
        words = random.choices(
            ["fish", "people", "tanks", "in"], [5, 4, 1, 2], k=random.randint(1, 7)
        )
        scores, parse = enumerate_parse_scores(grammar, words), grammar.parse(words, beam=inf)
        assert parse.fallback == (not scores)
        if scores:
            assert parse.log_prob == pytest.approx(max(scores), abs=1e-3)
        ambiguous += len(scores) > 1
    assert ambiguous > 20


def test_each_symbols_probabilities_sum_to_one(grammar):
    totals = np.zeros(len(grammar.symbols))
    np.add.at(totals, grammar.rules.parents, np.exp(grammar.rules.log_probs))
    np.add.at(totals, grammar.emissions.tags, np.exp(grammar.emissions.log_probs))
    assert totals == pytest.approx(1, abs=1e-4)


def test_every_node_has_a_log_probability(grammar):
    parse = grammar.parse(["people", "fish", "tanks", "in", "tanks"])
    parents = parse.tree.nodes.parents
    assert len(parse.node_log_probs) == len(parents)
    assert all(
        parse.node_log_probs[parent] <= own
        for parent, own in zip(parents[1:], parse.node_log_probs[1:], strict=True)
    )


def test_a_sentence_without_a_parse_gets_a_marked_tree():
    parse = estimate_grammar(
        [count_rules([parse_tree("(S (NP (PRP It)) (VP (VBZ works)))")])]
    ).parse(["It", "(", "\\", "It"])
    assert parse.fallback
    assert nltk.Tree.fromstring(str(parse.tree)).leaves() == ["It", "-LRB-", "\\", "It"]


def test_pruning_keeps_only_parses_that_nest(grammar):
    words = ["people", "fish", "tanks", "in", "tanks"]
    parse = grammar.parse(words)
    assert grammar.compute_pruned_log_prob(parse.tree) == pytest.approx(parse.log_prob)
    assert (
        grammar.compute_pruned_log_prob(Tree(words, parse.tree.tags, [("X", 2, 4)]))
        < parse.log_prob
    )


def test_pruning_keeps_the_tags_that_a_word_can_take(grammar):
    words = ["fish", "in", "tanks"]

    def compute_log_prob(*tags):
        return grammar.compute_pruned_log_prob(Tree(words, tags, [("S", 0, 3)]))

    best = grammar.parse(words)
    assert compute_log_prob(*best.tree.tags) == pytest.approx(best.log_prob)
    assert compute_log_prob("NNS", "IN", "NNS") != pytest.approx(best.log_prob)
    assert compute_log_prob("IN", "VB", "no such tag") == pytest.approx(best.log_prob)


def test_binarisation_is_undone_on_unseen_sentences():
    grammar, gold = (
        estimate_grammar([count_rules(map(parse_tree, generate_toy_treebank(300)))]),
        [*map(parse_tree, generate_toy_treebank(40, seed=1))],
    )
    assert compute_f1(count_brackets(gold, [grammar.parse(t.words).tree for t in gold])) == 100


def test_f1_ignores_punctuation_and_counts_labels():
    gold = parse_tree("(S (NP (PRP It)) (VP (VBZ works)) (. .))")
    predicted = parse_tree("(S (ADVP (PRP It)) (VP (VBZ works) (. .)))")
    assert count_brackets([gold], [predicted]).tolist() == [[2, 3, 3]]
