"""Finds the constructions of an English syllabus in a sentence, and chooses one error."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from gramjudge.text.lexicon import Lexicon
from gramjudge.text.tokeniser import tokenise
from gramjudge_training.noise.corruption import Change
from gramjudge_training.noise.syllabus import (
    clauses,
    complements,
    modifiers,
    nouns,
    prepositions,
    verbs,
    word_choice,
)
from gramjudge_training.noise.syllabus.site import PADDING, Construction, Site

CONSTRUCTIONS = {
    name: value
    for module in (clauses, complements, modifiers, nouns, prepositions, verbs, word_choice)
    for name, value in vars(module).items()
    if isinstance(value, Construction)
}
# Kinds with a site in many sentences, and the probability that such a site is considered.
# Every other kind is rare, and is oversampled from the sentences that contain it.
FREQUENT_KIND_RATES = {
    "apostrophe": 0.1, "pronoun_i": 0.03, "indefinite_article": 0.04, "redundant_preposition": 0.5,
    "purpose": 0.2, "existential": 0.25, "regularised_verb": 0.1, "irregular_plural": 0.15,
    "plural_adjective": 0.2, "plural_apostrophe": 0.3, "stative_verb": 0.3,
    "verb_after_preposition": 0.5, "parallelism": 0.4, "confused_verb": 0.4, "linking_word": 0.5,
}  # fmt: skip
_UNTRIGGERED = [item for item in CONSTRUCTIONS.values() if not item.triggers]
_BY_TRIGGER = {
    word: [item for item in CONSTRUCTIONS.values() if word in item.triggers or not item.triggers]
    for construction in CONSTRUCTIONS.values()
    for word in construction.triggers
}


def list_syllabus_errors(words: Sequence[str], lexicon: Lexicon) -> dict[str, list[Change]]:
    """Return every possible change, by kind."""
    lower, changes = [*(word.lower() for word in words), *PADDING], defaultdict(list)
    for index in range(len(words)):
        site = Site(words, lower, index, lexicon)
        for kind, _, generate in _BY_TRIGGER.get(site.word, _UNTRIGGERED):
            for change in generate(site):
                if change.words != tuple(words[change.start : change.end]):
                    changes[kind].append(change)
    return dict(changes)


def choose_syllabus_error(
    words: Sequence[str], lexicon: Lexicon, random: Random, preferred_kind: str = ""
) -> Change | None:
    changes = list_syllabus_errors(words, lexicon)
    if preferred_kind in changes:
        return random.choice(changes[preferred_kind])
    kinds = [kind for kind in changes if random.random() < FREQUENT_KIND_RATES.get(kind, 1)]
    return random.choice(changes[random.choice(kinds)]) if kinds else None


def find_rare_constructions(sentences: Iterable[str], lexicon: Lexicon) -> list[tuple[str, str]]:
    """Return (kind, sentence) for each rare kind that has a site in a sentence."""
    return [
        (kind, sentence)
        for sentence in sentences
        for kind in list_syllabus_errors(tokenise(sentence).words, lexicon)
        if kind not in FREQUENT_KIND_RATES
    ]
