import re
from random import Random

import pytest

from gramjudge.text.tokeniser import detokenise, tokenise
from gramjudge_training.corpora.learners import AnnotatedSentence
from gramjudge_training.noise import sentence_errors
from gramjudge_training.noise.corruption import apply_changes, make_flat_tree
from gramjudge_training.noise.syllabus.selection import CONSTRUCTIONS, list_syllabus_errors
from gramjudge_training.noise.unfiltered_errors import UnfilteredInjector

# Each line names a generator, then gives a sentence with [grammatical>ungrammatical] words.
CASES = dict(
    line.split(": ")
    for line in """\
double_negation: I did not see [anything>nothing].
omit_do_in_question: Where [does he live>he lives]?
omit_do_in_negation: I [don't>no] like it.
insert_do_in_embedded_question: I know where [he lives>does he live].
invert_embedded_pronoun: I know where [she is>is she].
invert_embedded_noun_phrase: Do you know where [the bank is>is the bank]?
replace_question_tag: You swim, [don't you>isn't it]?
omit_inversion_after_negative_adverb: Never [have I>I have] seen it.
omit_inversion_after_correlative: Not only [did he sing>he sang], he danced.
insert_but_after_although: Although it rained, [we>but we] left.
insert_resumptive_object: Here is the book that I [bought>bought it].
insert_resumptive_subject: The man who [lives>he lives] here left.
replace_relative_with_what: Take everything [that>what] you need.
replace_who_with_which: The man [who>which] lives here left.
replace_gerund_with_infinitive: We enjoy [swimming>to swim].
replace_infinitive_with_gerund: We want [to swim>swimming].
replace_gerund_after_to: I look forward to [seeing>see] you.
insert_to_after_causative: Let me [go>to go].
replace_infinitive_with_that_clause: I want [him to>that he] leave.
replace_that_clause_with_infinitive: I suggest [that he>him to] leave.
omit_dative_preposition: She explained [to me>me] the rule.
replace_gerund_after_preposition: He left without [paying>pay] the bill.
replace_coordinated_gerund: I like reading and [writing>to write].
replace_coordinated_infinitive: I want to sit down and [read>reading] a book.
misinflect_perfect_participle: Having [eaten>eat], we left.
misinflect_opening_participle: [Walking>Walk] in the park, we met.
replace_inflected_comparative: She is [taller>more tall] than me.
inflect_long_adjective: It is [more expensive>expensiver] than gold.
regularise_comparative: It is [better>more good] than gold.
replace_so_before_result_clause: It was [so>too] cold that we left.
replace_such_with_so: It was [such>so] a cold day.
insert_much_after_too: It is [too>too much] cold.
pluralise_adjective: I like the [different>differents] cars.
replace_experiencer_adjective: I am [interested>interesting] in art.
replace_stimulus_adjective: The film was [boring>bored].
move_enough_before_adjective: He is [old enough>enough old].
move_adverbial_before_object: I love [music very much>very much music].
regularise_plural: Two [children>childs] sang.
double_plural: Two [children>childrens] sang.
pluralise_mass_noun: I need [advice>advices].
omit_plural_possessive: The [girls'>girls] room is big.
omit_singular_possessive: My [brother's>brother] car is red.
insert_plural_apostrophe: I have two [dogs>dog's].
swap_indefinite_article: [An>A] apple fell.
lowercase_first_person: Then [I>i] left.
omit_apostrophe: We [don't>dont] know.
truncate_negative_clitic: We [didn't>didn] know.
replace_dependent_preposition: It depends [on>of] you.
replace_weekday_preposition: Come [on>in] Monday.
replace_clock_preposition: Come [at>in] noon.
replace_period_preposition: Come [in>on] June.
insert_redundant_preposition: We [discussed>discussed about] it.
replace_purpose_infinitive: I went to the shop [to>for] buy some milk.
confuse_because_of: We left [because of>because] the rain.
replace_although: We left [although>despite] it rained.
replace_despite: We left [despite>although] the rain.
replace_past_with_present: She [left>has left] yesterday.
replace_perfect_before_since: I [have lived>live] here since May.
replace_for_with_since: I have lived here [for>since] two years.
insert_will_in_condition: If it [rains>will rain], we will stay.
insert_would_in_condition: If I [had>would have] time, I would go.
replace_irrealis_after_wish: I wish I [could>can] fly.
regularise_past: She [bought>buyed] it.
regularise_gerund: She is [swimming>swiming].
make_stative_verb_progressive: I [know>am knowing] him.
insert_be_before_agree: I [agree>am agree].
passivise_intransitive: It [happened>was happened] here.
misinflect_habitual_used_to: I used to [swim>swimming].
misinflect_be_used_to: I am used to [swimming>swim].
replace_collocate: She [made>did] a mistake.
replace_confusable_verb: She [told>said] me.
express_age_with_have: I [am>have] ten years old.
express_existence_with_have: Here [there is>has] a park.""".splitlines()
)
SENTENCE = "Then the students walked to the old library, but they did not find anything."


@pytest.fixture(scope="module")
def lexicon(judge):
    return judge.bundle.lexicon


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_each_syllabus_generator_injects_its_error(name, lexicon):
    grammatical, expected = (
        re.sub(r"\[(.*?)>(.*?)]", side, CASES[name]) for side in (r"\1", r"\2")
    )
    words = tokenise(grammatical).words
    changes = list_syllabus_errors(words, lexicon)[CONSTRUCTIONS[name].kind]
    results = (apply_changes(make_flat_tree(words, lexicon), [change]) for change in changes)
    edits_by_text = {detokenise(noisy.words): (noisy.words, edits) for noisy, edits in results}
    assert AnnotatedSentence(*edits_by_text[expected]).apply_edits() == words


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("It is good at least.", "dependent_preposition"),
        ("It is cold, isn't it?", "question_tag"),
        ("Do your homework.", "collocation"),
        ("We went to school.", "redundant_preposition"),
        ("It has happened.", "intransitive_passive"),
    ],
)
def test_no_error_is_injected_where_the_construction_only_appears_to_be(text, kind, lexicon):
    assert kind not in list_syllabus_errors(tokenise(text).words, lexicon)


def test_the_edits_of_unfiltered_errors_restore_the_sentence(lexicon):
    injector, random, words = UnfilteredInjector(lexicon), Random(0), tokenise(SENTENCE).words
    sentences = [injector.inject_errors(words, random) for _ in range(300)]
    assert len({tuple(sentence.words) for sentence in sentences}) > 150
    for sentence in sentences:
        assert [w.lower() for w in sentence.apply_edits()] == [w.lower() for w in words]


def test_a_comma_splice_is_corrected_to_two_sentences():
    first, second = tokenise("It rained.").words, tokenise("We left.").words
    splice = sentence_errors.make_comma_splice(first, second, Random(1))
    assert (detokenise(splice.words), splice.apply_edits()) == (
        "It rained, we left.",
        first + second,
    )
    assert sentence_errors.make_comma_splice(first, ["Dogs", "bark", "."], Random(1)) is None


def test_a_repetition_has_a_correction_and_a_truncation_has_none():
    words = tokenise(SENTENCE.replace(",", "")).words
    repeated = sentence_errors.repeat_phrase(words, Random(0))
    assert len(repeated.words) > len(words) and repeated.apply_edits() == words
    truncated = sentence_errors.truncate_sentence(words, Random(0))
    assert truncated.words[truncated.edits[0].start - 1] in ("to", "the")
    assert truncated.apply_edits() is None
