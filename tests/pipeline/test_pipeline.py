from dataclasses import replace
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gramjudge import InputError, Judge
from gramjudge.options import Options
from invariants import assert_invariants, assert_invariants_with_options, generate_texts
from stubs import GAP_ERRORS, TOKEN_ERRORS, create_stub_bundle, create_stub_judge

FILLER = "we walked to the market, and my aunt bought some fresh bread; " * 10


@pytest.fixture(scope="module")
def judge():
    return create_stub_judge(threads=2)


def get_flagged_texts(judge, text, **options):
    (sentence,) = judge.judge(text, **options).sentences
    assert_invariants(text, sentence)
    return [text[issue.start : issue.end] for issue in sentence.issues]


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(
    generate_texts([*TOKEN_ERRORS, *GAP_ERRORS, "The", "the", "we", "whereas", "Paris"]),
    st.sampled_from([None, 1.0]),
    st.sampled_from([[], ["spelling", "article", "extra_word", "punctuation"]]),
)
def test_invariants_hold_for_any_text(judge, text, threshold, ignore):
    assert_invariants_with_options(judge, text, threshold, ignore)


@pytest.mark.parametrize(
    ("text", "corrected", "issue_types"),
    [
        ("The dogs bark.", "The dogs bark.", []),
        ("The dogs barks.", "The dogs bark.", ["agreement"]),
        ("She is engineer.", "She is an engineer.", ["article"]),
        ("The very gardin is old.", "The garden is old.", ["extra_word", "spelling"]),
        ("We like the zorblat.", "We like the zorblat.", ["spelling"]),
        ("Whereas the dogs bark.", "Whereas the dogs bark.", ["structure"]),
    ],
)
def test_predictions_become_issues_in_text_order(judge, text, corrected, issue_types):
    (sentence,) = judge.judge(text).sentences
    assert sentence.corrected == corrected
    assert [issue.type for issue in sentence.issues] == issue_types


def test_threshold_is_inclusive_and_changes_no_probability(judge):
    text = "The dogs barks."
    probability = judge.judge(text).sentences[0].probability
    accepted, rejected = (judge.judge(text, threshold=probability * f) for f in (1, 1.001))
    assert (accepted.grammatical, rejected.grammatical) == (True, False)
    assert accepted.threshold == accepted.sentences[0].probability == probability


def test_low_confidence_edit_is_reported_only_as_a_fallback(judge):
    assert get_flagged_texts(judge, "We swam.", threshold=1.0) == ["swam"]
    assert get_flagged_texts(judge, "We swam and it barks.", threshold=1.0) == ["barks"]
    assert get_flagged_texts(judge, f"We swam; {FILLER}it barks.", threshold=1.0) == ["barks"]


def test_each_error_of_a_long_sentence_is_reported_once(judge):
    words = FILLER.split()
    for index in range(0, len(words), 5):  # also in the tokens that two windows share
        text = " ".join(["It barks;", *words[:index], "gardin", *words[index:]])
        assert get_flagged_texts(judge, text) == ["barks", "gardin"]


def test_windows_may_complete_in_any_order_and_be_retried(judge):
    text = f"It barks; {FILLER}in the gardin."
    job = judge.create_job(text, Options())
    assert len(job.tasks) > 2
    for task in [job.tasks[-1], *reversed(job.tasks), job.tasks[0]]:
        judge.pipeline.process_batch([task])
    assert job.build_judgement() == judge.judge(text)


def test_requests_in_one_batch_keep_their_own_options(judge):
    text, options = "The gardin barks.", [{}, {"ignore": ["spelling"]}, {"threshold": 0.0}]
    jobs = [judge.create_job(text, Options(**values)) for values in options]
    judge.pipeline.process_batch([task for job in jobs for task in job.tasks])
    assert [job.build_judgement() for job in jobs] == [judge.judge(text, **o) for o in options]
    assert [len(job.build_judgement().sentences[0].issues) for job in jobs] == [2, 1, 0]


def test_typography_does_not_change_the_probability(judge):
    text = "\ufeffThey  doesn’t like\r\ncold\u00a0weather. 😀"
    (expected,) = judge.judge("They doesn't like cold weather.").sentences
    (actual,) = judge.judge(text).sentences
    assert actual.probability == expected.probability
    (issue,) = actual.issues
    assert (text[issue.start : issue.end], issue.suggestions) == ("doesn’t", ["don’t"])


def test_utf16_offsets(judge):
    text = "Hi 😀😀. 🐕 The dogs barks at night."
    sentence = judge.judge(text, offsets="utf16").sentences[-1]
    (issue,) = sentence.issues
    units = text.encode("utf-16-le")
    assert units[2 * issue.start : 2 * issue.end].decode("utf-16-le") == "barks"
    assert units[2 * sentence.start : 2 * sentence.end].decode("utf-16-le") == sentence.text


def test_blank_and_non_english_sentences_skip_inference():
    judge = create_stub_judge()
    assert judge.judge(" \n").sentences == []
    judgement = judge.judge_sentences(["", "42 😀", "https://a.example", "Я люблю читать книги."])
    assert [sentence.status for sentence in judgement.sentences] == [*["blank"] * 3, "not_english"]
    assert judgement.grammatical is None and judge.pipeline.backend.batches == []


def test_bundle_without_a_detector_reports_structure_issues():
    judge = Judge(replace(create_stub_bundle(), neural=None))
    text = "The the dog will visit the garden."
    (sentence,) = judge.judge(text, threshold=1.0, ignore=["spelling"], words=["x"]).sentences
    assert_invariants(text, sentence)
    assert [issue.type for issue in sentence.issues] == ["structure"]
    assert "detector" not in {feature.kind for feature in sentence.evidence.features}


def test_stream_is_lazy(judge):
    texts = (f"The room {number} is empty." for number in count(2))
    actual = [judgement.sentences[0].text for judgement in islice(judge.stream(texts), 2)]
    assert actual == ["The room 2 is empty.", "The room 3 is empty."]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threshold": 2}, "threshold is 2"),
        ({"ignore": ["structure"]}, "ignore.0"),
        ({"treshold": 1}, "treshold"),
    ],
)
def test_error_names_the_invalid_option(judge, options, message):
    with pytest.raises(InputError, match=message):
        judge.judge("Hello.", **options)
