"""Errors that the words alone decide, without the network. A rule in doubt finds nothing."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gramjudge.correction.clause_boundaries import iter_comma_splices
from gramjudge.correction.constructions import iter_construction_errors
from gramjudge.correction.edits import Edit, Words
from gramjudge.text import word_classes as classes
from gramjudge.text.lexicon import Lexicon, match_case
from gramjudge.text.tokeniser import CLITICS
from gramjudge.text.windows import Window

_CLITIC_HOSTS = {
    "n't": "do does did is are was were has have had could would should must need ca wo",
    "'m": "I", "'ve": "I you we they could would should", "'re": "you they",
    "'ll": "you they it", "'d": "you they", "'s": "he she that there what who here where",
}  # fmt: skip
# Keyed by the contraction's letters. Those that spell a frequent word (its, were) are left out.
CONTRACTIONS: dict[str, Words] = {
    **{f"{host}n": (host, "n't") for host in "does did is was has had could would should".split()},
    **{
        host.lower() + clitic.replace("'", ""): (host, clitic)
        for clitic, hosts in _CLITIC_HOSTS.items()
        for host in hosts.split()
    },
}
_AMBIGUOUS_CONTRACTIONS = ("cant", "wont")  # also rare words: "as is his wont"
_NOUN_CONTEXT = classes.DETERMINERS | classes.POSSESSIVES | classes.PREPOSITIONS | classes.BE
_VOWEL_SOUND = re.compile(r"[aeio]|hour|honest|hono|heir|u(?:[^aeiou]{2}|n[aeu]|p|ni[mn])")
# "An historic", "an hotel" and "an herb" are accepted.
_CONSONANT_SOUND = re.compile(
    r"[bcdfgjklmnpqrstvwz][hlrw]?[aeiouy]|s[cklmnpqt]+[aeiouyhr]|y[aeiou]"
    r"|h(?!our|onest|ono|eir|erb|omage|istor|otel|ors|abitua|yp|ero|orri|ier)[aeiouy]"
    r"|eu|ewe|one|once$|u[bcfkrstv][aeiou]|uni(?:[cfoqstv]|lat)|unanim|unary|ukr|oui"
)
_MIN_ARTICLE_WORD_COUNT = 20  # a rarer word may be an abbreviation that is read letter by letter
# After these tokens, "a" may be a letter or a variable.
_LETTER_CONTEXT = frozenset(
    "letter vitamin plan option grade type variable part point group class line side case item"
    " figure table section appendix column row value parameter constant coefficient vector let"
    " and or ( ` `` - / = < > +".split()
)
_NON_NOUN_PHRASE_WORDS = (classes.FUNCTION_WORDS - {"other", "one", "little", "few"}) | {
    "also", "alone", "always", "only", "equal", "again", "instead", "once", "often", "almost",
}  # fmt: skip
_DEGREE_CONTEXT = classes.BE | {"much", "even", "far", "lot", "become", "becomes", "became"}
_NON_ADJECTIVE_COMPARATIVES = ("later", "earlier", "further", "more", "less")
_LONG_ADJECTIVE = re.compile(r"\w{3,}(?:[ai]ble|ful|ous|ive|ing|ed|[ae]nt|ic|ult|ar|al|ern|ect)")
_DOUBLY_INFLECTED_VERBS = frozenset(
    "abide awake bid broadcast cost dive dwell forecast gird grind hang input knit light output"
    " plead ring shine shoe slay smell speed spell spill spin spoil strive thrive wake weave wed"
    " tread wet".split()
)
_NEVER_DOUBLED = frozenset({"the", "an", "and", "than", "of the", "in the", "to the", "on the"})
_RHETORICAL_LINKS = frozenset("and or after upon by of within who what".split())
MAX_REPEATED_TOKENS = 6


class _Context(NamedTuple):
    """A token, and its neighbours in lower case. A neighbour outside the window is empty."""

    word_index: int
    word: str
    previous: str
    second: str
    third: str


def find_exact_errors(window: Window, tags: Sequence[str], lexicon: Lexicon) -> list[Edit]:
    """Return the correction of each error in the window's scored tokens, sorted and disjoint."""
    words = window.words
    found = [*_iter_word_errors(words, lexicon), *_iter_repetitions(words)]
    found += iter_construction_errors(words, lexicon)
    if window.is_whole:
        found += iter_comma_splices(words, tags)
    edits: list[Edit] = []
    for edit in sorted(found):
        if (edits[-1].end if edits else window.start) <= edit.start and edit.end <= window.end:
            edits.append(edit)
    return edits


def _iter_repetitions(words: Sequence[str]) -> Iterator[Edit]:
    """Yield the deletion of each phrase in lower case that repeats the one before it."""
    lower = [word.lower() for word in words]
    for start, word in enumerate(words):
        if word not in lower[max(start - MAX_REPEATED_TOKENS, 0) : start]:
            continue
        for length in range(1, min(MAX_REPEATED_TOKENS, start) + 1):
            phrase = lower[start - length : start]
            if phrase == list(words[start : start + length]) and _is_never_doubled(phrase):
                yield Edit(start, start + length, ())


def _is_never_doubled(phrase: Sequence[str]) -> bool:
    if len(phrase) < 3:
        return " ".join(phrase) in _NEVER_DOUBLED
    # "Day after day after day" is rhetoric, and "who is to decide who is to decide" is recursion.
    return (
        all(map(str.isalpha, phrase))
        and _RHETORICAL_LINKS.isdisjoint(phrase)
        and len(set(phrase)) == len(phrase)
    )


