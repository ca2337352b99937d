"""Weighted selection of the error generators whose changes are reliably ungrammatical."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from gramjudge.syntax.tree import Tree
from gramjudge_training.corpora.learners import TokenEdit, is_optional_comma
from gramjudge_training.noise import foster, writing_errors
from gramjudge_training.noise import grammar_errors as rules
from gramjudge_training.noise.corpus_statistics import CorpusStatistics, is_head_noun
from gramjudge_training.noise.corruption import (
    Change,
    apply_changes,
    are_separated,
    substitute_word,
)
from gramjudge_training.noise.learner_patterns import LearnerPatterns
from gramjudge_training.syntax.splicing import splice_tree

_RULE_WEIGHTS: dict[rules.Rule, float] = {
    rules.list_verb_agreement_errors: 11,
    rules.list_determiner_agreement_errors: 8,
    rules.list_noun_number_errors: 5,
    rules.list_verb_form_errors: 13,
    rules.list_article_errors: 9,
    rules.list_missing_verb_errors: 4,
    rules.list_missing_subject_errors: 2,
    rules.list_missing_to_errors: 2,
    rules.list_extra_function_word_errors: 3,
    rules.list_pronoun_case_errors: 2.5,
    rules.list_word_class_errors: 3,
    rules.list_word_order_errors: 3.5,
    writing_errors.list_homophone_errors: 4,
    writing_errors.list_capitalisation_errors: 1.5,
    writing_errors.list_typing_errors: 1.5,
    foster.list_missing_word_errors: 3,
    foster.list_extra_word_errors: 3,
    foster.list_real_word_spelling_errors: 2,
}
PATTERN_WEIGHT, MISSPELLING_WEIGHT, ARGUMENT_WEIGHT = 38, 2, 8
WORDS_PER_ERROR = 11
MAX_ATTEMPTS = 8


class ErrorInjector:
    def __init__(
        self,
        statistics: CorpusStatistics,
        patterns: LearnerPatterns,
        misspellings: Sequence[tuple[str, str]],
    ) -> None:
        self._statistics, self._patterns = statistics, patterns
        self._count_nouns = sorted(statistics.count_nouns)
        self._misspellings = defaultdict(list)
        for misspelling, correction in misspellings:
            self._misspellings[correction].append(misspelling)

    def inject_errors(self, tree: Tree, random: Random) -> tuple[Tree, list[TokenEdit]]:
        generators: dict[Callable[..., Change | None], float] = {
            partial(rules.choose_change, rule, statistics=self._statistics): weight
            for rule, weight in _RULE_WEIGHTS.items()
        }
        generators[self._patterns.choose_change] = PATTERN_WEIGHT
        generators[self._patterns.delete_argument] = ARGUMENT_WEIGHT
        generators[self._misspell_word] = MISSPELLING_WEIGHT
        requested_count = 1 + sum(
            random.random() < 0.6 for _ in range(len(tree.words) // WORDS_PER_ERROR)
        )
        changes: list[Change] = []
        for generate in random.choices(list(generators), list(generators.values()), k=MAX_ATTEMPTS):
            change = generate(tree, random=random)
            if change and all(are_separated(change, other) for other in changes):
                changes.append(change)
                if len(changes) == requested_count:
                    break
        return apply_changes(tree, changes)

    def _misspell_word(self, tree: Tree, random: Random) -> Change | None:
        sites = [
            i for i, word in enumerate(tree.words) if word in self._misspellings and len(word) > 3
        ]
        if not sites:
            return None
        index = random.choice(sites)
        return substitute_word(tree, index, random.choice(self._misspellings[tree.words[index]]))

    def augment_sentence(self, tree: Tree, random: Random) -> Tree:
        """Return a grammatical but less probable variant, so that rarity does not predict error."""
        words = list(tree.words)
        replaces_nouns = len(words) < 14 and random.random() < 0.15
        for i, word in enumerate(words):
            if word in ("Tom", "Mary") and random.random() < 0.8:
                name = self._statistics.sample_word("NNP", random) or word
                if (
                    name.istitle()
                    and name[-1] != "s"
                    and not self._statistics.lexicon.get_forms(name)
                ):
                    words[i] = name
            elif replaces_nouns and i > 1 and is_head_noun(tree.tags, i) and self._count_nouns:
                before = words[i - 1].lower()
                if before in ("the", "this", "that", "these", "those", "some", "my"):
                    noun = random.choice(self._count_nouns)
                    words[i] = self._statistics.lexicon.get_forms(noun)[tree.tags[i]][0]
        tree = Tree(words, tree.tags, tree.brackets)
        if words.count(",") == 1 and random.random() < 0.25:
            comma = words.index(",")
            if is_optional_comma(words[:comma] + words[comma + 1 :], comma):
                tree = splice_tree(tree, comma, comma + 1, (), ())
        if tree.words[-1] == "." and len(tree.words) > 2 and random.random() < 0.04:
            tree = splice_tree(tree, len(tree.words) - 1, len(tree.words), (), ())
        return tree
