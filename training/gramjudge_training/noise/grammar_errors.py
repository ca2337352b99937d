"""Rule-based grammatical errors. Each rule lists the changes possible for one token."""

from collections.abc import Callable, Iterator
from random import Random

from gramjudge.syntax.tree import Tree
from gramjudge.text import word_classes as classes
from gramjudge_training.noise.corpus_statistics import (
    CorpusStatistics,
    find_determiner_index,
    is_head_noun,
)
from gramjudge_training.noise.corruption import Change, delete_word, insert_word, substitute_word

Rule = Callable[[Tree, int, CorpusStatistics, Random], Iterator[Change]]

_OTHER_NUMBER = {
    "is": "are", "are": "is", "am": "is", "was": "were", "were": "was",
    "has": "have", "have": "has", "does": "do", "do": "does",
}  # fmt: skip
_DEMONSTRATIVES = {"this": "these", "these": "this", "that": "those", "those": "that"}
_OTHER_CASE = {
    "i": "me my", "he": "him his", "she": "her", "we": "us our", "they": "them their",
    "me": "I", "him": "he", "us": "we", "them": "they", "my": "me mine I", "your": "you yours",
    "his": "he him", "our": "us we ours", "their": "they them theirs", "whose": "who which",
}  # fmt: skip
_FINITE = ("VBZ", "VBP", "VBD")


def _get_word(tree: Tree, index: int) -> str:
    return tree.words[index].lower() if 0 <= index < len(tree.words) else ""


def _get_tag(tree: Tree, index: int) -> str:
    return tree.tags[index] if 0 <= index < len(tree.tags) else ""


def _find_governor(tree: Tree, verb: int) -> str:
    """The word before a verb, past adverbs and an inverted subject."""
    index = verb - 1
    while _get_tag(tree, index) == "RB":
        index -= 1
    inverted = (
        _get_tag(tree, index) in ("PRP", "NNP")
        and _get_word(tree, index - 1) in classes.AUXILIARIES
    )
    return _get_word(tree, index - inverted)


def _list_inflections(
    tree: Tree, index: int, statistics: CorpusStatistics, *tags: str
) -> Iterator[Change]:
    for tag in tags:
        if form := statistics.lexicon.inflect(tree.words[index], tag):
            yield substitute_word(tree, index, form)


def list_verb_agreement_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    word, tag = _get_word(tree, index), tree.tags[index]
    if tag not in _FINITE or word.startswith("'"):
        return
    if word in _OTHER_NUMBER:
        if word not in ("was", "were") or {"if", "If", "wish", "though"}.isdisjoint(tree.words):
            yield substitute_word(tree, index, _OTHER_NUMBER[word])
    elif tag == "VBP" and index > 0:
        yield from _list_inflections(tree, index, statistics, "VBZ")
    elif tag == "VBZ":
        forms = statistics.lexicon.get_forms(word)
        if set(forms.get("VB", ())).isdisjoint(forms.get("VBD", ())):  # "he put" is a past
            yield from _list_inflections(tree, index, statistics, "VB")


def list_determiner_agreement_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    if not is_head_noun(tree.tags, index):
        return
    before = find_determiner_index(tree.tags, index)
    determiner, counted = _get_word(tree, before), _get_tag(tree, before) == "CD"
    quantifier = {_get_word(tree, i) for i in range(before, index)} & classes.PLURAL_DETERMINERS
    if determiner in _DEMONSTRATIVES and _get_tag(tree, before) == "DT":
        yield substitute_word(tree, before, _DEMONSTRATIVES[determiner])
    if tree.tags[index] == "NN":
        if determiner in classes.SINGULAR_DETERMINERS - {"that"}:
            yield from _list_inflections(tree, index, statistics, "NNS")
    elif (
        quantifier
        or (counted and not (determiner.isdigit() and len(determiner) == 4))
        or (_get_word(tree, before - 2), _get_word(tree, before - 1)) == ("one", "of")
    ):
        yield from _list_inflections(tree, index, statistics, "NN")