def _iter_word_errors(words: Sequence[str], lexicon: Lexicon) -> Iterator[Edit]:
    for index, word in enumerate(words):
        lower = word.lower()
        if lower in ("a", "an"):
            correct = _correct_article
        elif lower in ("more", "most"):
            correct = _correct_double_comparison
        elif lower.replace("'", "") in CONTRACTIONS or lower in ("don", "can", "won", "aren"):
            correct = _correct_contraction
        elif word.endswith("ed") and lower not in lexicon.counts:
            correct = _correct_regularised_verb
        elif word.endswith("er") and lower not in lexicon.counts:
            correct = _correct_suffixed_comparison
        else:
            continue
        is_name = word != lower and not (index == 0 and word.istitle())
        if is_name and word not in ("Im", "Ive"):
            continue
        second, third = [*words[index + 1 : index + 3], "", ""][:2]
        previous = words[index - 1].lower() if index else ""
        if edit := correct(_Context(index, word, previous, second, third), lexicon):
            yield edit


def _correct_article(context: _Context, lexicon: Lexicon) -> Edit | None:
    index, article, previous, following, third = context
    is_nationality = following.istitle() and following.endswith(("ian", "can", "ean", "ish", "ese"))
    following = following.lower() if is_nationality else following
    if (
        len(following) < 3
        or lexicon.counts.get(following, 0) < _MIN_ARTICLE_WORD_COUNT
        or (following in lexicon.capitalised and not is_nationality)
        or following in _NON_NOUN_PHRASE_WORDS
        or previous == "-"
    ):
        return None
    forms = lexicon.get_forms(following)
    if article.lower() == "an":
        # Any other word of three letters may be an abbreviation in lower case: "an led".
        is_word = len(following) > 3 or "NN" in forms or "JJ" in forms
        if is_word and _CONSONANT_SOUND.match(following):
            return Edit(index, index + 1, (article[0],))
        return None
    may_be_letter = (
        previous in _LETTER_CONTEXT
        or following in forms.get("VBZ", ())
        or (article == "A" and (following in forms.get("VBD", ()) or not third.isalpha()))
    )
    if may_be_letter or _CONSONANT_SOUND.match(following) or not _VOWEL_SOUND.match(following):
        return None
    return Edit(index, index + 1, (article + "n",))


def _correct_double_comparison(context: _Context, lexicon: Lexicon) -> Edit | None:
    index, degree, previous, adjective, following = context
    forms = lexicon.get_forms(adjective)
    if not adjective.islower() or following == "-":
        return None
    if degree.lower() == "most":
        is_double = previous == "the" and adjective in forms.get("JJS", ())
    else:
        # In "more older people", "more" counts the people; in "learn more faster", the learning.
        is_double = (
            adjective in forms.get("JJR", ())
            and adjective not in _NON_ADJECTIVE_COMPARATIVES
            and previous in _DEGREE_CONTEXT
            and following in ("", ".", "!", "?", "than", "to", "for")
        )
    return Edit(index, index + 2, (match_case(adjective, degree),)) if is_double else None


def _correct_suffixed_comparison(context: _Context, lexicon: Lexicon) -> Edit | None:
    """Correct "usefuler than". Fiction uses "-est" freely, so that is left to the network."""
    index, word, previous, following, _ = context
    stems = (word[:-2], word[:-1], word.removesuffix("ler"))
    adjective = max(stems, key=lambda stem: lexicon.counts.get(stem, 0))
    if (
        following == "than"
        and previous not in classes.DETERMINERS | {"more"}
        and adjective in lexicon
        and _LONG_ADJECTIVE.fullmatch(adjective)
        and "JJR" not in lexicon.get_forms(adjective)
    ):
        return Edit(index, index + 1, ("more", adjective))
    return None


def _correct_contraction(context: _Context, lexicon: Lexicon) -> Edit | None:
    index, word, previous, second, third = context
    letters, end = word.lower().replace("'", ""), index + 1
    if letters + "t" in CONTRACTIONS and (second, third) in ((";", "t"), ("'", "t"), ("`", "t")):
        letters, end = letters + "t", index + 3
    elif letters + "t" in CONTRACTIONS and second == "t" and third.isalpha():
        letters, end = letters + "t", index + 2
    elif word.lower() in _AMBIGUOUS_CONTRACTIONS and previous not in classes.SUBJECT_PRONOUNS:
        precedes_verb = second == "be" or second in lexicon.get_forms(second).get("VB", ())
        if previous in _NOUN_CONTEXT or not precedes_verb:
            return None
    if letters not in CONTRACTIONS or "-" in (previous, second) or second in ("''", "'"):
        return None
    if second in CLITICS:  # of "wouldn't've", only the last clitic is split off
        return None
    # "Im" and "Hes" are also surnames, and "im" is German.
    if letters in ("im", "ive", "hes") and (second not in lexicon.counts or second == "et"):
        return None
    if word == "Im" and index > 0 and second in lexicon.get_forms(second).get("VBD", ()):
        return None
    host, clitic = CONTRACTIONS[letters]
    return Edit(index, end, (match_case(host, word), clitic))


def _correct_regularised_verb(context: _Context, lexicon: Lexicon) -> Edit | None:
    """Correct "-ed" on an irregular verb, such as "catched". The token is not in the lexicon."""
    index, word, previous, _, _ = context
    forms = lexicon.get_forms(word)
    if "VB" not in forms or word != forms["VB"][0].removesuffix("e") + "ed":
        return None
    if forms["VB"][0] in _DOUBLY_INFLECTED_VERBS or previous == "-":
        return None
    if any(form.endswith("ed") and len(form) > len(forms["VB"][0]) for form in forms["VBD"]):
        return None
    tag = "VBN" if previous in classes.HAVE | classes.BE else "VBD"
    return Edit(index, index + 1, (forms[tag][0],))
