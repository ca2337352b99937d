import pytest

from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.error_classifier import classify_edit
from stubs import LEXICON
from support import parse_tree

KEYS = (
    "(S (NP (NP (DT The) (NNS keys)) (PP (IN to) (NP (DT the) (NN door)))) (VP "
    "(VBP is) (ADJP (JJ lost))))"
)
LOT = "(S (NP (NP (DT A) (NN lot)) (PP (IN of) (NP (NNS people)))) (VP (VBP likes) (NP (PRP it))))"
THERE = "(S (NP (EX There)) (VP (VBP is) (NP (CD two) (NNS cats))))"
NOR = "(S (NP (CC Neither) (NP (NNS cats)) (CC nor) (NP (NNP Ann))) (VP (VBZ like) (NP (PRP it))))"
AND = "(S (NP (NNP Ann) (CC and) (NNP Bo)) (VP (VBP likes) (NP (PRP it))))"
MODAL = "(S (NP (PRP He)) (VP (MD ca) (RB n't) (VP (VB swims))))"
PERFECT = "(SQ (VBP Have) (NP (PRP you)) (VP (VBN went) (ADVP (RB there))))"
COUNTED = (
    "(S (NP (CD Five) (JJ tall) (NNS boy)) (VP (VBD buyed) (NP (DT a) (NN apple)) "
    "(PP (IN in) (NP (NNP Monday)))))"
)


@pytest.mark.parametrize(
    ("parse", "index", "replacement", "code", "cause"),
    [
        (KEYS, 5, "are", "plural_subject", "keys"),
        (KEYS, 5, "was", "tense", None),
        (LOT, 4, "like", "verb_agreement", None),
        (THERE, 1, "are", "plural_subject", "cats"),
        (NOR, 4, "likes", "singular_subject", "Ann"),
        (AND, 3, "like", "compound_subject", None),
        (MODAL, 3, "swim", "base_form", "ca"),
        (PERFECT, 2, "gone", "past_participle", "Have"),
        (COUNTED, 2, "boys", "plural_after_determiner", "Five"),
        (COUNTED, 3, "bought", "irregular_verb", None),
        (COUNTED, 4, "an", "an_before_vowel", "apple"),
        (COUNTED, 6, "on", "object_preposition", "Monday"),
        (COUNTED, 4, "", "extra_article", None),
        ("(S (VP (VB Say) (NP (NN nothing))))", 1, "anything", "word_choice", None),
        ("(S (VP (VB Stay) (ADJP (JJ quite))))", 1, "quiet", "confused_word", None),
    ],
)
def test_message_code_and_cause(parse, index, replacement, code, cause):
    parsed = parse_tree(parse)
    explanation = classify_edit(
        EditContext(parsed, index, index + 1, replacement.split(), {index}, LEXICON)
    )
    assert (
        explanation.code,
        None if explanation.cause is None else parsed.words[explanation.cause],
    ) == (code, cause)


def test_the_message_quotes_whole_words():
    explanation = classify_edit(EditContext(parse_tree(MODAL), 3, 4, ["swim"], {3}, LEXICON))
    assert explanation.message == 'After "can\'t", use the base form of the verb: "swim".'


def test_edited_subject_is_not_cited_as_the_cause():
    assert (
        classify_edit(EditContext(parse_tree(KEYS), 5, 6, ["are"], {1, 5}, LEXICON)).cause is None
    )