def list_noun_number_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    if not is_head_noun(tree.tags, index):
        return
    word, before = _get_word(tree, index), find_determiner_index(tree.tags, index)
    if tree.tags[index] == "NNS" and _get_tag(tree, before) in (
        "IN",
        "VB",
        "VBP",
        "VBD",
        "VBZ",
        "VBG",
    ):
        if statistics.lexicon.inflect(word, "NN") in statistics.count_nouns:
            yield from _list_inflections(tree, index, statistics, "NN")
    elif word in statistics.mass_nouns and not word.endswith(("s", "y", "h")):
        counts = statistics.lexicon.counts
        if counts.get(word + "s", 0) < 0.01 * counts.get(word, 0):
            yield substitute_word(tree, index, word + "s")


def list_verb_form_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    word, tag = _get_word(tree, index), tree.tags[index]
    if not (tag.startswith("VB") or (tag == "JJ" and word.endswith("ed"))):
        return
    governor, forms = _find_governor(tree, index), statistics.lexicon.get_forms(word)
    irregular = forms.get("VBD") != forms.get("VBN")
    if word in ("be", "been", "being"):
        if governor in classes.AUXILIARIES | classes.PREPOSITIONS:
            others = sorted({"be", "been", "being", "is"} - {word})
            yield substitute_word(tree, index, random.choice(others))
    elif tag == "VB" and governor in classes.MODALS | classes.DO | {"to"}:
        yield from _list_inflections(tree, index, statistics, "VBZ", "VBD", "VBG")
    elif tag in ("VBN", "VBD") and governor in classes.HAVE:
        yield from _list_inflections(tree, index, statistics, "VB", "VBG", *["VBD"] * irregular)
    elif tag in ("VBN", "JJ") and governor in classes.BE:
        yield from _list_inflections(tree, index, statistics, "VB", *["VBD"] * irregular)
    elif tag == "VBG" and governor in classes.BE | classes.PREPOSITIONS:
        yield from _list_inflections(tree, index, statistics, "VB")
    elif tag in _FINITE and governor in classes.SUBJECT_PRONOUNS and random.random() < 0.3:
        yield from _list_inflections(tree, index, statistics, "VBG", *["VBN"] * irregular)


def list_article_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    word = _get_word(tree, index)
    if word in ("a", "an") and tree.tags[index] == "DT" and random.random() < 0.25:
        yield substitute_word(tree, index, "an" if word == "a" else "a")
    if not is_head_noun(tree.tags, index):
        return
    before = find_determiner_index(tree.tags, index)
    if _get_word(tree, before) in classes.ARTICLES:
        if word in statistics.count_nouns and _get_word(tree, before - 1) not in ("and", "or", ","):
            yield delete_word(before)
    elif _get_tag(tree, before).startswith(("VB", "IN")) and random.random() < 0.5:
        first = _get_word(tree, before + 1)
        takes_no_article = tree.tags[index] == "NNS" or (
            word in statistics.mass_nouns and before == index - 1
        )
        if takes_no_article and first != "few":
            yield insert_word(before + 1, "an" if first[0] in "aeiou" else "a", "DT")


def list_missing_verb_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    word, following = _get_word(tree, index), _get_tag(tree, index + 1)
    if not tree.tags[index].startswith("VB") or index == 0 or _get_word(tree, index + 1) == "n't":
        return
    passive = following in ("VBN", "VBD")  # without "be" it may read as a past or a modifier
    if (
        (
            word in classes.BE
            and (not passive or "by" in tree.words[index + 2 : index + 3] or word == "be")
        )
        or (word in classes.HAVE and _get_word(tree, index + 1) in ("been", "gone", "seen", "done"))
        or (word in classes.DO and _get_word(tree, index + 1) in classes.SUBJECT_PRONOUNS | {"not"})
    ):
        yield delete_word(index)


def list_missing_subject_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    if tree.tags[index] in ("PRP", "EX") and _get_tag(tree, index + 1) in ("VBZ", "VBD", "MD"):
        opens_clause = index == 0 or _get_word(tree, index - 1) in (
            "because",
            "if",
            "when",
            "although",
        )
        if opens_clause and tree.words[index + 1].isalpha():
            yield delete_word(index)


def list_missing_to_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    is_infinitive = _get_word(tree, index) == "to" and _get_tag(tree, index + 1) == "VB"
    if is_infinitive and not any(word.startswith(("help", "dare")) for word in tree.words[:index]):
        yield delete_word(index)


