"""Message templates. Codes and argument names are stable, so that clients can translate them."""

from typing import NamedTuple

from gramjudge.notes.default_rules import DEFAULT_RULES
from gramjudge.results import IssueType

_BY_TYPE: dict[IssueType, dict[str, str]] = {
    "agreement": {
        "plural_subject": 'The subject "{subject}" is plural, so the verb should be "{verb}".',
        "singular_subject": 'The subject "{subject}" is singular, so the verb should be "{verb}".',
        "pronoun_subject": 'With the subject "{subject}", the verb should be "{verb}".',
        "determiner_agreement": '"{noun}" is {number}, so use "{fix}" before it.',
        "agreement": '"{word}" does not match the word that it goes with. Use "{fix}".',
        "verb_agreement": 'The verb must agree with its subject. Use "{fix}", not "{word}".',
        "compound_subject": 'The subject has parts joined by "and", so the verb should be '
        '"{verb}".',
        "gerund_subject": 'The subject is the activity "{subject}", which is singular, so the '
        'verb should be "{verb}".',
        "uncountable_subject": '"{subject}" is uncountable, so the verb should be singular: '
        '"{verb}".',
        "check_agreement": 'Check that "{word}" matches the word it goes with: singular or plural.',
    },
    "verb_form": {
        "base_form": 'After "{auxiliary}", use the base form of the verb: "{fix}".',
        "past_participle": 'After "{auxiliary}", use the past participle here: "{fix}".',
        "ing_form": 'After "{auxiliary}", use the -ing form here: "{fix}".',
        "irregular_verb": 'This verb does not take that ending. Write "{fix}", not "{word}".',
        "missing_to": 'The verb "{verb}" needs "to" before it here.',
        "verb_form": '"{word}" is the wrong form of the verb here. Use "{fix}".',
        "ing_after_to": 'In "{governor}", "to" is a preposition, so use the -ing form after it: '
        '"{fix}".',
        "ing_after_verb": 'After "{governor}", use the -ing form of the verb: "{fix}".',
        "infinitive_after_word": 'After "{governor}", use "to" and the base form of the verb.',
        "bare_infinitive": 'After "{governor}", use the base form of the verb, without "to".',
        "ing_as_subject": "This verb is the subject of the sentence, so use the -ing form: "
        '"{fix}".',
        "parallel_form": 'This verb is joined to "{governor}", so it needs the same form: "{fix}".',
        "participle_clause": 'This is not the main verb, so use a participle: "{fix}".',
        "finite_verb": '"{word}" cannot be the main verb on its own. Use "{fix}".',
        "stative_verb": 'This verb describes a state, so use a simple tense: "{fix}".',
        "used_to": 'For a habit in the past, write "used to".',
        "object_infinitive": 'After "{governor}", use an object, then "to" and the verb: "{fix}".',
        "check_verb": 'Check the verb "{word}": its form, its tense, and whether it agrees with '
        "its subject.",
        "check_verb_form": 'Check the form of the verb "{word}".',
    },
    "tense": {
        "tense": 'The tense of "{word}" does not fit here. Use "{fix}".',
        "past_time": '"{governor}" is a finished time, so use the past simple: "{fix}".',
        "unfinished_time": 'With "{governor}", the situation continues until now, so use the '
        "present perfect.",
        "past_context": '"{governor}" puts this sentence in the past, so use a past form here '
        'too: "{fix}".',
        "present_context": '"{governor}" is in the present, so use a present form here too: '
        '"{fix}".',
        "time_clause": 'After "{governor}", use a present tense for the future, without "will".',
        "unreal_condition": 'After "{governor}", an imagined situation needs a past form: "{fix}".',
        "unreal_result": 'This is the result of an imagined situation, so use "{fix}", not '
        '"{word}".',
        "check_tense": 'Check the tense of "{word}".',
    },
    "article": {
        "missing_article": 'Add "{fix}" before "{next}".',
        "extra_article": 'No article is needed here. Remove "{word}".',
        "an_before_vowel": '"{next}" starts with a vowel sound, so use "an".',
        "a_before_consonant": '"{next}" starts with a consonant sound, so use "a".',
        "wrong_article": 'Use "{fix}" here, not "{word}".',
        "singular_needs_article": '"{noun}" is singular and countable, so it needs an article. '
        'Add "{fix}".',
        "unique_needs_article": 'Use "the" before "{governor}".',
        "known_needs_article": 'Add "the" to show that you mean a particular "{noun}".',
        "article_before_plural": '"{noun}" is plural, so do not use "{word}" before it.',
        "article_before_uncountable": '"{noun}" is uncountable, so do not use "{word}" before it.',
        "general_no_article": 'When you mean "{noun}" in general, not a particular one, use no '
        'article. Remove "{word}".',
        "double_determiner": 'Do not use "{word}" together with "{governor}".',
        "check_article": 'Check whether "a", "an", "the" or no article is right here.',
    },
    "preposition": {
        "missing_preposition": 'A preposition is missing. Add "{fix}".',
        "extra_preposition": 'No preposition is needed here. Remove "{word}".',
        "wrong_preposition": 'Use the preposition "{fix}" here, not "{word}".',
        "governed_preposition": 'After "{governor}", use the preposition "{fix}" here.',
        "no_preposition": '"{governor}" needs no preposition here. Remove "{word}".',
        "object_preposition": 'With "{governor}", use the preposition "{fix}" here.',
        "fixed_phrase": 'The fixed phrase is "{phrase}".',
        "duration_preposition": '"{governor}" is a length of time, so use "for", not "{word}".',
        "start_preposition": '"{governor}" is the time when this started, so use "since", not '
        '"{word}".',
        "check_preposition": "Check which preposition, if any, is needed here.",
    },
    "noun_number": {
        "plural_after_determiner": 'After "{determiner}", the noun should be plural: "{fix}".',
        "singular_after_determiner": 'After "{determiner}", the noun should be singular: "{fix}".',
        "plural_noun": 'Use the plural here: "{fix}".',
        "singular_noun": 'Do not use a plural here. Write "{fix}".',
        "uncountable_noun": '"{fix}" is uncountable here, so it has no plural.',
        "irregular_plural": 'This noun has an irregular plural. Write "{fix}", not "{word}".',
        "general_plural": "For more than one, or for people or things in general, use the plural: "
        '"{fix}".',
        "noun_modifier": 'A word that describes a noun takes no plural ending. Write "{fix}".',
        "check_noun": 'Check "{word}": the choice of noun, singular or plural, and the article '
        "before it.",
        "check_noun_number": 'Check whether "{word}" should be singular or plural.',
    },
    "pronoun": {
        "wrong_pronoun": 'Use "{fix}" here, not "{word}".',
        "subject_pronoun": 'This pronoun is a subject, so use "{fix}", not "{word}".',
        "object_pronoun": 'After "{governor}", use the object pronoun "{fix}", not "{word}".',
        "possessive_pronoun": 'To show who something belongs to, use "{fix}" here, not "{word}".',
        "reflexive_pronoun": 'The reflexive pronoun that you need here is "{fix}", not "{word}".',
        "pronoun_number": 'The pronoun must match the noun that it stands for. Use "{fix}", not '
        '"{word}".',
        "relative_pronoun": 'To add information about "{governor}", use "{fix}" here, not '
        '"{word}".',
        "check_pronoun": 'Check whether "{word}" is the right pronoun here.',
    },
    "word_form": {
        "word_form": 'You need another form of this word here: "{fix}", not "{word}".',
        "double_comparison": '"{fix}" already makes the comparison, so do not add "{governor}".',
        "comparison_form": 'The form for this comparison is "{fix}", not "{word}".',
        "needs_adverb": 'Use the adverb "{fix}" here, not the adjective "{word}".',
        "needs_adjective": 'You need an adjective here: "{fix}", not "{word}".',
        "needs_noun": 'You need a noun here: "{fix}", not "{word}".',
        "needs_verb": 'You need a verb here: "{fix}", not "{word}".',
        "feeling_adjective": 'To say how someone feels, use the -ed form: "{fix}".',
        "cause_adjective": 'To describe what causes a feeling, use the -ing form: "{fix}".',
        "check_word_form": 'Check the form of "{word}".',
    },
    "word_choice": {
        "word_choice": '"{word}" does not fit here. Try "{fix}".',
        "double_negative": '"{governor}" already makes this negative, so use "{fix}", not '
        '"{word}".',
        "negative_form": 'To make this negative, use "{fix}", not "{word}".',
        "countable_quantifier": '"{noun}" is plural, so use "{fix}", not "{word}".',
        "uncountable_quantifier": '"{noun}" is uncountable here, so use "{fix}", not "{word}".',
        "than_after_comparative": 'After the comparative "{governor}", use "than".',
        "collocation": 'The verb that goes with "{noun}" is "{fix}", not "{word}".',
        "be_not_have": 'With "{governor}", English uses "be", not "have". Write "{fix}".',
        "informal_word": '"{word}" is informal here. In writing, use "{fix}".',
        "check_phrase": 'Check "{word}": a word may be missing, not needed, or in the wrong form.',
        "check_linking_word": 'Check whether "{word}" is the right word to link these ideas.',
        "check_word_choice": 'Check whether "{word}" is the right word here, in the right form.',
    },
    "word_order": {
        "word_order": 'These words are in the wrong order. Write "{fix}".',
        "indirect_question": 'After "{governor}", use the word order of a statement: "{fix}".',
        "question_order": 'In a question, an auxiliary verb comes before the subject: "{fix}".',
        "negative_inversion": 'After "{governor}", an auxiliary verb comes before the subject: '
        '"{fix}".',
        "adjective_order": 'An adjective goes before its noun: "{fix}".',
        "enough_order": '"enough" goes after an adjective: "{fix}".',
        "check_word_order": "Check the order of these words.",
    },
    "missing_word": {
        "missing_word": 'Something is missing here. Add "{fix}".',
        "missing_subject": 'The verb "{verb}" needs a subject. Add "{fix}".',
        "missing_verb": 'This clause needs a form of "be". Add "{fix}".',
        "missing_auxiliary": '"{verb}" needs an auxiliary verb here. Add "{fix}".',
        "missing_object": '"{verb}" needs an object here. Add "{fix}".',
        "missing_relative_pronoun": 'Add "{fix}" to join this information to "{governor}".',
        "missing_conjunction": 'Add "{fix}" to join these parts of the sentence.',
        "check_missing_word": "A word seems to be missing here.",
    },
    "extra_word": {
        "repeated_word": '"{word}" is written twice. Remove one.',
        "extra_word": '"{word}" is not needed here. Remove it.',
        "repeated_subject": '"{governor}" is already the subject, so remove "{word}".',
        "repeated_object": 'This clause is already about "{governor}", so remove "{word}".',
        "double_conjunction": '"{governor}" already links the two clauses, so remove "{word}".',
        "extra_auxiliary": '"{verb}" needs no auxiliary verb here. Remove "{word}".',
        "check_extra_word": 'Check whether "{word}" is needed here.',
    },
    "spelling": {
        "misspelt": '"{word}" is not spelt correctly. Did you mean "{fix}"?',
        "confused_word": '"{word}" looks like "{fix}", but it is another word. Use "{fix}" here.',
        "one_word": 'Write this as one word: "{fix}".',
        "two_words": 'Write this as two words: "{fix}".',
        "ending_spelling": 'Check how the ending is added to "{stem}". Write "{fix}", not '
        '"{word}".',
        "american_spelling": '"{word}" is the American spelling. In British English, write '
        '"{fix}".',
        "british_spelling": '"{word}" is the British spelling. In American English, write "{fix}".',
        "check_spelling": 'Check the spelling of "{word}".',
    },
    "capitalisation": {
        "sentence_capital": 'Start a sentence with a capital letter: "{fix}".',
        "needs_capital": 'Write "{fix}" with a capital letter.',
        "no_capital": '"{fix}" does not need a capital letter here.',
        "capital_i": 'The word "I" is always a capital letter.',
        "check_capitalisation": 'Check the capital letters in "{word}".',
    },
    "punctuation": {
        "missing_punctuation": 'Add "{fix}" here.',
        "extra_punctuation": 'Remove "{word}" here.',
        "wrong_punctuation": 'Write "{fix}" here, not "{word}".',
        "comma_splice": '"{clause}" is a complete sentence, and a comma cannot join it to the '
        "next one.",
        "run_on": '"{clause}" is a complete sentence. End it before the next one starts.',
        "introductory_comma": 'Put a comma after the introduction "{governor}".',
        "comma_before_conjunction": 'Put a comma before "{governor}" when it joins two complete '
        "clauses.",
        "comma_before_addition": "Put a comma before the extra information that starts with "
        '"{governor}".',
        "missing_hyphen": 'These words work as one, so join them with a hyphen: "{fix}".',
        "list_comma": "Put a comma between the items of a list.",
        "comma_after_word": 'Do not put a comma directly after "{governor}" here.',
        "contraction_apostrophe": 'This is a short form, so it needs an apostrophe: "{fix}".',
        "possessive_apostrophe": "To show who or what something belongs to, use an apostrophe: "
        '"{fix}".',
        "plural_apostrophe": 'A plural needs no apostrophe. Write "{fix}".',
        "possessive_without_apostrophe": '"{word}" is a short form of two words. To show '
        'possession, write "{fix}".',
        "question_mark": "This is a question, so end it with a question mark.",
        "missing_final_stop": "End the sentence with a full stop, a question mark or an "
        "exclamation mark.",
        "unclosed_bracket": "This bracket is opened but never closed.",
        "unclosed_quotation": "This quotation is opened but never closed.",
        "check_apostrophe": 'Check the apostrophe in "{word}": is it a short form, a possessive '
        "or a plural?",
        "check_sentence_boundary": "Check whether one sentence ends here and another begins.",
        "check_punctuation": "Check the punctuation here.",
    },
    "structure": {
        "fragment": "This is not a complete sentence. It needs a main clause with a subject and a "
        "verb.",
        "subordinate_fragment": 'A clause that starts with "{word}" cannot stand alone. Join it '
        "to a main clause.",
        "cut_off": 'The sentence stops at "{word}", before it is finished.',
        "structure": "Check how this part is built. Each clause needs one subject and one main "
        "verb, in that order.",
    },
}
MESSAGES = {code: text for codes in _BY_TYPE.values() for code, text in codes.items()}
TYPES = {code: issue_type for issue_type, codes in _BY_TYPE.items() for code in codes}


class Explanation(NamedTuple):
    code: str
    arguments: dict[str, str]
    cause: int | None = None  # index of the token that governs the error
    rule: str | None = None  # id of the grammar note

    @property
    def type(self) -> IssueType:
        return TYPES[self.code]

    @property
    def message(self) -> str:
        return MESSAGES[self.code].format_map(self.arguments)


def create_explanation(
    code: str, cause: int | None = None, rule: str | None = None, **available: str
) -> Explanation:
    """Create an `Explanation` with the subset of `available` that the message of `code` uses.

    `rule` defaults to the note that `code` implies, if there is one.
    """
    used = {name: value for name, value in available.items() if f"{{{name}}}" in MESSAGES[code]}
    return Explanation(code, used, cause, rule or DEFAULT_RULES.get(code))
