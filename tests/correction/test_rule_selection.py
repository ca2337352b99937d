"""Each case is a sentence of word/TAG tokens, in which `[old > new]` marks the edit."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.error_classifier import classify_edit, explain_low_confidence_edit
from gramjudge.correction.messages import create_explanation
from gramjudge.notes.loader import load_notes
from gramjudge.syntax.tree import Tree

CASES = {
    "We/PRP look/VBP forward/RB to/TO [hear/VB > hearing] from/IN you/PRP":
        ("ing_after_preposition", 'In "look forward to", "to" is a preposition'),
    "We/PRP hope/VBP to/TO [hearing/VBG > hear] more/JJR": ("infinitives", 'After "hope to"'),
    "They/PRP enjoy/VBP [to/TO sing/VB > singing]": ("gerund_or_infinitive", 'After "enjoy"'),
    "They/PRP decided/VBD [leaving/VBG > to leave]": ("gerund_or_infinitive", 'After "decided"'),
    "He/PRP made/VBD us/PRP [to/TO >] wait/VB": ("verb_object_patterns", 'After "made us"'),
    "You/PRP must/MD [to/TO >] wait/VB": ("modal_verbs", 'After "must"'),
    "We/PRP [meet/VBP > met] two/CD days/NNS ago/RB": ("past_simple", '"two days ago" is'),
    "He/PRP [has/VBZ >] called/VBN yesterday/NN": ("past_simple", 'past simple: "called"'),
    "He/PRP [has/VBZ >] met/VBD us/PRP a/DT week/NN ago/RB": ("past_simple", '"a week ago" is'),
    "She/PRP [> is] working/VBZ": ("continuous_forms", '"working" needs an auxiliary'),
    "I/PRP [work/VBP > have worked] here/RB since/IN 2012/CD": ("present_perfect", '"since 2012"'),
    "He/PRP has/VBZ waited/VBN [since/IN > for] two/CD hours/NNS": ("since_for", '"two hours" is'),
    "Call/VB when/WRB you/PRP [will/MD land/VB > land]": ("time_clauses", 'After "when"'),
    "If/IN we/PRP [would/MD have/VB > had] run/VBN ,/, we/PRP would/MD have/VB won/VBN":
        ("conditionals", 'After "If"'),
    "I/PRP [am/VBP needing/VBG > need] it/PRP": ("stative_verbs", "a state"),
    "I/PRP was/VBD so/RB [boring/JJ > bored]": ("ed_ing_adjectives", "how someone feels"),
    "[Swim/VB > Swimming] is/VBZ fun/JJ": ("gerund_subjects", "subject of the sentence"),
    "It/PRP rained/VBD [,/, we/PRP > . We] left/VBD": ("comma_splice", '"It rained" is a complete'),
    "It/PRP rained/VBD [we/PRP > . We] left/VBD": ("run_on_sentences", '"It rained" is a complete'),
    "If/IN it/PRP rains/VBZ [> ,] we/PRP stay/VBP": ("introductory_comma", '"If it rains"'),
    "I/PRP ran/VBD [> ,] but/CC he/PRP walked/VBD": ("commas", 'before "but"'),
    "We/PRP [dont/VBP > do n't] mind/VB": ("contractions", 'apostrophe: "don\'t"'),
    "my/PRP$ [aunts/NNS > aunt 's] car/NN": ("possessive_apostrophe", '"aunt\'s"'),
    "It/PRP is/VBZ [more/RBR big/JJ > bigger]": ("comparatives", 'is "bigger", not "more big"'),
    "the/DT [most/RBS bad/JJ > worst] day/NN": ("comparatives", 'is "worst"'),
    "It/PRP is/VBZ [more/RBR >] easier/JJR": ("comparatives", '"easier" already'),
    "He/PRP is/VBZ [enough/RB tall/JJ > tall enough]": ("so_such_too_enough", "after an adjective"),
    "I/PRP wonder/VBP who/WP [is/VBZ she/PRP > she is]": ("indirect_questions", '"wonder who"'),
    "Seldom/RB [we/PRP have/VBP > have we] won/VBN": ("negative_inversion", 'After "Seldom"'),
    "I/PRP did/VBD n't/RB say/VB [nothing/NN > anything]":
        ("double_negatives", '"didn\'t" already'),
    "They/PRP [> do] not/RB care/VB": ("negation", '"care" needs an auxiliary'),
    "some/DT [advices/NNS > advice]": ("uncountable_nouns", '"advice" is uncountable'),
    "too/RB [much/JJ > many] cars/NNS": ("quantifiers", '"cars" is plural'),
    "one/CD of/IN my/PRP$ [friend/NN > friends]": ("plural_after_quantity", 'After "one of my"'),
    "We/PRP rely/VBP [in/IN > on] you/PRP": ("verb_prepositions", 'After "rely"'),
    "We/PRP met/VBD [at/IN > in] May/NNP": ("prepositions_of_time", 'With "May"'),
    "We/PRP [did/VBD > made] a/DT choice/NN": ("collocations", 'goes with "choice"'),
    "the/DT boy/NN [which/WDT > who] won/VBD": ("relative_pronouns", 'about "boy"'),
    "Help/VB [they/PRP > them]": ("pronoun_forms", 'After "Help"'),
    "She/PRP [> is] tall/JJ": ("missing_be", 'a form of "be"'),
    "Walk/VB [slow/JJ > slowly]": ("adjective_or_adverb", 'the adverb "slowly"'),
    "He/PRP is/VBZ [geting/VBG > getting] old/JJ": ("spelling_of_endings", 'added to "get"'),
    "The/DT two/CD old/JJ dogs/NNS did/VBD n't/RB bark/VB much/RB [,/, > .] We/PRP slept/VBD":
        ("comma_splice", '"The two old dogs did'),
    "The/DT two/CD very/RB old/JJ dogs/NNS did/VBD n't/RB bark/VB much/RB [,/, > .] I/PRP ran/VBD":
        ("comma_splice", '"The two very old … didn\'t bark much"'),
    "They/PRP get/VBP [invite/VB > invited]": (None, 'After "get", use the past participle'),
    # The analysis supports no reason for these edits.
    "It/PRP is/VBZ a/DT [big/JJ > serious] risk/NN": (None, '"big" does not fit'),
    "Say/VB [nothing/NN > anything]": (None, '"nothing" does not fit'),
    "Because/IN it/PRP rained/VBD [,/, > .] We/PRP left/VBD": (None, 'Write "." here'),
    "a/DT gift/NN [by/IN > from] Ann/NNP": (None, 'the preposition "from"'),
}  # fmt: skip


@pytest.fixture(scope="module")
def lexicon(judge):
    return judge.bundle.lexicon


def build_flat_tree(tagged_words):
    words, tags = zip(*(token.rsplit("/", 1) for token in tagged_words), strict=True)
    return Tree(list(words), tags, [("S", 0, len(words))])


@pytest.mark.parametrize("case", CASES)
def test_rule_and_message(case, lexicon):
    before, old, new, after = (part.split() for part in re.split(r"[\[>\]]", case))
    start, end = len(before), len(before) + len(old)
    tree = build_flat_tree(before + old + after)
    explanation = classify_edit(EditContext(tree, start, end, new, range(start, end), lexicon))
    expected_rule, expected_text = CASES[case]
    assert explanation.rule == expected_rule
    assert expected_text in explanation.message


TAGGED_WORDS = sorted({token for case in CASES for token in re.findall(r"[^\s\[]+/[^\s\]]+", case)})
WORDS = sorted({word for case in CASES for word in re.findall(r"[\w',.]+(?=[/\] ])", case)})


@settings(max_examples=500, derandomize=True, deadline=None)
@given(data=st.data(), tokens=st.lists(st.sampled_from(TAGGED_WORDS), min_size=1, max_size=6))
def test_any_edit_has_a_complete_message_and_an_existing_rule(data, tokens, lexicon):
    tree = build_flat_tree(tokens)
    start = data.draw(st.integers(0, len(tokens)))
    end = data.draw(st.integers(start, min(start + 2, len(tokens))))
    new = data.draw(st.lists(st.sampled_from(WORDS), min_size=int(start == end), max_size=2))
    explanation = classify_edit(EditContext(tree, start, end, new, range(start, end), lexicon))
    assert '""' not in explanation.message
    assert explanation.rule in (None, *load_notes())
    assert explanation.cause in (None, *range(start), *range(end, len(tokens)))


@pytest.mark.parametrize(
    ("top_code", "words", "tags", "expected_code"),
    [
        ("run_on", ["we"], ["PRP"], "check_sentence_boundary"),
        ("contraction_apostrophe", ["its"], ["PRP$"], "check_apostrophe"),
        ("word_choice", ["play"], ["VB"], "check_verb"),
        (None, ["play"], ["NN"], "check_noun"),
        (None, ["of"], ["IN"], "check_preposition"),
        (None, ["be", "affect"], ["VB", "VB"], "check_phrase"),
        (None, [], [], "check_missing_word"),
    ],
)
def test_low_confidence_message_names_what_to_check(top_code, words, tags, expected_code, lexicon):
    top = top_code and create_explanation(top_code)
    explanation = explain_low_confidence_edit(top, words, lexicon, tags)
    assert (explanation.code, explanation.rule) == (expected_code, None)
