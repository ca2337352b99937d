"""Error type classification: the message code of an edit, its governor and its grammar note."""

from collections.abc import Callable, Sequence

from gramjudge.correction.classification import omissions, word_choice, word_forms
from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.classification.determiners import classify_determiner
from gramjudge.correction.classification.nouns import classify_noun_number
from gramjudge.correction.classification.prepositions import classify_preposition
from gramjudge.correction.classification.pronouns import classify_pronoun
from gramjudge.correction.classification.punctuation import classify_orthography
from gramjudge.correction.classification.verb_forms import classify_infinitive
from gramjudge.correction.classification.verbs import classify_verb
from gramjudge.correction.classification.word_order import classify_word_order
from gramjudge.correction.messages import Explanation, create_explanation
from gramjudge.text import word_classes as classes
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.tokeniser import detokenise

# The first explanation is used, so a specific classifier precedes a general one.
_CLASSIFIERS: tuple[Callable[[EditContext], Explanation | None], ...] = (
    classify_orthography,
    omissions.classify_repetition,
    classify_word_order,
    word_choice.classify_comparison,
    word_choice.classify_negation,
    word_choice.classify_lexical_choice,
    classify_determiner,
    classify_pronoun,
    classify_infinitive,
    classify_preposition,
    classify_noun_number,
    classify_verb,
    omissions.classify_insertion,
    omissions.classify_deletion,
    word_forms.classify_misspelling,
    word_forms.classify_similar_word,
)
_CHECKS_BY_CODE = {
    "confused_word": "check_word_choice",
    "comma_splice": "check_sentence_boundary",
    "run_on": "check_sentence_boundary",
    "contraction_apostrophe": "check_apostrophe",
    "possessive_apostrophe": "check_apostrophe",
    "plural_apostrophe": "check_apostrophe",
    "possessive_without_apostrophe": "check_apostrophe",
}

_CHECKS_BY_CLASS = (
    (classes.ARTICLES, "check_article"),
    (classes.PREPOSITIONS, "check_preposition"),
    (classes.PRONOUNS, "check_pronoun"),
    (classes.CONJUNCTIONS, "check_linking_word"),
    (classes.AUXILIARIES, "check_verb"),
)


def classify_edit(edit: EditContext) -> Explanation:
    explanations = (classify(edit) for classify in _CLASSIFIERS)
    return next(filter(None, explanations), None) or edit.explain("word_choice")


def explain_low_confidence_edit(
    top_explanation: Explanation | None,
    words: Sequence[str],
    lexicon: Lexicon,
    tags: Sequence[str] = (),
) -> Explanation:
    """Say what to check in `words`, for an edit with no candidate confident enough to suggest.

    `tags` are the part-of-speech tags of `words`. No note is given, since the reason is uncertain.
    """
    if top_explanation is None or top_explanation.code == "word_choice":
        code = _select_check(words, tags, lexicon)
    elif words or top_explanation.type in ("article", "preposition", "punctuation"):
        code = _CHECKS_BY_CODE.get(top_explanation.code, f"check_{top_explanation.type}")
        code = "check_punctuation" if code == "check_apostrophe" and not words else code
    else:
        code = "check_missing_word"
    return create_explanation(code, word=detokenise(words))


def _select_check(words: Sequence[str], tags: Sequence[str], lexicon: Lexicon) -> str:
    if not words:
        return "check_missing_word"
    if not any(map(str.isalnum, "".join(words))):
        return "check_punctuation"
    if words[0] == ",":
        return "check_sentence_boundary"
    if words[-1] == "'s" and len(words) <= 2:
        return "check_apostrophe"
    if len(words) > 1:
        return "check_phrase"
    word = words[0].lower()
    if word.isalpha() and word not in lexicon:
        return "check_spelling"
    if code := next((code for members, code in _CHECKS_BY_CLASS if word in members), None):
        return code
    word_classes = {tag[:2] for tag in tags or lexicon.get_forms(word)}
    if word_classes == {"VB"}:
        return "check_verb"
    return "check_noun" if word_classes == {"NN"} else "check_word_choice"
