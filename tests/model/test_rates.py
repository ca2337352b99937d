"""Bounds on the shipped bundle's rates. No test depends on the result for a single sentence."""

from itertools import batched
from random import Random

import pytest

from model.cases import ERROR_CASES, GRAMMATICAL, UNGRAMMATICAL

NON_ENGLISH = [
    "Ich habe gestern meine Großmutter besucht.",
    "Der Zug fährt jeden Morgen um sieben Uhr ab.",
    "Mañana vamos a visitar a mis abuelos.",
    "Nous avons passé une très bonne journée à la plage.",
    "Domani andiamo al mercato con mia sorella.",
    "Eu gosto muito de estudar na biblioteca.",
    "Saya suka makan nasi goreng setiap pagi.",
    "Wczoraj kupiłem nowy rower dla córki.",
    "我昨天去了图书馆。",
    "Я люблю читать книги.",
]
NONSTANDARD_ENGLISH = [
    "I lik plai futbol wit mi frends evri dei.",
    "me no hav mani for bay cofee",
    "tomorow we vizit granmader",
    "my techer iz veri gud",
    "he dont no wer is de skool",
    "we was go to bich yesterdey",
    'As Grandma says, "poco a poco se llega muy lejos".',
    "Hello Nguyen Thi Minh Khai!",
    "We ate paella y tapas in Málaga.",
    "Giuseppe Verdi composed La Traviata.",
]


def assert_failure_rate(results, is_failure, max_rate):
    failures = [(result.text, result.corrected) for result in results if is_failure(result)]
    assert len(failures) <= max_rate * len(results), failures


@pytest.fixture(scope="module")
def error_results(judge):
    return judge.judge_sentences(UNGRAMMATICAL).sentences


def test_false_positive_rate(judge):
    results = judge.judge_sentences(GRAMMATICAL).sentences
    assert_failure_rate(results, lambda result: not result.grammatical, 0.03)


def test_false_negative_rate(error_results):
    assert_failure_rate(error_results, lambda result: result.grammatical is not False, 0.1)


def test_exact_correction_rate(error_results):
    expected = {text: correction for text, correction, _ in ERROR_CASES}
    assert_failure_rate(error_results, lambda r: r.corrected != expected[r.text], 0.2)


def test_issue_type_accuracy_of_exact_corrections(error_results):
    expected = {(text, correction): [issue_type] for text, correction, issue_type in ERROR_CASES}
    results = [result for result in error_results if (result.text, result.corrected) in expected]
    assert_failure_rate(
        results, lambda r: [issue.type for issue in r.issues] != expected[r.text, r.corrected], 0.1
    )


def test_minimal_pair_accuracy(judge, error_results):
    corrected = judge.judge_sentences(correction for _, correction, _ in ERROR_CASES).sentences
    probabilities = {a.text: b.probability for a, b in zip(error_results, corrected, strict=True)}
    assert_failure_rate(error_results, lambda r: r.probability >= probabilities[r.text], 0.03)


def test_false_negative_rate_on_shuffled_words(judge):
    random, word_lists = Random(0), [text[:-1].split() for text in GRAMMATICAL]
    texts = [
        " ".join([words[0], *random.sample(words[1:], len(words) - 1)]) + "."
        for words in word_lists
        if len(words) >= 8
    ]
    assert_failure_rate(judge.judge_sentences(texts).sentences, lambda r: r.grammatical, 0.1)


def test_false_positive_rate_on_sentences_of_several_windows(judge):
    starts = ("The ", "We ", "She ", "He ", "My ", "They ")
    clauses = [text[0].lower() + text[1:-1] for text in GRAMMATICAL if text.startswith(starts)]
    texts = [f"It was late; {'; '.join(group)}." for group in batched(clauses, 10, strict=False)]
    assert_failure_rate(judge.judge_sentences(texts).sentences, lambda r: not r.grammatical, 0.25)


def test_ignoring_the_only_issue_type_accepts_the_sentence(judge, error_results):
    results = [
        judge.judge(result.text, ignore=[result.issues[0].type]).sentences[0]
        for result in error_results
        if len(result.issues) == 1 and result.issues[0].type != "structure"
    ]
    assert_failure_rate(results, lambda result: not result.grammatical, 0.1)


def test_agreement_issues_cite_their_cause(error_results):
    results = [r for r in error_results if [issue.type for issue in r.issues] == ["agreement"]]
    assert len(results) >= 10
    assert_failure_rate(results, lambda result: result.issues[0].cause is None, 0.25)


@pytest.mark.parametrize(
    ("texts", "status"), [(NON_ENGLISH, "not_english"), (NONSTANDARD_ENGLISH, "judged")]
)
def test_language_detection_accuracy(judge, texts, status):
    assert_failure_rate(judge.judge_sentences(texts).sentences, lambda r: r.status != status, 0.1)
