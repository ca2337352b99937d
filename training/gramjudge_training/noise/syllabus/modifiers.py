"""Errors in adjectives and adverbs: comparison, degree, form and position."""

from gramjudge.text import word_classes as classes
from gramjudge_training.noise.syllabus.site import (
    SUBJECTS,
    Changes,
    Site,
    define_construction,
    parse_table,
)

_FALSE_COMPARATIVES = ("later", "latter", "further", "former", "latest", "other")
_IRREGULAR_COMPARATIVES = parse_table(
    "better: more good|best: most good|worse: more bad|worst: most bad"
)
_ADJECTIVE_SUFFIXES = ("ful", "ous", "ent", "ant", "ive", "able", "ic", "al")
_EMOTION_STEMS = (
    "bor interest excit confus tir surpris disappoint amaz frighten embarrass annoy exhaust shock"
    " fascinat depress"
).split()
_PREDICATE_MARKERS = classes.BE | {"very", "so", "really"}
_ADVERBIALS = parse_table("very: much well|a: lot|last: night week")


@define_construction("comparative")
def replace_inflected_comparative(site: Site) -> Changes:
    if not site.word.endswith(("er", "est")) or site.word in _FALSE_COMPARATIVES:
        return
    for tag, adverb in (("JJR", "more"), ("JJS", "most")):
        is_comparison = site.second == "than" or (site.previous == "the" and tag == "JJS")
        if is_comparison and (base := site.inflect_word(site.word, tag, "JJ")) and base != "well":
            yield site.replace_word(adverb, base)
            if site.second == "than":
                yield site.replace_word(base)


@define_construction("comparative", "more most")
def inflect_long_adjective(site: Site) -> Changes:
    adjective, suffix = site.second, "er" if site.word == "more" else "est"
    is_long = len(adjective) > 5 and adjective.isalpha() and not adjective.endswith("s")
    if is_long and (site.third == "than" or site.previous == "the"):
        yield site.replace_span(0, 2, adjective.removesuffix("e") + suffix)


@define_construction("comparative", _IRREGULAR_COMPARATIVES)
def regularise_comparative(site: Site) -> Changes:
    if site.second == "than" or site.previous == "the":
        yield site.replace_word(*_IRREGULAR_COMPARATIVES[site.word])


@define_construction("degree", "so")
def replace_so_before_result_clause(site: Site) -> Changes:
    is_quantity = site.second in ("much", "many", "far", "long")
    if site.third == "that" and not is_quantity and site.has_form(site.second, "JJR"):
        yield from map(site.replace_word, ("too", "very", "such"))


@define_construction("degree", "such")
def replace_such_with_so(site: Site) -> Changes:
    if site.second in ("a", "an") and site.has_form(site.third, "JJR"):
        yield site.replace_word("so")
        yield site.replace_span(0, 2, "so")


@define_construction("degree", "too")
def insert_much_after_too(site: Site) -> Changes:
    is_quantity = site.second in ("much", "many", "few", "little", "far")
    if not is_quantity and site.has_form(site.second, "JJR"):
        yield site.insert_word(1, "much")


@define_construction("plural_adjective")
def pluralise_adjective(site: Site) -> Changes:
    word = site.word
    if site.previous not in classes.DETERMINERS or word in classes.FUNCTION_WORDS:
        return
    if site.forms:
        is_adjective = word in site.forms.get("JJ", ())
    else:  # the lexicon has no paradigm for an adjective without a comparative
        is_adjective = word.endswith(_ADJECTIVE_SUFFIXES) and site.get_cased_word(0) == word
    if is_adjective and word + "s" not in site.lexicon and site.is_form(site.second, "NNS"):
        yield site.replace_word(word + "s")


@define_construction("participial_adjective", (stem + "ed" for stem in _EMOTION_STEMS))
def replace_experiencer_adjective(site: Site) -> Changes:
    has_complement = site.second in ("in", "about", "with", "by", "at", "of")
    is_predicate = has_complement and site.previous in _PREDICATE_MARKERS
    if site.verb_lemma and (is_predicate or site.previous in ("feel", "felt")):
        yield site.replace_word(site.word.removesuffix("ed") + "ing")


@define_construction("participial_adjective", (stem + "ing" for stem in _EMOTION_STEMS))
def replace_stimulus_adjective(site: Site) -> Changes:
    is_inanimate = (SUBJECTS - {"it"}).isdisjoint(site.get_preceding_words(3))
    is_predicate = is_inanimate and site.previous in _PREDICATE_MARKERS
    if site.verb_lemma and (is_predicate or site.previous in ("a", "an")):
        yield site.replace_word(site.word.removesuffix("ing") + "ed")


@define_construction("word_order", "enough")
def move_enough_before_adjective(site: Site) -> Changes:
    if site.previous not in classes.FUNCTION_WORDS and site.has_form(site.previous, "JJR"):
        yield site.replace_span(-1, 1, site.word, site.previous)


@define_construction("adverb_order", _ADVERBIALS)
def move_adverbial_before_object(site: Site) -> Changes:
    ends_clause = site.third in (".", ",", "!", "?", "but", "and", "because")
    if site.second not in _ADVERBIALS[site.word] or not ends_clause or site.index <= 2:
        return
    is_object_start = {
        -1: site.previous not in classes.FUNCTION_WORDS and not site.previous.endswith("ly"),
        -2: site.get_word(-2) in classes.DETERMINERS | classes.POSSESSIVES,
    }
    for start, is_object in is_object_start.items():
        subject, verb = site.get_word(start - 2), site.get_word(start - 1)
        is_main_verb = verb not in classes.FUNCTION_WORDS and site.has_form(verb, "VB")
        if is_object and subject in SUBJECTS and is_main_verb:
            object_words = map(site.get_cased_word, range(start, 0))
            yield site.replace_span(start, 2, site.word, site.second, *object_words)
