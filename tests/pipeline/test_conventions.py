"""The options `strict` and `variety`, through the pipeline."""

from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from invariants import assert_invariants, generate_texts
from stubs import create_stub_judge

FRAGMENT = "Because the shop on the corner was closed."


@pytest.fixture(scope="module")
def stub_judge():
    return create_stub_judge()


def list_issues(judge, text, **options):
    sentences = judge.judge(text, **options).sentences
    for sentence in sentences:
        assert_invariants(text, sentence)
    return [(i.code, text[i.start : i.end], i.suggestions) for s in sentences for i in s.issues]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (FRAGMENT, ("subordinate_fragment", FRAGMENT, [])),
        ("Best wishes", ("fragment", "Best wishes", [])),
        ("Dear Anna,", ("fragment", "Dear Anna,", [])),
        ("Children who read every day are more able to", ("cut_off", "to", [])),
        ("We live in a small town", ("missing_final_stop", "", ["."])),
        ("Where does your sister work", ("missing_final_stop", "", ["?"])),
        ("My aunt (who is a nurse lives in Leeds.", ("unclosed_bracket", "(", [])),
        ('He said, "I will call you tomorrow.', ("unclosed_quotation", '"', [])),
    ],
)
def test_strict_reports_what_the_default_does_not(judge, text, expected):
    assert list_issues(judge, text, strict=True) == [expected]
    assert expected not in list_issues(judge, text)


def test_quotation_may_close_in_a_later_sentence_of_the_same_text(stub_judge):
    sentences = ['We like "the dog.', 'We like the boy."']
    assert list_issues(stub_judge, " ".join(sentences), strict=True) == []
    separate = stub_judge.judge_sentences(sentences, strict=True).sentences
    assert [sentence.grammatical for sentence in separate] == [False, True]


def test_fragment_leaves_room_for_other_issues(judge):
    issues = list_issues(judge, "Because my older brother have a big dog.", strict=True)
    assert [issue[1:] for issue in issues] == [("Because my older", []), ("have", ["has"])]


def test_headings_list_items_and_table_cells_are_exempt(judge):
    text = "# My day\n\n- green apples\n- we need milk\n\n| red car | blue car |\n|---|---|\n"
    assert list_issues(judge, text, strict=True, markup="markdown") == []
    assert list_issues(judge, "<h1>My day</h1><p>My day</p>", strict=True, markup="html") == [
        ("fragment", "My day", [])
    ]


def test_long_sentence_reports_only_the_violation(stub_judge):
    text = "We like the color and " + "we like the dog and " * 30 + "we like the boy"
    assert list_issues(stub_judge, text, strict=True, variety="en-GB") == [
        ("american_spelling", "color", ["colour"]),
        ("missing_final_stop", "", ["."]),
    ]


def test_suggestion_and_message_follow_the_variety(judge):
    for variety, expected in [("en-GB", "favours"), ("en-US", "favors")]:
        for verb in ("favor", "favour"):
            sentence = judge.judge(f"She always {verb} him.", variety=variety).sentences[0]
            assert sentence.corrected == f"She always {expected} him."
            assert f'"{expected}"' in sentence.issues[0].message


def test_violations_are_features_and_the_evidence_sums(stub_judge):
    text, options = "We like the color", {"strict": True, "variety": "en-GB"}
    sentence = stub_judge.judge(text, **options).sentences[0]
    features, probability = sentence.evidence.features, sentence.probability
    spans = {feature.pattern: text[feature.start : feature.end] for feature in features}
    assert (spans["variety"], spans["strict"]) == ("color", "")
    total = sum(feature.contribution for feature in features) + sentence.evidence.remainder
    assert total == pytest.approx(log(probability / (1 - probability)))
    assert sentence.evidence.remainder == pytest.approx(
        stub_judge.judge(text).sentences[0].evidence.remainder
    )
    assert sentence.corrected == "We like the colour."


def test_ignore_and_words_restore_the_default_probability(stub_judge):
    text, options = "We like the color (a lot", {"strict": True, "variety": "en-GB"}
    expected = stub_judge.judge(text).sentences[0].probability
    for extra in (
        {"ignore": ["spelling", "punctuation"]},
        {"ignore": ["punctuation"], "words": ["Color"]},
    ):
        sentence = stub_judge.judge(text, **options, **extra).sentences[0]
        assert sentence.probability == expected and not sentence.issues


def test_suggestions_false_keeps_the_probability_and_the_spans(stub_judge):
    text, options = "The dogs barks at the color", {"strict": True, "variety": "en-GB"}
    expected = stub_judge.judge(text, **options).sentences[0]
    sentence = stub_judge.judge(text, suggestions=False, **options).sentences[0]
    assert (sentence.probability, sentence.corrected) == (expected.probability, text)
    assert [text[issue.start : issue.end] for issue in sentence.issues] == ["barks", "color", ""]


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    text=generate_texts("Because the dogs barks color colour gardin very and to engineer".split()),
    variety=st.sampled_from(["en-GB", "en-US"]),
    ignore=st.sampled_from([[], ["agreement", "extra_word"], ["spelling", "article"]]),
    use_stub=st.booleans(),
)
def test_invariants_hold(judge, stub_judge, text, variety, ignore, use_stub):
    selected = stub_judge if use_stub else judge
    list_issues(selected, text, strict=True, variety=variety, ignore=ignore)