def list_extra_function_word_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    tag, before = tree.tags[index], _get_word(tree, index - 1)
    if tag == "VB" and before in classes.MODALS | {"n't"}:
        yield insert_word(index, "to", "TO")
    elif tag in ("JJR", "JJS") and _get_word(tree, index).endswith(("er", "est")):
        yield insert_word(index, "more" if tag == "JJR" else "most", "RBR")
    elif tag == "PRP$" and _get_tag(tree, index - 1) == "IN":
        yield insert_word(index, random.choice(("the", "a")), "DT")
    elif tag in (*_FINITE, "MD") and tree.words[index].isalpha():
        if before in classes.SUBJECT_PRONOUNS and (
            tag != "VBD" or _get_word(tree, index) in classes.BE
        ):
            options = {
                "i": ("am", "'m"),
                "he": ("is", "'s"),
                "she": ("is", "'s"),
                "it": ("is", "'s"),
            }
            yield insert_word(index, random.choice(options.get(before, ("are", "'re"))), "VBZ")
        elif _get_tag(tree, index - 1) in ("NN", "NNS") and index < 6:
            yield insert_word(index, "it" if _get_tag(tree, index - 1) == "NN" else "they", "PRP")


def list_pronoun_case_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    word = _get_word(tree, index)
    free = {_get_word(tree, index - 1), _get_word(tree, index + 1)} & {
        "and",
        "or",
        "than",
        "as",
        "is",
        "'s",
    }
    if word in _OTHER_CASE and not free and _get_tag(tree, index + 1) != "VBG":
        yield substitute_word(tree, index, random.choice(_OTHER_CASE[word].split()))
    elif (
        word.endswith(("self", "selves")) and _get_word(tree, index - 2) in classes.SUBJECT_PRONOUNS
    ):
        others = sorted({"myself", "himself", "herself", "itself", "themselves"} - {word})
        yield substitute_word(tree, index, random.choice(others))


def list_word_class_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    word, tag, following = _get_word(tree, index), tree.tags[index], _get_tag(tree, index + 1)
    if tag == "RB" and word.endswith("ly") and len(word) > 6 and word[:-2] in statistics.lexicon:
        if following.startswith(("VB", ".")):
            yield substitute_word(tree, index, word[:-2])
    elif tag == "JJ" and word + "ly" in statistics.lexicon and len(word) > 4:
        is_predicate = following == "." and _find_governor(tree, index) in classes.BE
        if is_predicate or following in ("NN", "NNS"):
            yield substitute_word(tree, index, word + "ly")


def list_word_order_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    pair, before = (tree.tags[index], _get_tag(tree, index + 1)), _get_tag(tree, index - 1)
    word, following = _get_word(tree, index), _get_word(tree, index + 1)
    if not (word.isalpha() and following.isalpha()):
        return
    embedded_question = before in ("WP", "WRB") and index > 2 and tree.words[-1] == "."
    if (
        (pair in (("JJ", "NN"), ("JJ", "NNS")) and before == "DT" and random.random() < 0.4)
        or (pair[0] in ("DT", "PRP$", "TO") and word != "all" and random.random() < 0.15)
        or (word in classes.AUXILIARIES and pair[1] == "PRP" and index == 1 and before[0] == "W")
        or (pair[0] == "PRP" and following in classes.BE | classes.MODALS and embedded_question)
        or (word in classes.AUXILIARIES and following == "not")
        or (
            word in ("always", "never", "often", "also")
            and following not in classes.AUXILIARIES
            and pair[1] in _FINITE
        )
        or (pair in (("VB", "PRP"), ("MD", "VB")) and random.random() < 0.3)
    ):
        yield Change(
            index, index + 2, (tree.words[index + 1], tree.words[index]), (pair[1], pair[0])
        )


def choose_change(
    rule: Rule, tree: Tree, statistics: CorpusStatistics, random: Random
) -> Change | None:
    """Return one change by `rule` for a random token, or None if it applies to none."""
    positions = list(range(len(tree.words)))
    random.shuffle(positions)
    for index in positions:
        if changes := list(rule(tree, index, statistics, random)):
            return random.choice(changes)
    return None
