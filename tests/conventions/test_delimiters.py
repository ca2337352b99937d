import pytest

from gramjudge.conventions.delimiters import find_unclosed_delimiters
from gramjudge.text.tokeniser import tokenise


def find_unclosed(text):
    sentences = [tokenise(sentence).words for sentence in text.split("|")]
    unclosed = find_unclosed_delimiters(sentences)
    return [
        (number, sentences[number][index])
        for number, indices in enumerate(unclosed)
        for index in indices
    ]


@pytest.mark.parametrize(
    "text",
    [
        'He said, "Go."', '"I came.|I saw," he said.', "It rained.|(We left.|So did he.)",
        '"First paragraph.|"Second paragraph."', 'He said " go " twice.', 'It was "100%".',
        'She said "go "and left.', "It is 5\" long.", "Use [0, 1) here.", "Do a) this or b) that.",
        "I loved the '90s.", "'Tis the boys' day.", "He said, 'Go home.'", "I am sad :(",
    ],
)  # fmt: skip
def test_closed_delimiters_and_other_uses_are_accepted(text):
    assert find_unclosed(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A dog (a big one barked.|It left (fast).", [(0, "(")]),
        ("It is [sic (so) old.", [(0, "[")]),
        ('He left.|She said, “Stay.|He wrote "no" later.', [(1, "``")]),
        ("He said, 'Go home.", [(0, "`")]),
    ],
)
def test_unclosed_delimiter_is_located(text, expected):
    assert find_unclosed(text) == expected
