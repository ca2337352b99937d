import pytest

from gramjudge.bundle.loader import get_default_bundle_directory
from gramjudge.bundle.serialisation import read_record
from gramjudge.correction.clause_boundaries import iter_comma_splices
from gramjudge.correction.edits import Edit, apply_edits
from gramjudge.correction.exact_errors import find_exact_errors
from gramjudge.correction.meaning_guard import changes_meaning
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.tokeniser import detokenise, tokenise
from gramjudge.text.windows import Window


@pytest.fixture(scope="module")
def lexicon():
    return read_record(Lexicon, get_default_bundle_directory(), "lexicon")


def correct_text(text, lexicon):
    words = tokenise(text).words
    edits = find_exact_errors(Window(words, 0, len(words)), ["X"] * len(words), lexicon)
    return detokenise(apply_edits(words, edits))


def split_tagged(text):
    return zip(*(token.split("/") for token in text.split()), strict=True)


CORRECTIONS = """
A old dog ate a onion in a hour. | An old dog ate an onion in an hour.
It is an useful and an European tool. | It is a useful and a European tool.
Dont ask why she isnt here. | Don't ask why she isn't here.
Im sure youre right. | I'm sure you're right.
We can;t stay and he did'nt call. | We can't stay and he didn't call.
She doesn care, and Ana cant come. | She doesn't care, and Ana can't come.
They buyed what he had writed. | They bought what he had written.
This road is more longer than ours. | This road is longer than ours.
It was the most fastest train. | It was the fastest train.
The bus is more cheap than a taxi. | The bus is cheaper than a taxi.
Gold is expensiver than tin. | Gold is more expensive than tin.
I can't advice you. | I can't advise you.
That was the most bad meal. | That was the worst meal.
It is not as colder as Oslo. | It is not as cold as Oslo.
She is enough strong to lift it. | She is strong enough to lift it.
I have worked here since six months. | I have worked here for six months.
Phone me as soon as he will land. | Phone me as soon as he lands.
We have sold the piano last year. | We sold the piano last year.
If we would have a car, we would drive. | If we had a car, we would drive.
Seldom we have eaten so well. | Seldom have we eaten so well.
Not only she sang, but she also danced. | Not only did she sing, but she also danced.
I wonder why did they leave. | I wonder why they left.
Do you remember where are my keys? | Do you remember where my keys are?
Please pick up them. | Please pick them up.
She has 40 years old. | She is 40 years old.
He wants that we wait. | He wants us to wait.
They explained us the plan. | They explained the plan to us.
We often do many mistakes. | We often make many mistakes.
Although it rained all day, but we went. | Although it rained all day, we went.
We sat in the the shade. | We sat in the shade.
You need a ticket need a ticket here. | You need a ticket here.
"""
GRAMMATICAL = """
An honest man sent an MP a one-off invitation to a university.
Let a equal ten, where a is even and vitamin a occurs.
She opened an historic hotel with an FBI agent.
He rose early, as was his wont, despite their cant.
Kim and Im wrote from Freiburg im Breisgau.
The town needs more older workers who learn more faster.
The car speeded up, and they dwelled on it.
There is more good than you think.
He is more old than wise.
It has been dry since two years ago.
I will come as soon as you will let me.
When it will end is unclear.
I have forgotten yesterday.
If he would have me, I would stay.
Not only I was late, but you were too.
I wonder how much is the truth.
Find the lane and turn down it.
I have two years left.
Will success change her, or is it a threat to success?
I would rather walk to town than to school.
Please remember me to your family.
We wouldn't've gone.
He had had enough, day after day after day.
The Old Bridge The Old Bridge is closed.
"""


@pytest.mark.parametrize("row", CORRECTIONS.strip().splitlines())
def test_error_is_corrected(lexicon, row):
    text, expected = row.split(" | ")
    assert correct_text(text, lexicon) == expected


@pytest.mark.parametrize("text", GRAMMATICAL.strip().splitlines())
def test_similar_grammatical_sentence_is_unchanged(lexicon, text):
    assert correct_text(text, lexicon) == text


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("It/PRP was/VBD late/JJ ,/, we/PRP ran/VBD home/RB", "It was late. We ran home."),
        (
            "It/PRP was/VBD late/JJ ,/, however/RB ,/, we/PRP ran/VBD home/RB",
            "It was late; however, we ran home.",
        ),
        ("When/WRB it/PRP rained/VBD ,/, we/PRP ran/VBD home/RB", None),
        ("It/PRP was/VBD late/JJ ,/, Ana/NNP said/VBD today/NN", None),
        ("It/PRP is/VBZ not/RB red/JJ ,/, it/PRP is/VBZ pink/JJ", None),
        ("It/PRP was/VBD late/JJ ,/, so/IN we/PRP ran/VBD home/RB", None),
    ],
)
def test_only_a_plain_comma_splice_is_found(tagged, expected):
    words, tags = split_tagged(f"{tagged} ./.")
    edits = list(iter_comma_splices(words, tags))
    assert (detokenise(apply_edits(words, edits)) if edits else None) == expected


@pytest.mark.parametrize(
    ("tagged", "start", "end", "new", "is_rejected"),
    [
        ("We/PRP arent/VBP late/JJ", 1, 2, "are", True),
        ("We/PRP arent/VBP late/JJ", 1, 2, "are n't", False),
        ("We/PRP are/VBP late/JJ", 1, 2, "are not", True),
        ("We/PRP do/VBP n't/RB need/VB no/DT help/NN", 4, 5, "any", False),
        ("I/PRP do/VBP n't/RB ,/, no/DT one/NN does/VBZ", 4, 5, "", True),
        ("We/PRP no/VBP him/PRP", 1, 2, "know", False),
        ("a/DT three/CD cats/NNS", 1, 2, "", True),
        ("a/DT 3/CD cats/NNS", 0, 1, "", False),
        ("in/IN Oslo/NNP city/NN", 1, 2, "the", True),
        ("in/IN Londn/NNP", 1, 2, "London", False),
        ("Ana/NNP is/VBZ ill/JJ ,/, she/PRP stays/VBZ", 3, 5, "", True),
        ("Ana/NNP is/VBZ ill/JJ ,/, she/PRP stays/VBZ", 3, 4, "", True),
        ("Ana/NNP ,/, is/VBZ ill/JJ", 1, 2, "", False),
        ("go/VB with/IN out/RP help/NN", 2, 3, "", True),
        ("it/PRP is/VBZ late/JJ and/CC kids/NNS want/VBP to/TO they/PRP go/VBP", 7, 8, "", True),
        ("go/VB with/IN out/RP help/NN", 1, 3, "without", False),
        ("then/RB parents/NNS stay/VBP", 1, 2, "", True),
        ("My/PRP$ aunt/NN she/PRP sings/VBZ", 2, 3, "", False),
        ("because/IN they/PRP they/PRP left/VBD", 1, 2, "", False),
    ],
)
def test_edit_may_not_change_the_meaning(lexicon, tagged, start, end, new, is_rejected):
    words, tags = split_tagged(tagged)
    edit = Edit(start, end, tuple(new.split()))
    assert changes_meaning(words, tags, edit, lexicon) == is_rejected
