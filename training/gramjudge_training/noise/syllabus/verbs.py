"""Errors of tense, aspect, voice, mood and verb inflection."""

from gramjudge.text import word_classes as classes
from gramjudge_training.noise.syllabus.site import (
    PRESENT_BE,
    SUBJECTS,
    Changes,
    Site,
    define_construction,
    get_present_tag,
)

_STATIVE_VERBS = frozenset(
    "know understand believe belong own prefer contain consist seem need want mean".split()
)
_INTRANSITIVE_PASTS = "happened occurred died appeared disappeared arrived existed belonged"
_REAL_FORMS = {
    "could": "can", "had": "have", "were": "am", "was": "am", "knew": "know", "would": "will",
}  # fmt: skip
_BARE_INFINITIVE_GOVERNORS = classes.AUXILIARIES | {"n't", "let", "make"}


def _is_main_verb_after_subject(site: Site) -> bool:
    return site.previous in SUBJECTS and site.word not in classes.AUXILIARIES


def _is_simple_present(site: Site) -> bool:
    return (
        site.previous in SUBJECTS
        and site.word in (site.verb_lemma, *site.forms.get("VBZ", ()))
        and site.get_word(-2) not in _BARE_INFINITIVE_GOVERNORS
    )


@define_construction("tense")
def replace_past_with_present(site: Site) -> Changes:
    if not _is_main_verb_after_subject(site) or {"yesterday", "ago"}.isdisjoint(site.lower):
        return
    tag = get_present_tag(site.previous)
    if participle := site.inflect_word(site.word, "VBD", "VBN"):
        yield site.replace_word("has" if tag == "VBZ" else "have", participle)
    if present := site.inflect_word(site.word, "VBD", tag):
        yield site.replace_word(present)


@define_construction("tense", "have has")
def replace_perfect_before_since(site: Site) -> Changes:
    if site.previous not in SUBJECTS or "since" not in site.lower[site.index :]:
        return
    if site.second == "been":
        yield site.replace_span(0, 2, PRESENT_BE[site.previous])
    elif present := site.inflect_word(site.second, "VBN", get_present_tag(site.previous)):
        yield site.replace_span(0, 2, present)


@define_construction("tense", "for")
def replace_for_with_since(site: Site) -> Changes:
    is_duration = site.third in ("years", "months", "weeks", "days", "hours")
    if is_duration and {"have", "has", "'ve"} & set(site.lower[: site.index]):
        yield site.replace_word("since")


@define_construction("conditional")
def insert_will_in_condition(site: Site) -> Changes:
    if site.get_word(-2) not in ("if", "when", "until") or not _is_main_verb_after_subject(site):
        return
    base = site.inflect_word(site.word, get_present_tag(site.previous), "VB")
    if base and {"will", "'ll"} & set(site.lower):
        yield site.replace_word("will", base)


@define_construction("conditional", "had")
def insert_would_in_condition(site: Site) -> Changes:
    if site.get_word(-2) == "if" and "would" in site.lower:
        yield site.replace_word("would", "have")


@define_construction("conditional", "wish wished")
def replace_irrealis_after_wish(site: Site) -> Changes:
    if site.second in SUBJECTS and site.third in _REAL_FORMS:
        yield site.replace_span(2, 3, _REAL_FORMS[site.third])


@define_construction("regularised_verb")
def regularise_past(site: Site) -> Changes:
    if site.word in site.forms.get("VBD", ()) and site.word != site.verb_lemma:
        regular = site.verb_lemma.removesuffix("e") + "ed"
        if regular not in site.lexicon and (site.previous in SUBJECTS or site.word.endswith("ed")):
            yield site.replace_word(regular)


@define_construction("regularised_verb")
def regularise_gerund(site: Site) -> Changes:
    is_gerund = site.word in site.forms.get("VBG", ()) and site.word != site.verb_lemma
    if is_gerund and site.verb_lemma + "ing" not in site.lexicon:
        yield site.replace_word(site.verb_lemma + "ing")


@define_construction("stative_verb")
def make_stative_verb_progressive(site: Site) -> Changes:
    if site.verb_lemma in _STATIVE_VERBS and _is_simple_present(site):
        yield site.replace_word(PRESENT_BE[site.previous], site.forms["VBG"][0])


@define_construction("calque", "agree agrees disagree disagrees")
def insert_be_before_agree(site: Site) -> Changes:
    if _is_simple_present(site):
        yield site.replace_word(PRESENT_BE[site.previous], site.verb_lemma)


@define_construction("intransitive_passive", _INTRANSITIVE_PASTS)
def passivise_intransitive(site: Site) -> Changes:
    follows_noun = site.previous not in classes.FUNCTION_WORDS and site.is_form(site.previous, "NN")
    has_subject = follows_noun or site.previous in ("he", "she", "it", "what")
    if site.verb_lemma and has_subject and classes.HAVE.isdisjoint(site.get_preceding_words(3)):
        yield site.insert_word(0, "was")


@define_construction("used_to", "used")
def misinflect_habitual_used_to(site: Site) -> Changes:
    if site.second == "to" and site.previous in SUBJECTS and site.is_form(site.third, "VB"):
        yield site.replace_word("use")
        for tag in ("VBG", "VBD"):
            yield site.replace_span(2, 3, site.lexicon.get_forms(site.third)[tag][0])


@define_construction("used_to", "used")
def misinflect_be_used_to(site: Site) -> Changes:
    is_predicate = site.second == "to" and site.previous in classes.BE | {"get", "got", "not"}
    if is_predicate and (base := site.inflect_word(site.third, "VBG", "VB")):
        yield site.replace_word("use")
        yield site.replace_span(2, 3, base)
