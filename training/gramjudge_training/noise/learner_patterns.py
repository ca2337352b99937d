"""Errors sampled from learner corpora: substitutions, omissions and misspellings in context."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from rapidfuzz.distance import OSA

from gramjudge.syntax.tree import Tree
from gramjudge.text import word_classes as classes
from gramjudge.text.lexicon import Lexicon, match_case
from gramjudge.text.ngrams import NgramCounts, list_ngrams
from gramjudge_training.corpora.learners import AnnotatedSentence
from gramjudge_training.noise.corruption import Change, make_untagged_change

Phrase = tuple[str, ...]
Context = tuple[str, Phrase, str]  # previous word or "", corrected phrase, next word or ""

MAX_PHRASE_WORDS = 2
RATE_SMOOTHING = 8
MIN_ATTESTED_COUNT = 4
ATTESTED_COUNT_RATIO = 25


def _list_contexts(words: Sequence[str], start: int, end: int) -> Iterator[Context]:
    phrase = tuple(words[start:end])
    yield words[start - 1] if start else "<s>", phrase, ""
    yield "", phrase, words[end] if end < len(words) else "</s>"
    if phrase:
        yield "", phrase, ""


def _list_spans(length: int) -> Iterator[tuple[int, int]]:
    for start in range(length):
        for end in range(start, min(start + MAX_PHRASE_WORDS, length) + 1):
            yield start, end


def list_misspellings(
    learners: Sequence[AnnotatedSentence], lexicon: Lexicon
) -> list[tuple[str, str]]:
    """Return each non-word in `learners` with its correction."""
    pairs = [
        (sentence.words[start].lower(), fix[0].lower())
        for sentence in learners
        for start, end, fix in sentence.edits
        if fix and end - start == len(fix) == 1
    ]
    return [
        (error, correction)
        for error, correction in pairs
        if error.isalpha() and error not in lexicon and correction in lexicon
        if OSA.normalized_distance(error, correction) <= 0.5
    ]


class LearnerPatterns:
    def __init__(
        self,
        learners: Sequence[AnnotatedSentence],
        lexicon: Lexicon,
        bigrams: NgramCounts,
        trigrams: NgramCounts,
    ) -> None:
        self._lexicon, self._counts = lexicon, {2: bigrams, 3: trigrams}
        errors: dict[Context, Counter[Phrase]] = defaultdict(Counter)
        for sentence in learners:
            words = [word.lower() for word in sentence.words]
            for start, end, fix in sentence.edits:
                correction, error = (
                    tuple(word.lower() for word in fix or ()),
                    tuple(words[start:end]),
                )
                if fix is not None and self._is_transferable(error, correction):
                    corrected = [*words[:start], *correction, *words[end:]]
                    for context in _list_contexts(corrected, start, start + len(correction)):
                        if any((context[0], context[2])) or self._is_general(error, correction):
                            errors[context][error] += 1
        context_counts: Counter[Context] = Counter()
        for sentence in learners:
            words = [word.lower() for word in sentence.apply_edits() or ()]
            for span in _list_spans(len(words)):
                context_counts.update(c for c in _list_contexts(words, *span) if c in errors)
        self._rates = {
            context: (
                list(error_counts.elements()),
                error_counts.total() / (context_counts[context] + RATE_SMOOTHING),
            )
            for context, counts in errors.items()
            if (error_counts := Counter({error: n for error, n in counts.items() if n > 1}))
        }

    def _is_transferable(self, error: Phrase, correction: Phrase) -> bool:
        """False for tense, reference and punctuation, which may fit another sentence."""
        changed = set(error) ^ set(correction)
        if not changed or max(len(error), len(correction)) > MAX_PHRASE_WORDS:
            return False
        if not all(word in self._lexicon or word == "'s" for word in changed):
            return False
        swaps = bool(error and correction)
        free = classes.POSSESSIVES | classes.SUBJECT_PRONOUNS | classes.OBJECT_PRONOUNS
        free |= {"the", "this", "that", "these", "some", "and", "but", "so", "or"}
        if changed & classes.MODALS or (swaps and changed <= free | classes.ARTICLES):
            return False
        if changed <= classes.AUXILIARIES and swaps:
            return False
        forms = (self._lexicon.get_forms(word) for word in changed)
        return not any(
            sum(not changed.isdisjoint(form.get(tag, ())) for tag in tags) > 1
            for form in forms
            for tags in (("VB", "VBZ", "VBD"), ("NN", "NNS"), ("VBD", "VBG"))
        )

    @staticmethod
    def _is_general(error: Phrase, correction: Phrase) -> bool:
        is_similar = OSA.normalized_distance(" ".join(error), " ".join(correction)) <= 0.5
        return is_similar or {*error, *correction} <= classes.FUNCTION_WORDS

    def _list_sites(
        self, words: Sequence[str]
    ) -> list[tuple[tuple[int, int], list[Phrase], float]]:
        """Return (span, attested errors, error rate) for each known context in `words`."""
        return [
            (span, *self._rates[context])
            for span in _list_spans(len(words))
            for context in _list_contexts(words, *span)
            if context in self._rates
        ]

    def choose_change(self, tree: Tree, random: Random) -> Change | None:
        words = [word.lower() for word in tree.words]
        sites = self._list_sites(words)
        if not sites:
            return None
        for (start, end), errors, _ in random.choices(sites, [site[2] for site in sites], k=4):
            error = random.choice(errors)
            drops_article = not error and words[start] in classes.ARTICLES
            if drops_article and not {"JJS", "RBS", "NNP"} & set(tree.tags[end : end + 1]):
                continue  # plural and mass nouns need no article; a rule covers count nouns
            if self.is_unattested(words, start, end, error):
                new = _restore_case(error, tree.words[start] if start < end else "")
                tags = (tree.tags[start] if start < end else _guess_tag(word) for word in error)
                return Change(start, end, new, tuple(tags))
        return None

    def is_unattested(self, words: Sequence[str], start: int, end: int, error: Phrase) -> bool:
        """Whether, on one side, edited text often has the original and hardly ever the error."""
        noisy = [*words[:start], *error, *words[end:]]
        for n, counts in self._counts.items():
            old = counts.lookup(list_ngrams(words, n)[max(0, start - n + 2) : end + 1] or [()])
            new = counts.lookup(
                list_ngrams(noisy, n)[max(0, start - n + 2) : start + len(error) + 1] or [()]
            )
            if new.min() > 0 and n == 3:
                return False
            if any(
                old[i] >= max(MIN_ATTESTED_COUNT, ATTESTED_COUNT_RATIO * new[i]) for i in (0, -1)
            ):
                return True
        return False

    def delete_argument(self, tree: Tree, random: Random) -> Change | None:
        """Delete a final noun phrase after words that rarely end a sentence."""
        words, tags = tree.words, tree.tags
        start = len(words) - 1
        while start > 0 and tags[start - 1] in ("DT", "PRP$", "JJ", "NN", "NNS", "CD"):
            start -= 1
        start -= start == len(words) - 1 and tags[start - 1] == "PRP"
        verb = start - 1 - (start > 1 and tags[start - 1] == "PRP")
        if words[-1] != "." or not 1 <= verb < start < len(words) - 1 or tags[verb][:2] != "VB":
            return None
        forms = self._lexicon.get_forms(words[verb])
        heads = [
            (forms[tag][0], *words[verb + 1 : start])
            for tag in ("VB", "VBZ", "VBD")
            if tag in forms and words[verb] not in classes.AUXILIARIES
        ]
        counts = self._counts[start - verb + 1]
        final_count = counts.lookup((*head, ".") for head in heads).sum()
        continuation_count = counts.lookup(
            (*head, word) for head in heads for word in ("a", "the")
        ).sum()
        return (
            Change(start, len(words) - 1, (), ())
            if continuation_count >= 10 + 12 * final_count
            else None
        )


class UnfilteredPatterns(LearnerPatterns):
    """Every repeated learner error at its corpus rate, tense and punctuation included."""

    def _is_transferable(self, error: Phrase, correction: Phrase) -> bool:
        return error != correction and max(len(error), len(correction)) <= MAX_PHRASE_WORDS

    def choose_change(self, tree: Tree, random: Random) -> Change | None:
        sites = self._list_sites([word.lower() for word in tree.words])
        if not sites:
            return None
        (start, end), errors, _ = random.choices(sites, [site[2] for site in sites])[0]
        replaced = tree.words[start] if start < end and tree.words[start] != "I" else ""
        return make_untagged_change(start, end, *_restore_case(random.choice(errors), replaced))


def _restore_case(phrase: Phrase, replaced_word: str) -> Phrase:
    return tuple("I" if word == "i" else match_case(word, replaced_word[:1]) for word in phrase)


def _guess_tag(word: str) -> str:
    for tag, members in (
        ("DT", classes.DETERMINERS),
        ("PRP", classes.PRONOUNS),
        ("VBZ", classes.AUXILIARIES),
    ):
        if word in members:
            return tag
    return "IN" if word in classes.FUNCTION_WORDS else "RB"
