"""Errors in the choice of prepositions and linking words."""

from gramjudge.text import word_classes as classes
from gramjudge_training.noise.syllabus.site import (
    SUBJECTS,
    Changes,
    Site,
    define_construction,
    parse_table,
)

# governor: its preposition, then the erroneous ones ("_" is an omission)
_PREPOSITION_ERRORS = parse_table(
    """depend depends depended depending: on of from _|listen listens listened listening: to _ at
    |wait waits waited waiting: for _|arrive arrives arrived arriving: at to
    |interested: in on for about at|afraid scared: of from|good bad: at in on|proud: of for with on
    |married: to with|responsible: for of about|similar: to with as|different: from of with
    |famous: for of by|keen: on in for|full: of with by|capable: of to for|aware: of for on
    |worried: about of on|satisfied pleased: with of from|consist consists consisted: of from on
    |belong belongs belonged: to at _ for|rely relies relied: on in of
    |focus focused concentrate: on in at|insist insists insisted: on in for
    |apologise apologised apologize apologized: for of about|participate participated: in on at to
    |succeed succeeded: in on to|laugh laughed laughing: at of from|look looked looking: at _
    |agree agreed agrees: with _|suffer suffers suffered suffering: from of|accused: of for
    |complain complained: about for on|reply replied: to _|believe believes: in on at
    |tired: of about|jealous fond: of from for|angry: with to on|kind polite rude: to with at
    |addicted allergic: to with of|care: of about for"""
)
_REDUNDANT_PREPOSITIONS = parse_table(
    """despite near most lack: of|discuss discussed: about|entered: into|married: with
    |enter told asked call called visit answer reached go went let must: to"""
)
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_MONTHS_AND_SEASONS = (
    "january february april june july august september october november december"
    " summer winter spring autumn"
).split()


@define_construction("dependent_preposition", (row[0] for row in _PREPOSITION_ERRORS.values()))
def replace_dependent_preposition(site: Site) -> Changes:
    expected, *errors = _PREPOSITION_ERRORS.get(site.previous, [""])
    is_idiom = site.second in ("least", "all", "first", "last", "once")
    if site.word == expected and site.second.isalpha() and not is_idiom:
        for error in errors:
            yield site.replace_word() if error == "_" else site.replace_word(error)


@define_construction("time_preposition", "on")
def replace_weekday_preposition(site: Site) -> Changes:
    if site.second in _WEEKDAYS:
        yield from map(site.replace_word, ("in", "at"))


@define_construction("time_preposition", "at")
def replace_clock_preposition(site: Site) -> Changes:
    if site.second in ("night", "noon", "midnight") or site.third == "o'clock":
        yield from map(site.replace_word, ("in", "on"))


@define_construction("time_preposition", "in")
def replace_period_preposition(site: Site) -> Changes:
    is_month = site.second in _MONTHS_AND_SEASONS and not site.third.isdigit()
    is_time_of_day = site.second == "the" and site.third in ("morning", "afternoon", "evening")
    if is_month or (is_time_of_day and site.get_word(3) != "of"):
        yield from map(site.replace_word, ("on", "at"))


@define_construction("redundant_preposition", _REDUNDANT_PREPOSITIONS)
def insert_redundant_preposition(site: Site) -> Changes:
    if site.word in ("go", "went") and site.second not in ("home", "there", "abroad", "shopping"):
        return
    if site.second.isalpha() and site.second not in classes.PREPOSITIONS:
        yield site.insert_word(1, _REDUNDANT_PREPOSITIONS[site.word][0])


@define_construction("purpose", "to")
def replace_purpose_infinitive(site: Site) -> Changes:
    if site.index <= 3 or site.second in classes.FUNCTION_WORDS:
        return
    is_transitive = site.third in classes.DETERMINERS and site.is_form(site.second, "VB")
    if is_transitive and site.has_form(site.previous, "NN"):
        yield site.replace_word("for")


@define_construction("linking_word", "because")
def confuse_because_of(site: Site) -> Changes:
    if site.second == "of":
        yield site.replace_span(1, 2)
    elif site.second in SUBJECTS and site.third != ",":
        yield site.insert_word(1, "of")


@define_construction("linking_word", "although")
def replace_although(site: Site) -> Changes:
    if site.second in SUBJECTS:
        yield site.replace_word("despite")


@define_construction("linking_word", "despite")
def replace_despite(site: Site) -> Changes:
    if site.second in ("the", "his", "her", "their", "my", "our"):
        yield site.replace_word("although")
        yield site.replace_word("in", "spite")
