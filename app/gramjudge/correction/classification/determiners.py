"""Articles, demonstratives and quantifiers."""

from gramjudge.correction import tree_queries
from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.classification.word_lists import UNCOUNTABLE_NOUNS
from gramjudge.correction.messages import Explanation
from gramjudge.text import word_classes as classes

_INDEFINITE_ARTICLES = frozenset({"a", "an"})
_NUMBER_PAIRS = (
    {"this", "these"},
    {"that", "those"},
    {"another", "other"},
    {"this", "those"},
    {"that", "these"},
)
_COUNT_QUANTIFIERS = classes.parse_words("many few fewer fewest number several")
_MASS_QUANTIFIERS = classes.parse_words("much little less least amount")
_UNIQUE_MODIFIERS = classes.parse_words("same first last only next most best worst whole")
_INSTITUTIONS = classes.parse_words(
    "school college class work bed church prison life society nature"
)
_QUANTITY_NOUNS = classes.parse_words("lot few little bit couple")
_OTHER_DETERMINERS = classes.POSSESSIVES | classes.parse_words(
    "this these those each every another"
)


def classify_determiner(edit: EditContext) -> Explanation | None:
    words = {*edit.old, *edit.new}
    if words <= classes.ARTICLES and edit.following:
        if not edit.old:
            return _classify_missing_article(edit)
        return _classify_wrong_article(edit) if edit.new else _classify_extra_article(edit)
    if words in _NUMBER_PAIRS:
        noun = edit.exclude_edited(tree_queries.find_determined_noun(edit.tree, edit.start))
        is_plural = edit.new[0] in ("these", "those", "other")
        if noun is not None and edit.is_plural(noun) == is_plural:
            return edit.explain(
                "determiner_agreement", noun, number="plural" if is_plural else "singular"
            )
        return edit.explain("agreement", rule="determiner_agreement")
    if edit.changed & _COUNT_QUANTIFIERS and edit.changed & _MASS_QUANTIFIERS:
        noun = edit.exclude_edited(edit.find_following_noun())
        is_count = not _COUNT_QUANTIFIERS.isdisjoint(edit.new)
        if noun is not None and edit.is_plural(noun) == is_count:
            return edit.explain(
                "countable_quantifier" if is_count else "uncountable_quantifier", noun
            )
        return edit.explain("word_choice", rule="quantifiers")
    if words == {"almost", "most"}:
        return edit.explain("word_choice", rule="quantifiers")
    return None


def _classify_missing_article(edit: EditContext) -> Explanation:
    noun = edit.exclude_edited(edit.find_following_noun())
    if edit.new == ["the"]:
        if edit.following in _UNIQUE_MODIFIERS or edit.get_tag(edit.end) in ("JJS", "RBS"):
            return edit.explain("unique_needs_article", edit.end)
        if noun is not None and edit.get_tag(noun) == "NN":
            return edit.explain("known_needs_article", noun, noun=edit.quote(edit.end, noun + 1))
        return edit.explain("missing_article", rule="definite_article")
    is_countable = (
        noun is not None
        and edit.is_plural(noun) is False
        and edit.words[noun] not in UNCOUNTABLE_NOUNS
    )
    if is_countable and edit.following not in _QUANTITY_NOUNS:
        return edit.explain("singular_needs_article", noun)
    return edit.explain("missing_article", rule="indefinite_article")


def _classify_wrong_article(edit: EditContext) -> Explanation:
    if edit.changed == _INDEFINITE_ARTICLES:
        if edit.end in edit.edited_indices:
            return edit.explain("wrong_article", rule="a_an")
        return edit.explain(
            "an_before_vowel" if edit.new == ["an"] else "a_before_consonant", edit.end
        )
    if edit.new == ["the"] and (
        edit.following in _UNIQUE_MODIFIERS or edit.get_tag(edit.end) == "JJS"
    ):
        return edit.explain("unique_needs_article", edit.end)
    return edit.explain(
        "wrong_article", rule="definite_article" if edit.new == ["the"] else "indefinite_article"
    )


def _classify_extra_article(edit: EditContext) -> Explanation:
    for index in (edit.end, edit.start - 1):
        if edit.get_word(index) in (
            _OTHER_DETERMINERS - {"her", "this", "these", "those"}
            if index < edit.start
            else _OTHER_DETERMINERS
        ):
            return edit.explain("double_determiner", index)
    noun = edit.find_following_noun()
    # Directly after a noun, the article more often starts a sentence that is not marked.
    if noun is None or edit.get_tag(edit.start - 1).startswith("NN"):
        return edit.explain("extra_article")
    if edit.old[0] in _INDEFINITE_ARTICLES and noun not in edit.edited_indices:
        if edit.words[noun] in UNCOUNTABLE_NOUNS:
            return edit.explain("article_before_uncountable", noun)
        if edit.is_plural(noun):
            return edit.explain("article_before_plural", noun)
    is_general = edit.is_plural(noun) or edit.words[noun] in UNCOUNTABLE_NOUNS | _INSTITUTIONS
    if edit.old == ["the"] and is_general and edit.get_tag(noun) in ("NN", "NNS"):
        return edit.explain("general_no_article", noun, noun=edit.quote(edit.end, noun + 1))
    return edit.explain("extra_article", rule="zero_article")
