import pytest

from gramjudge.correction.text_edits import expand_edit, render_edit
from gramjudge.text.tokeniser import tokenise
from stubs import LEXICON


@pytest.mark.parametrize(
    ("text", "start", "end", "replacement", "expected"),
    [
        ("I have dog.", 2, 2, "a", "I have a dog."),
        ("She gave.", 2, 2, "it", "She gave it."),
        ("However we left.", 1, 1, ",", "However, we left."),
        ("Dog barks.", 0, 0, "the", "The dog barks."),
        ("Paris hotel is full.", 0, 0, "the", "The Paris hotel is full."),
        ("The people are kind.", 0, 1, "", "People are kind."),
        ("We went to home.", 2, 3, "", "We went home."),
        ("We went to\r\nhome.", 2, 3, "", "We went\r\nhome."),
        ("We went\nto home.", 2, 3, "", "We went\nhome."),
        ("I like it it.", 3, 4, "", "I like it."),
        ("I think, that it works.", 2, 3, "", "I think that it works."),
        ("She's was here.", 1, 2, "", "She was here."),
        ("They's here.", 1, 2, "are", "They are here."),
        ("They doesn’t know.", 1, 2, "do", "They don’t know."),
        ("I wouldn't go.", 1, 2, "will", "I won't go."),
        ("I isn't late.", 1, 2, "am", "I am not late."),
        ("I can't do nothing.", 2, 3, "", "I can do nothing."),
        ("It rained, we left.", 2, 3, ".", "It rained. We left."),
        ("A well known poet.", 2, 2, "-", "A well-known poet."),
        ("My sister car is red.", 2, 2, "'s", "My sister's car is red."),
        ("Always we swim.", 0, 2, "we Always", "We always swim."),
        ("we swim.", 0, 1, "We", "We swim."),
    ],
)
def test_spacing_and_capitals(text, start, end, replacement, expected):
    tokens = tokenise(text)
    first, last, new = render_edit(
        text, tokens, *expand_edit(tokens.words, start, end, replacement.split(), LEXICON)
    )
    assert text[:first] + new + text[last:] == expected
