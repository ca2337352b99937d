"""The correction search, against a backend whose errors depend on the whole sentence."""

from dataclasses import replace

import pytest

import stubs
from gramjudge.correction.search import TOKEN_BUDGET
from stubs import StubBackend, create_stub_judge

FILLER = "we like the garden and the people always work in the quiet room near the old system"


@pytest.fixture
def create_judge(monkeypatch):
    """`errors` maps a phrase to the token errors of every window that contains it."""
    predict_window = StubBackend._predict_window

    def create(errors):
        def predict(self, window):
            text = " ".join(window.words).lower()
            found = {
                k: v for phrase, row in errors.items() if phrase in text for k, v in row.items()
            }
            monkeypatch.setattr(stubs, "TOKEN_ERRORS", found)
            return predict_window(self, window)

        monkeypatch.setattr(StubBackend, "_predict_window", predict)
        return create_stub_judge()

    return create


def judge_sentence(judge, text, **options):
    return judge.judge_sentences([text], threshold=0.9, **options).sentences[0]


def test_only_one_of_two_rival_edits_is_applied(create_judge):
    judge = create_judge({"dogs barks": {"dogs": (0.2, "{BASE}"), "barks": (0.4, "{BASE}")}})
    sentence = judge_sentence(judge, "The dogs barks.")
    assert sentence.corrected == "The dogs bark."
    assert len(sentence.issues) == 1


def test_edit_that_a_recheck_would_reverse_is_not_suggested(create_judge):
    judge = create_judge({"does": {"does": (2.0, "do")}, " do ": {"do": (4.0, "{UNKNOWN}")}})
    (issue,) = judge_sentence(judge, "It does work.").issues
    assert issue.suggestions == []


def test_uncovered_error_is_corrected_in_a_later_round(create_judge):
    judge = create_judge({"very": {"very": (3.0, "")}, "the dogs": {"barks": (3.0, "{BASE}")}})
    sentence = judge_sentence(judge, "The very dogs always barks.")
    assert sentence.corrected == "The dogs always bark."
    assert len(sentence.issues) == 2


def test_edits_that_depend_on_each_other_are_one_issue(create_judge):
    judge = create_judge({"very": {"very": (3.0, "")}, "dogs barks": {"barks": (3.0, "{BASE}")}})
    text = "The dogs very barks."
    (issue,) = judge_sentence(judge, text).issues
    assert (text[issue.start : issue.end], issue.suggestions) == ("very barks", ["bark"])


@pytest.mark.parametrize(("logit", "pass_count"), [(4.0, 1), (0.3, 2)])
def test_long_window_is_rescored_only_around_a_doubtful_edit(create_judge, logit, pass_count):
    judge = create_judge({"barks": {"barks": (logit, "{BASE}")}})
    text = f"{FILLER} while dogs barks and {FILLER}."
    assert judge_sentence(judge, text).corrected == text.replace("barks", "bark")
    _, *later_batches = judge.pipeline.backend.batches
    assert len(later_batches) == pass_count - 1
    assert all(len(window.split()) < TOKEN_BUDGET / 2 for (window,) in later_batches)


def test_searches_of_one_batch_share_their_passes():
    judge = create_stub_judge(threads=1)
    judge.judge_sentences(["The dogs barks.", "We like the gardin."])
    assert judge.pipeline.backend.batches[1] == ["The dogs bark .", "We like the garden ."]


def test_exact_error_fails_a_sentence_that_the_network_accepts():
    text = "We dont bark."
    (sentence,) = create_stub_judge().judge(text).sentences
    assert (sentence.grammatical, sentence.corrected) == (False, "We don't bark.")
    (feature,) = (f for f in sentence.evidence.features if f.pattern == "exact error")
    assert text[feature.start : feature.end] == "dont"


@pytest.mark.parametrize("options", [{}, {"ignore": ["spelling"]}])
def test_without_suggestions_the_score_and_the_spans_remain(options):
    judge, text = create_stub_judge(), "The dogs barks in the gardin."
    (expected,) = judge.judge(text, **options).sentences
    judge.pipeline.backend.batches.clear()
    (actual,) = judge.judge(text, suggestions=False, **options).sentences
    assert replace(actual, issues=[]) == replace(expected, issues=[], corrected=text)
    assert [(i.start, i.end, i.type, i.suggestions) for i in actual.issues] == [
        (i.start, i.end, i.type, []) for i in expected.issues
    ]
    assert options or len(judge.pipeline.backend.batches) == 1
