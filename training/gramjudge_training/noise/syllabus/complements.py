"""Errors in non-finite verb forms: complements, coordination and participle clauses."""

from gramjudge.text import word_classes as classes
from gramjudge_training.noise.syllabus.site import (
    SUBJECTS,
    Changes,
    Site,
    define_construction,
)

_GERUND_GOVERNORS = tuple(
    "enjoy finish avoid suggest mind keep kept consider practi imagin".split()
)
_INFINITIVE_GOVERNORS = tuple(
    "want decid hope need promis refus plan agree manag afford able".split()
)
_SUBJECT_CASE = {"me": "I", "you": "you", "him": "he", "her": "she", "us": "we", "them": "they"}
_OBJECT_CASE = {subject.lower(): pronoun for pronoun, subject in _SUBJECT_CASE.items()}
_OBJECT_STARTS = classes.DETERMINERS | classes.POSSESSIVES
_GERUND_PREPOSITIONS = classes.PREPOSITIONS - {"to", "as", "like", "up", "out", "off"}


@define_construction("complement")
def replace_gerund_with_infinitive(site: Site) -> Changes:
    is_governed = site.word.endswith("ing") and site.previous.startswith(_GERUND_GOVERNORS)
    if is_governed and (base := site.inflect_word(site.word, "VBG", "VB")):
        yield site.replace_word("to", base)


@define_construction("complement", "to")
def replace_infinitive_with_gerund(site: Site) -> Changes:
    is_governed = site.previous.startswith(_INFINITIVE_GOVERNORS)
    if is_governed and (gerund := site.inflect_word(site.second, "VB", "VBG")):
        yield site.replace_span(0, 2, gerund)


@define_construction("complement", "forward used")
def replace_gerund_after_to(site: Site) -> Changes:
    if site.second == "to" and (base := site.inflect_word(site.third, "VBG", "VB")):
        yield site.replace_span(2, 3, base)


@define_construction("complement", "let make made makes")
def insert_to_after_causative(site: Site) -> Changes:
    has_object = site.second in ("me", "him", "her", "us", "them")
    if has_object and site.third not in classes.FUNCTION_WORDS and site.is_form(site.third, "VB"):
        yield site.insert_word(2, "to")


@define_construction("complement", "want wants wanted")
def replace_infinitive_with_that_clause(site: Site) -> Changes:
    if site.second in _SUBJECT_CASE and site.third == "to":
        yield site.replace_span(1, 3, "that", _SUBJECT_CASE[site.second])


@define_construction("complement", "that")
def replace_that_clause_with_infinitive(site: Site) -> Changes:
    if site.previous.startswith(("suggest", "recommend")) and site.second in _OBJECT_CASE:
        yield site.replace_span(0, 2, _OBJECT_CASE[site.second], "to")


@define_construction("complement", "to")
def omit_dative_preposition(site: Site) -> Changes:
    verb = site.previous
    is_governed = verb.startswith(("explain", "describ", "suggest")) or verb in ("say", "said")
    if is_governed and site.second in _SUBJECT_CASE:
        yield site.replace_word()


@define_construction("verb_after_preposition")
def replace_gerund_after_preposition(site: Site) -> Changes:
    is_governed = site.previous in _GERUND_PREPOSITIONS and site.second in _OBJECT_STARTS
    if is_governed and site.word in site.forms.get("VBG", ()):
        yield site.replace_word("to", site.verb_lemma)
        yield site.replace_word(site.verb_lemma)


@define_construction("parallelism")
def replace_coordinated_gerund(site: Site) -> Changes:
    if site.previous not in ("and", "or") or site.word not in site.forms.get("VBG", ()):
        return
    conjuncts = (word for word in site.get_preceding_words(4) if word.endswith("ing"))
    is_preposition = site.word in ("following", "including")
    if not is_preposition and any(site.is_form(word, "VBG") for word in conjuncts):
        yield site.replace_word("to", site.verb_lemma)
        yield site.replace_word(site.verb_lemma)


@define_construction("parallelism")
def replace_coordinated_infinitive(site: Site) -> Changes:
    is_conjunct = site.previous in ("and", "or") and site.word == site.verb_lemma
    if is_conjunct and site.second in _OBJECT_STARTS and "to" in site.get_preceding_words(5)[:-2]:
        yield site.replace_word(site.forms["VBG"][0])


@define_construction("participle_clause", "having")
def misinflect_perfect_participle(site: Site) -> Changes:
    if site.index == 0 and (base := site.inflect_word(site.second, "VBN", "VB")):
        yield site.replace_word("have")
        yield site.replace_span(1, 2, base)


@define_construction("participle_clause")
def misinflect_opening_participle(site: Site) -> Changes:
    words, forms, lemma = site.words, site.forms, site.verb_lemma
    if site.index or lemma in ("", "accord", "base") or "," not in words[2:10] or words[-1] != ".":
        return
    if site.second not in classes.PREPOSITIONS | classes.DETERMINERS:
        return
    if site.word in forms["VBG"] and site.lower[words.index(",") + 1] in SUBJECTS:
        yield from map(site.replace_word, (lemma, forms["VBN"][0]))
    elif site.word in forms["VBN"] and site.word != lemma and site.second in ("in", "by"):
        yield site.replace_word(forms["VBG"][0])
