import unicodedata

import pytest

from gramjudge.text.tokeniser import detokenise, tokenise

CLEAN = "She said, \"I can't find José's well-known café.\""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I can't go.", "I ca n't go ."),
        ("We cannot pay $3.50, Mr. Li.", "We can not pay $ 3.50 , Mr. Li ."),
        ("a well-known fact - sadly", "a well - known fact -- sadly"),
        (
            "See https://a.example/x?y=1, or ann@b.example.",
            "See https://a.example/x?y=1 , or ann@b.example .",
        ),
        ("2. Buy milk 🥛", "Buy milk"),
        ('"Hi" (there)', "`` Hi '' ( there )"),
    ],
)
def test_tokenise(text, words):
    assert tokenise(text).words == words.split()


@pytest.mark.parametrize(
    "typed",
    [
        "She said, “I can’t find José’s well-known café.”",
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", "  "),
        CLEAN.replace(" find", "\r\nfind"),
        CLEAN.replace("well-", "well-\n"),
        "\ufeff" + CLEAN + " 👩‍🏫",
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("find", "fi\u00adnd"),
    ],
)
def test_typography_does_not_change_the_tokens(typed):
    assert tokenise(typed).words == tokenise(CLEAN).words


def test_detokenise_restores_clean_text():
    assert detokenise(tokenise(CLEAN).words) == CLEAN
