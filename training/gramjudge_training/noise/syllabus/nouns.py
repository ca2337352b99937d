"""Errors in plurals, possessives, articles and apostrophes."""

from gramjudge.text import word_classes as classes
from gramjudge.text.lexicon import match_case
from gramjudge_training.noise.syllabus.site import (
    Changes,
    Site,
    define_construction,
)

_IRREGULAR_PLURALS = ("men", "women", "children", "teeth", "feet")
_PLURAL_QUANTIFIERS = classes.PLURAL_DETERMINERS | {"two", "three", "some"}
_MASS_NOUNS = "information advice furniture homework equipment luggage research knowledge"


def _is_regular_plural(site: Site) -> bool:
    return site.word in site.forms.get("NNS", ()) and site.word == site.forms["NN"][0] + "s"


@define_construction("irregular_plural")
def regularise_plural(site: Site) -> Changes:
    if site.word in site.forms.get("NNS", ()):
        regular = site.forms["NN"][0] + "s"
        if regular not in site.lexicon or site.word in (*_IRREGULAR_PLURALS, "knives", "wives"):
            yield site.replace_word(regular)


@define_construction("irregular_plural", (*_IRREGULAR_PLURALS, "mice"))
def double_plural(site: Site) -> Changes:
    if site.word in site.forms.get("NNS", ()) and site.second != "'s":
        yield site.replace_word(site.word + "s")


@define_construction("mass_noun", _MASS_NOUNS)
def pluralise_mass_noun(site: Site) -> Changes:
    yield site.replace_word(site.get_cased_word(0) + "s")


@define_construction("possessive")
def omit_plural_possessive(site: Site) -> Changes:
    is_possessive = site.second == "'" and site.third.isalpha() and "`" not in site.words
    if is_possessive and _is_regular_plural(site):
        yield site.replace_span(1, 2)


@define_construction("possessive")
def omit_singular_possessive(site: Site) -> Changes:
    if site.second != "'s" or site.previous not in classes.POSSESSIVES:
        return
    precedes_noun = site.has_form(site.third, "NN") and not site.third.endswith(("ing", "ed"))
    if precedes_noun and site.word in site.forms.get("NN", ()):
        yield site.replace_span(1, 2)
        yield site.replace_span(0, 2, site.word + "s")


@define_construction("plural_apostrophe")
def insert_plural_apostrophe(site: Site) -> Changes:
    ends_phrase = site.second in classes.FUNCTION_WORDS or site.second in (".", ",")
    if site.previous in _PLURAL_QUANTIFIERS and ends_phrase and _is_regular_plural(site):
        yield site.replace_word(site.forms["NN"][0], "'s")


@define_construction("indefinite_article", "a an")
def swap_indefinite_article(site: Site) -> Changes:
    if site.second.isalpha():
        other = "an" if site.word == "a" else "a"
        yield site.replace_word(match_case(other, site.get_cased_word(0)[0]))


@define_construction("pronoun_i", "i")
def lowercase_first_person(site: Site) -> Changes:
    if site.get_cased_word(0) == "I":
        yield site.replace_word("i")


@define_construction("apostrophe", "n't 'm 're 've 's 'll")
def omit_apostrophe(site: Site) -> Changes:
    if site.previous.isalpha():
        yield site.replace_span(-1, 1, site.get_cased_word(-1) + site.word.replace("'", ""))


@define_construction("apostrophe", "do does did is was could should have are")
def truncate_negative_clitic(site: Site) -> Changes:
    if site.second == "n't":
        yield site.replace_span(0, 2, site.get_cased_word(0) + "n")
