import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from invariants import assert_invariants
from markup_sources import generate_sources
from stubs import create_stub_judge

STUB_JUDGE = create_stub_judge()
SOURCES = {
    "markdown": "# 😀 Pets\n\n```\nthe dog barks\n```\n\n😀 The *dogs* &amp; boys **barks**.",
    "html": "<h1>😀 Pets</h1><pre>dog barks</pre><p>😀 The <i>dogs</i> &amp; boys <b>barks</b>.",
}


@pytest.mark.parametrize("markup", SOURCES)
@pytest.mark.parametrize(
    ("unit", "encoding"), [("codepoints", "utf-32-le"), ("utf16", "utf-16-le")]
)
@pytest.mark.parametrize("is_split", [True, False])
def test_offsets_index_the_source(markup, unit, encoding, is_split):
    source, width = SOURCES[markup], len("a".encode(encoding))

    def get_text(start, end):
        return source.encode(encoding)[start * width : end * width].decode(encoding)

    (judgement,) = STUB_JUDGE.stream([source], split=is_split, markup=markup, offsets=unit)
    assert len(judgement.sentences) == 1 + is_split
    sentence = judgement.sentences[-1]
    assert get_text(sentence.start, sentence.end) == sentence.text
    assert [get_text(issue.start, issue.end) for issue in sentence.issues] == ["barks"]
    assert sentence.corrected == "bark".join(sentence.text.rsplit("barks", 1))
    words = [get_text(*span) for span in sentence.evidence.word_spans]
    assert words[-6:] == ["The", "dogs", "&amp;", "boys", "barks", "."]


def test_a_sentence_includes_its_own_delimiters():
    judgement = STUB_JUDGE.judge("- **We** swim. We [go.](x)", markup="markdown")
    assert [sentence.text for sentence in judgement.sentences] == ["**We** swim.", "We [go.](x)"]


def test_code_alone_is_blank():
    judgement = STUB_JUDGE.judge_sentences(["`dog barks`", "```\ndog\n```"], markup="markdown")
    assert [sentence.status for sentence in judgement.sentences] == ["blank", "blank"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(generate_sources(), st.sampled_from(["plain", "markdown", "html"]), st.booleans())
def test_invariants_hold_for_any_source(source, markup, is_split):
    (judgement,) = STUB_JUDGE.stream([source], split=is_split, markup=markup)
    for sentence in judgement.sentences:
        assert_invariants(source, sentence)


def test_a_message_names_inline_code_by_its_text(judge):
    (sentence,) = judge.judge("Then `sort` call the server.", markup="markdown").sentences
    assert sentence.corrected == "Then `sort` calls the server."
    assert '"X"' not in sentence.issues[0].message


def test_capitals_do_not_change_the_result(judge):
    sentences = ["She have two cats.", "I don't knows him.", "My sister lives in New York."]
    expected = [
        sentence.corrected.upper() for sentence in judge.judge_sentences(sentences).sentences
    ]
    uppercase = judge.judge_sentences(map(str.upper, sentences)).sentences
    assert [sentence.corrected for sentence in uppercase] == expected
    assert [sentence.grammatical for sentence in uppercase] == [False, False, True]
