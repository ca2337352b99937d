"""Errors of collocation, confused verbs and calques."""

from gramjudge.text import word_classes as classes
from gramjudge_training.noise.syllabus.site import (
    SUBJECTS,
    Changes,
    Site,
    define_construction,
    get_present_tag,
    parse_table,
)

# noun: its verb, then the erroneous ones
_COLLOCATION_ERRORS = parse_table(
    """mistake mistakes decision decisions progress effort noise friends difference promise
    suggestion choice appointment money: make do
    |homework housework exercise exercises research business shopping dishes favour favor best job
    harm damage washing: do make
    |photo photos picture pictures break shower walk risk risks exam look nap: take make do
    |party fun breakfast experience: have make do|attention: pay make put do
    |truth lie lies story joke jokes: tell say|crime crimes: commit make|advice speech: give say
    |bus train: miss lose"""
)
_CONFUSED_VERBS = {"tell": "say", "lend": "borrow", "teach": "learn", "remind": "remember"}
_COLLOCATION_BOUNDARIES = classes.PREPOSITIONS | classes.SUBJECT_PRONOUNS


def _substitute_verb(site: Site, offset: int, lemma: str, new_lemma: str) -> Changes:
    """If the word at `offset` is a form of `lemma`, replace it with that form of `new_lemma`."""
    forms, new_forms = site.lexicon.get_forms(lemma), site.lexicon.get_forms(new_lemma)
    for tag in ("VB", "VBZ", "VBD", "VBN", "VBG"):
        if site.get_word(offset) in forms.get(tag, ()) and tag in new_forms:
            yield site.replace_span(offset, offset + 1, new_forms[tag][0])
            return


@define_construction("collocation", _COLLOCATION_ERRORS)
def replace_collocate(site: Site) -> Changes:
    verb, *errors = _COLLOCATION_ERRORS[site.word]
    for offset in (-1, -2, -3):
        word = site.get_word(offset)
        is_auxiliary = site.index + offset == 0 and verb in ("do", "have")
        if not word.isalpha() or word in _COLLOCATION_BOUNDARIES or is_auxiliary:
            return
        for error in errors:
            yield from _substitute_verb(site, offset, verb, error)


@define_construction("confused_verb")
def replace_confusable_verb(site: Site) -> Changes:
    lemma = site.verb_lemma
    if lemma in _CONFUSED_VERBS and site.second in ("me", "him", "us", "them", "you"):
        yield from _substitute_verb(site, 0, lemma, _CONFUSED_VERBS[lemma])
    elif lemma == "say" and site.second in ("that", "hello", "goodbye", "sorry"):
        yield from _substitute_verb(site, 0, lemma, "tell")
    elif lemma == "borrow" and "from" in site.lower[site.index :]:
        yield from _substitute_verb(site, 0, lemma, "lend")


@define_construction("calque", classes.BE)
def express_age_with_have(site: Site) -> Changes:
    if site.previous in SUBJECTS and (site.third, site.get_word(3)) == ("years", "old"):
        verb = "has" if get_present_tag(site.previous) == "VBZ" else "have"
        yield site.replace_word(verb)
        yield site.replace_span(0, 4, verb, site.second, "years")


@define_construction("existential", "there")
def express_existence_with_have(site: Site) -> Changes:
    if site.second in ("is", "are") and site.third.isalpha():
        yield site.replace_span(0, 2, "has" if site.second == "is" else "have")
