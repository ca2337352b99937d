import pytest

from gramjudge.conventions.variety import (
    convert_replacement,
    iter_foreign_spellings,
    load_spelling_table,
    order_suggestions,
)
from gramjudge.text.tokeniser import tokenise


def find_spellings(text, variety, first_tag="NN"):
    words = tokenise(text).words
    tags = [first_tag] + ["NN"] * (len(words) - 1)
    return [spelling for _, spelling in iter_foreign_spellings(words, tags, variety)]


@pytest.mark.parametrize(
    "pair",
    "color/colour center/centre traveled/travelled defense/defence analyze/analyse gray/grey"
    " maneuver/manoeuvre jewelry/jewellery skillful/skilful pediatric/paediatric".split(),
)
def test_each_variety_rejects_only_the_other_spelling(pair):
    american, british = pair.split("/")
    assert find_spellings(f"{american} {british}", "en-GB") == [british]
    assert find_spellings(f"{american} {british}", "en-US") == [american]


@pytest.mark.parametrize("variety", ["en-GB", "en-US"])
def test_words_of_both_varieties_are_accepted(variety):
    text = (
        "check program tire curb draft story meter practice license learned size prize prized"
        " advise exercise four hour tour analyses glamour dialogue organize hem acre enrolled"
    )
    assert find_spellings(text, variety) == []


def test_british_only_words_are_rejected_in_american_english():
    expected = ["check", "program", "tire", "organize"]
    assert find_spellings("cheque programme tyre organise", "en-US") == expected


@pytest.mark.parametrize(
    "text",
    [
        "We saw Pearl Harbor.", "Labor Day is near.", "Gray wrote it.", "It is COLOR.",
        'They write "color" there.', 'They write "color."', "See www.color.com or #color.",
    ],
)  # fmt: skip
def test_names_mentions_and_addresses_are_accepted(text):
    assert find_spellings(text, "en-GB") == []


def test_first_word_keeps_its_capital_unless_it_is_tagged_as_a_name():
    assert find_spellings('"Colors fade."', "en-GB") == ["Colours"]
    assert find_spellings("Honor smiled.", "en-GB", first_tag="NNP") == []


@pytest.mark.parametrize("variety", ["en-GB", "en-US"])
def test_no_correction_is_itself_rejected(variety):
    preferred = load_spelling_table(variety).preferred
    assert len(preferred) > 2000 and preferred.keys().isdisjoint(preferred.values())


@pytest.mark.parametrize(
    ("original", "replacement", "expected"),
    [
        ("colr", "color", "colour"),
        ("Colr", "Color", "Colour"),
        ("orgnize", "organize", "organise"),
        ("organize", "organized", "organized"),
        ("Day Labor", "Labor Day", "Labor Day"),
    ],
)
def test_replacement_is_respelt_except_for_names_and_oxford_spelling(
    original, replacement, expected
):
    converted = convert_replacement(replacement.split(), original.split(), "en-GB")
    assert " ".join(converted) == expected


def test_suggestions_are_ordered_by_variety():
    suggestions = ["the color", "collar", "Colour"]
    assert order_suggestions(suggestions, "en-GB") == ["collar", "Colour", "the color"]
    assert order_suggestions(suggestions[::-1], "en-US") == ["collar", "the color", "Colour"]
