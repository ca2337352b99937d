import pytest

from stubs import TOKEN_ERRORS, create_stub_judge


@pytest.fixture
def judge():
    return create_stub_judge()


def test_ignored_error_is_corrected_before_the_sentence_is_scored_again(judge):
    (sentence,) = judge.judge("We like the gardin.", ignore=["spelling"]).sentences
    assert judge.pipeline.backend.batches[-1] == ["We like the garden ."]
    assert sentence.grammatical and sentence.corrected == "We like the gardin."


@pytest.mark.parametrize(
    ("text", "ignore"),
    [
        ("The gardin barks.", "spelling"),
        ("The very very old dog barks.", "extra_word"),
        ("She is engineer and it barks.", "article"),
    ],
)
def test_other_errors_keep_their_source_offsets(judge, text, ignore):
    (issue,) = judge.judge(text, ignore=[ignore]).sentences[0].issues
    assert text[issue.start : issue.end] == "barks"


def test_low_confidence_error_is_suppressed(judge):
    (expected,) = judge.judge("We swam.", threshold=0.9).sentences
    (issue,) = expected.issues
    assert judge.judge("We swam.", threshold=0.9, ignore=[issue.type]).grammatical


def test_vocabulary_word_is_replaced_by_a_placeholder(judge):
    text = "We put the sampels in the zorblat."
    assert len(judge.judge(text).sentences[0].issues) == 2
    (issue,) = judge.judge(text, words=["Zorblat"]).sentences[0].issues
    assert issue.suggestions[0] == "samples"
    assert ["We put the sampels in the system ."] in judge.pipeline.backend.batches
    assert judge.judge(text, words=["zorblat", "sampels"]).grammatical


def test_vocabulary_does_not_suppress_grammatical_errors(judge):
    assert judge.judge("The dogs barks.", words=["barks"]) == judge.judge("The dogs barks.")


def test_grammatical_sentence_is_not_edited(judge):
    text = "We met Quorvex at the station."
    assert judge.judge(text, words=["quorvex"]) == judge.judge(text)
    assert len(judge.pipeline.backend.batches) == 2


def test_vocabulary_covers_plurals_and_possessives(judge, monkeypatch):
    monkeypatch.setitem(TOKEN_ERRORS, "zorblats", (3.0, "{UNKNOWN}"))
    for text in "We like the zorblats.", "We like the zorblat's garden.":
        assert not judge.judge(text).grammatical
        assert judge.judge(text, words=["Zorblat"]).grammatical


@pytest.mark.parametrize(("entry", "expected"), [("ZorBlatt", "ZorBlatt"), ("zorblot", "zorblot")])
def test_vocabulary_supplies_suggestions(judge, entry, expected):
    (issue,) = judge.judge("We like the zorblat.", words=["other", entry]).sentences[0].issues
    assert issue.suggestions == [expected]


def test_exact_error_can_be_ignored(judge):
    (issue,) = judge.judge("We dont bark.").sentences[0].issues
    assert judge.judge("We dont bark.", ignore=[issue.type]).grammatical
