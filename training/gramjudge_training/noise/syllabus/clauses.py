"""Errors in questions, negation, inversion and relative clauses."""

from gramjudge.text import word_classes as classes
from gramjudge_training.noise.syllabus.site import (
    DO_TAGS,
    SUBJECTS,
    Changes,
    Site,
    define_construction,
)

_NEGATIVES = {
    "any": "no", "anything": "nothing", "anybody": "nobody", "anyone": "nobody",
    "anywhere": "nowhere", "ever": "never",
}  # fmt: skip
_QUESTION_GOVERNORS = ("know", "wonder", "me", "asked")
_CLAUSE_ENDS = (".", ",", "!", "?", "is", "was", "are", "were", "yesterday", "last")
_CONTENT_CLAUSE_NOUNS = ("fact", "way", "time", "day", "reason", "moment", "idea", "news")


@define_construction("double_negative", "n't not never")
def double_negation(site: Site) -> Changes:
    for offset, word in enumerate(site.lower[site.index + 1 : site.index + 5], 1):
        if word in _NEGATIVES:
            yield site.replace_span(offset, offset + 1, _NEGATIVES[word])


@define_construction("do_support", DO_TAGS)
def omit_do_in_question(site: Site) -> Changes:
    is_question = site.index > 0 and site.second in SUBJECTS and site.words[-1] == "?"
    if is_question and (finite := site.inflect_word(site.third, "VB", DO_TAGS[site.word])):
        yield site.replace_span(0, 3, site.get_cased_word(1), finite)


@define_construction("do_support", DO_TAGS)
def omit_do_in_negation(site: Site) -> Changes:
    if site.second == "n't" and site.previous in SUBJECTS:
        yield site.replace_span(0, 2, "not")
        yield site.replace_span(0, 2, "no")


@define_construction("embedded_question", "where what when why how")
def insert_do_in_embedded_question(site: Site) -> Changes:
    is_embedded = site.previous in (*_QUESTION_GOVERNORS, "ask") and site.second in SUBJECTS
    if is_embedded and site.third not in classes.AUXILIARIES:
        for auxiliary, tag in DO_TAGS.items():
            if base := site.inflect_word(site.third, tag, "VB"):
                yield site.replace_span(1, 3, auxiliary, site.get_cased_word(1), base)


@define_construction("embedded_question", "where what when who")
def invert_embedded_pronoun(site: Site) -> Changes:
    is_embedded = site.previous in (*_QUESTION_GOVERNORS, "idea", "remember", "sure")
    has_auxiliary = site.third in classes.BE | classes.MODALS and site.third.isalpha()
    if is_embedded and site.second in SUBJECTS and has_auxiliary:
        yield site.replace_span(1, 3, site.third, site.get_cased_word(1))


@define_construction("embedded_question", "where what who how")
def invert_embedded_noun_phrase(site: Site) -> Changes:
    is_embedded = site.index > 2 and site.previous in (*_QUESTION_GOVERNORS, "us", "ask")
    has_subject = site.second in ("the", "my", "your", "his", "her")
    if is_embedded and has_subject and (verb := site.get_word(3)) in ("is", "was", "are"):
        yield site.replace_span(1, 4, verb, site.get_cased_word(1), site.get_cased_word(2))


@define_construction("question_tag", ",")
def replace_question_tag(site: Site) -> Changes:
    end = len(site.words) - site.index - 1
    if site.words[-1] != "?" or site.second not in classes.AUXILIARIES or end not in (3, 4):
        return
    may_refer_to_it = "it" in site.lower[: site.index] or site.lower[0] in ("that", "this")
    if site.get_word(end - 1) in SUBJECTS - {"it"} and not may_refer_to_it:
        yield site.replace_span(1, end, "is", "n't", "it")


@define_construction("word_order", "never rarely seldom hardly")
def omit_inversion_after_negative_adverb(site: Site) -> Changes:
    if site.index == 0 and site.second in classes.AUXILIARIES and site.third in SUBJECTS:
        yield site.replace_span(1, 3, site.get_cased_word(2), site.second)


@define_construction("word_order", "only sooner")
def omit_inversion_after_correlative(site: Site) -> Changes:
    is_fronted = (site.previous, site.word) in (("not", "only"), ("no", "sooner"))
    auxiliary = site.second
    if (
        site.index == 1
        and is_fronted
        and auxiliary in classes.AUXILIARIES
        and site.third in SUBJECTS
    ):
        subject = site.get_cased_word(2)
        if finite := site.inflect_word(site.get_word(3), "VB", DO_TAGS.get(auxiliary, "")):
            yield site.replace_span(1, 4, subject, finite)
        else:
            yield site.replace_span(1, 3, subject, auxiliary)


@define_construction("conjunction", ",")
def insert_but_after_although(site: Site) -> Changes:
    if site.lower[0] in ("although", "though") and site.second in SUBJECTS:
        yield site.insert_word(1, "but")


def _has_antecedent(site: Site) -> bool:
    return site.previous in ("everything", "all", "something") or site.get_word(-2) in ("the", "a")


def _is_object_relative(site: Site) -> bool:
    """Whether the site starts a clause such as "(the book) that I bought."."""
    return (
        site.second in SUBJECTS
        and _has_antecedent(site)
        and site.get_word(3) in _CLAUSE_ENDS
        and site.third not in classes.AUXILIARIES
        and site.previous not in _CONTENT_CLAUSE_NOUNS
        and site.is_form(site.third, "VBD")
        and site.has_form(site.previous, "NN")
    )


def _is_subject_relative(site: Site) -> bool:
    return _has_antecedent(site) and site.second not in SUBJECTS and site.second.isalpha()


@define_construction("resumptive_pronoun", "that which who")
def insert_resumptive_object(site: Site) -> Changes:
    if _is_object_relative(site):
        singular = "him" if site.word == "who" else "it"
        yield site.insert_word(3, "them" if site.is_form(site.previous, "NNS") else singular)


@define_construction("resumptive_pronoun", "who")
def insert_resumptive_subject(site: Site) -> Changes:
    is_finite = site.second in ("are", "were") or site.second.endswith(("ed", "s"))
    if is_finite and _is_subject_relative(site):
        is_plural = site.previous == "people" or site.is_form(site.previous, "NNS")
        yield site.insert_word(1, "they" if is_plural else "he")


@define_construction("relative_pronoun", "that which who")
def replace_relative_with_what(site: Site) -> Changes:
    follows_pronoun = site.word == "that" and site.previous in ("everything", "something")
    if (follows_pronoun and site.second in SUBJECTS) or _is_object_relative(site):
        yield site.replace_word("what")


@define_construction("relative_pronoun", "who")
def replace_who_with_which(site: Site) -> Changes:
    if _is_subject_relative(site):
        yield site.replace_word("which")
