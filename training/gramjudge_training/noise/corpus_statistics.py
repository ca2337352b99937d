"""Countability and confusion sets from edited text, which keep injected errors ungrammatical."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from rapidfuzz.distance import OSA

from gramjudge.syntax.tree import Tree
from gramjudge.text.lexicon import Lexicon

MIN_NOUN_COUNT = 5
CONFUSABLE_RANKS = 300
MODIFIER_TAGS = ("JJ", "JJR", "JJS", "NN", "VBN", "HYPH")
_DETERMINER_TAGS = ("DT", "PRP$", "POS", "CD", "WDT", "WP$")


def is_head_noun(tags: Sequence[str], index: int) -> bool:
    following = tags[index + 1] if index + 1 < len(tags) else ""
    return tags[index] in ("NN", "NNS") and following not in (
        "NN",
        "NNS",
        "NNP",
        "HYPH",
        "CD",
        "POS",
    )


def find_determiner_index(tags: Sequence[str], noun: int) -> int:
    """Return the index before the noun's modifiers; -1 if they start the sentence."""
    index = noun - 1
    while index >= 0 and tags[index] in MODIFIER_TAGS:
        index -= 1
    return index


class CorpusStatistics:
    def __init__(self, trees: Sequence[Tree], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        tagged: Counter[tuple[str, str]] = Counter()
        singular: Counter[str] = Counter()
        bare: Counter[str] = Counter()
        indefinite: Counter[str] = Counter()
        for tree in trees:
            words, tags = tree.words, tree.tags
            tagged.update(zip(words[1:], tags[1:], strict=True))
            for i, tag in enumerate(tags):
                if tag == "NN" and is_head_noun(tags, i):
                    index = find_determiner_index(tags, i)
                    singular[words[i]] += 1
                    bare[words[i]] += index < 0 or tags[index] not in (*_DETERMINER_TAGS, "CC", ",")
                    indefinite[words[i]] += index >= 0 and words[index] in ("a", "an")
        nouns = [(w, n) for w, n in singular.items() if n >= MIN_NOUN_COUNT and w.islower()]
        self.count_nouns = {
            w for w, n in nouns if bare[w] < 0.14 * n and "NNS" in lexicon.get_forms(w)
        }
        self.mass_nouns = {w for w, n in nouns if bare[w] > 0.4 * n and indefinite[w] < 0.01 * n}
        self._by_tag: dict[str, list[str]] = defaultdict(list)
        most_frequent_tag: dict[str, str] = {}
        for (word, tag), count in tagged.most_common():
            if word.isalpha():
                self._by_tag[tag] += [word] * round(count**0.6)
                most_frequent_tag.setdefault(word, tag)
        common = [word for word in most_frequent_tag if word.islower()][:CONFUSABLE_RANKS]
        # Edit distance 1 and another part of speech, so that the substitution is ungrammatical.
        self.confusable = {
            word: [
                other
                for other in common
                if OSA.distance(word, other) == 1
                and most_frequent_tag[word][0] != most_frequent_tag[other][0]
            ]
            for word in common
        }

    def sample_word(self, tag: str, random: Random) -> str | None:
        return random.choice(self._by_tag[tag]) if tag in self._by_tag else None
