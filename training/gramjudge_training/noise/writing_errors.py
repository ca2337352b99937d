"""Spelling and capitalisation errors."""

from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

from gramjudge.syntax.tree import Tree
from gramjudge_training.noise.corpus_statistics import CorpusStatistics
from gramjudge_training.noise.corruption import Change, substitute_word

_HOMOPHONE_SETS = (
    "their/there/they_'re its/it_'s your/you_'re whose/who_'s to/too than/then lose/loose of/off"
    " affect/effect accept/except were/where weather/whether quite/quiet hear/here know/now"
    " advice/advise life/live piece/peace threw/through write/right passed/past buy/by"
    " choose/chose thing/think though/thought which/witch form/from whole/hole new/knew"
    " breath/breathe belief/believe safe/save principal/principle brake/break week/weak"
)
_HOMOPHONES = {
    tuple(word.split("_")): [tuple(other.split("_")) for other in group if other != word]
    for group in (listed.split("/") for listed in _HOMOPHONE_SETS.split())
    for word in group
}
_SPELLING_RULES = [
    rule.partition(">")[::2]
    for rule in (
        "ie>ei ei>ie ance>ence ence>ance ant>ent ent>ant able>ible ible>able tion>cion tion>sion"
        " ph>f c>s c>k ck>k ous>us ful>full lly>ly ely>ly ies>ys ied>yed wh>w gh>g ou>o ea>ee ea>e"
        " ee>ea er>ar or>er ar>er y>i i>y th>t au>a ure>ur sc>s al>el le>el"
    ).split()
]


def _list_letter_edits(word: str, index: int, new_letter: str) -> list[str]:
    """Delete, double, transpose and replace the letter `word[index]`."""
    head, letter, tail = word[:index], word[index], word[index + 1 :]
    return [
        head + tail,
        head + letter * 2 + tail,
        head + tail[:1] + letter + tail[1:],
        head + new_letter + tail,
    ]


def misspell_word(word: str, random: Random) -> str:
    """Undouble a letter, apply a phonetic rule or edit one letter. The first letter is kept."""
    rules = [(old, new) for old, new in _SPELLING_RULES if old in word[1:]]
    doubled = [i for i in range(1, len(word)) if word[i] == word[i - 1]]
    draw = random.random()
    if doubled and draw < 0.3:
        index = random.choice(doubled)
        return word[:index] + word[index + 1 :]
    if rules and draw < 0.65:
        return word[0] + word[1:].replace(*random.choice(rules), 1)
    index = random.randrange(1, len(word))
    return random.choice(_list_letter_edits(word, index, random.choice("aeiou")))


def list_homophone_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    if tree.words[index] in ("to", "of", "from", "by") and random.random() < 0.9:
        return  # subsampled, or these frequent words would dominate
    for end in (index + 1, index + 2):
        for other in _HOMOPHONES.get(tuple(word.lower() for word in tree.words[index:end]), ()):
            yield Change(index, min(end, len(tree.words)), other, (tree.tags[index],) * len(other))


def list_capitalisation_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    word = tree.words[index]
    is_proper_noun = statistics.lexicon.capitalised.get(word.lower()) == word
    if word.istitle() and (is_proper_noun or (index == 0 and random.random() < 0.3)):
        yield Change(index, index + 1, (word.lower(),), (tree.tags[index],))


def list_typing_errors(
    tree: Tree, index: int, statistics: CorpusStatistics, random: Random
) -> Iterator[Change]:
    word = tree.words[index]
    if len(word) < 4 or not word.islower() or word not in statistics.lexicon:
        return
    i = random.randrange(1, len(word))
    new_letter = random.choice("aeiou" if word[i] in "aeiouy" else ascii_lowercase)
    misspellings = _list_letter_edits(word, i, new_letter)
    if tree.tags[index] in ("VBD", "VBN") and (base := statistics.lexicon.inflect(word, "VB")):
        misspellings += [base.removesuffix("e") + "ed"] * 3
    yield from (
        substitute_word(tree, index, misspelling)
        for misspelling in misspellings
        if misspelling not in statistics.lexicon
    )
