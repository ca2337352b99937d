import textwrap

import pytest

from gramjudge.text.segmenter import split_sentences


def split_text(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    "annotated",
    [
        "Dr. Rao paid 3.50 at 5 p.m. on Monday. |She left.",
        "We sell pens, ink, etc. |They are cheap.",
        "I like fruit, e.g. Spanish oranges.",
        "J. K. Moss lives in the U.S. with her son.",
        "I went home.|Then I slept.",
        "i went home. |then i slept",
        "Dear Sir,\n|I am writing to complain.\n\n|Best wishes,\n|Anna",
        "My Summer Holiday\r\n|Last year we went to Peru.",
        '"Are you sure?" she asked. |"Yes." |He left.',
        '"Stop!" Maria shouted.',
        "Things to do:\n|- wash the car\n|- call Mum",
        "I waited... and waited. |Really?! |Yes 😀",
        "Open notes.txt or www.school.example/a.b now.",
    ],
)
def test_boundaries(annotated):
    assert split_text(annotated.replace("|", "")) == [part.strip() for part in annotated.split("|")]


@pytest.mark.parametrize("width", [32, 40, 55, 72, 80])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wrapping_changes_no_boundary(width, newline):
    text = (
        "Last March my cousin Elena and I visited Lisbon, Porto and Faro with Uncle Pedro. "
        "We paid 120 euros, which I thought was fair - although Elena said English tourists pay "
        "more. "
        "On Sunday I flew home."
    )
    wrapped = newline.join(textwrap.wrap(text, width))
    assert [" ".join(sentence.split()) for sentence in split_text(wrapped)] == split_text(text)


def test_blank_text_has_no_sentences():
    assert split_text("\ufeff \n\n\t") == []
