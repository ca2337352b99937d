import pytest

from gramjudge.pipeline.preprocessing import preprocess_text


@pytest.fixture
def preprocess(judge):
    return lambda source, markup="plain": preprocess_text(
        source, "codepoints", judge.bundle.lexicon, markup=markup
    )


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("We need more equip-\nment.", "We need more equipment."),
        ("We need more equip- \r\n  ment.", "We need more equipment."),
        ("We need more equip\xad\nment.", "We need more equipment."),
        ("Put it in the book-\ncase.", "Put it in the bookcase."),
        ("We met Kowal-\nczykowski.", "We met Kowalczykowski."),
        ("A well- \nknown day-to-\nday task.", "A well-known day-to-day task."),
        ("WE NEED MORE EQUIP-\nMENT.", "We need more equipment."),
        ("It 's late and we do n't care .", "It's late and we don't care."),
        ('He said , " I \'m here . "', 'He said, "I\'m here."'),
        ("She -LRB- Ann -RRB- left .", "She (Ann) left."),
        ("MR. GREEN CANNOT VISIT THE US ON MONDAY.", "Mr. Green can not visit the US on Monday."),
        (
            "I RECIEVE IT AT 8 P.M. FROM WOJCIECHOWSKA.",
            "I recieve it at 8 p.m. from Wojciechowska.",
        ),
        ("Open src/main.rs, ~/.profile or C:\\Data\\old.", "Open X, X or X."),
    ],
)
def test_typed_text_has_the_tokens_of_clean_text(preprocess, typed, clean):
    assert [s.tokens.words for s in preprocess(typed)] == [preprocess(clean)[0].tokens.words]


@pytest.mark.parametrize("markup", ["markdown", "html"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hyphenated_words_are_joined_in_markup(preprocess, markup, newline):
    (sentence,) = preprocess(f"Buy equip-{newline}ment.", markup)
    assert sentence.tokens.words == ["Buy", "equipment", "."]


def test_alternatives_are_not_paths(preprocess):
    assert not preprocess("He/she/it runs 5 km/h and/or walks.")[0].labels


@pytest.mark.parametrize(
    "annotated",
    [
        "We close at 9 p.m. |Visitors must leave.",
        "We close at 9 p.m. |Maria locks the door.",
        "We close at 9 p.m. |I lock the door.",
        "At 9 p.m. I lock the door.",
        "When we close at 9 p.m. Maria locks the door.",
        "We close at 9 p.m. Friday and open at 8 a.m. Eastern Time.",
        "Oranges have vitamin C. |Doctors recommend them.",
        "She got an A. |Everyone was pleased.",
        "I live in the U.S. |Prices are high.",
        "He said the U.S. Army was there.",
        "I read that John F. Kennedy met H. L. Brown and J. Smith.",
        "WE CLOSE AT 9 P.M. |WE OPEN AT 8 A.M. ON MONDAY.",
        'He said , " Go home . " |We left .',
    ],
)
def test_sentence_boundaries(preprocess, annotated):
    expected = [part.strip() for part in annotated.split("|")]
    assert [sentence.text for sentence in preprocess(annotated.replace("|", ""))] == expected


SPANISH = "Ayer fuimos al mercado con mis abuelos. La fruta era natural. Yo he comprado pan."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (SPANISH, [False] * 3),
        (SPANISH + " I like the market.", [False] * 3 + [True]),
        (SPANISH + "\n\nFruit costs less.", [False] * 3 + [True]),
        ("Ich war gestern in Berlin. Die Hand war warm.", [False] * 2),
        ("Yesterdey i goed to scool. Frends playd futbol. It was a good day.", [True] * 3),
        (
            "I wrote this for you. Mis hermanos quieren jugar con los niños después. We like it.",
            [True, False, True],
        ),
    ],
)
def test_language_depends_on_the_paragraph(preprocess, source, expected):
    assert [sentence.status == "judged" for sentence in preprocess(source)] == expected


def test_a_listed_sentence_has_no_context(preprocess):
    sentences = ["Ich war gestern mit meiner Schwester zu Hause.", "Die Hand war warm."]
    assert [sentence.status for sentence in preprocess(sentences)] == ["not_english", "judged"]


@pytest.mark.parametrize(
    ("markup", "source"),
    [
        ("markdown", "| red |\n|-|\n\n- green\n- blue.\n\nwhite"),
        ("html", "<td> red</td><li><p>green<li>blue.<li></li><p>white"),
    ],
)
def test_an_item_without_a_final_stop_needs_no_capital(preprocess, markup, source):
    first_words = [sentence.tokens.words[0] for sentence in preprocess(source, markup)]
    assert first_words == ["Red", "Green", "blue", "white"]
