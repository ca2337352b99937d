"""Lists a window's errors with their candidate edits, from the edit tags and from the lexicon."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gramjudge.correction.clause_boundaries import find_sentence_break
from gramjudge.correction.edit_decoder import DetectedError, EditDecoder
from gramjudge.correction.edits import Edit, Words
from gramjudge.correction.exact_errors import MAX_REPEATED_TOKENS
from gramjudge.correction.meaning_guard import changes_meaning
from gramjudge.correction.spelling import SpellingCorrector, SpellingModel
from gramjudge.correction.text_edits import expand_edit
from gramjudge.correction.vocabulary import suggest_vocabulary_word
from gramjudge.neural.detector import DetectorOutput
from gramjudge.neural.labels import Labels
from gramjudge.neural.span_decoder import Floats
from gramjudge.options import Options
from gramjudge.prediction import compute_logit
from gramjudge.text.lexicon import Lexicon, match_case
from gramjudge.text.windows import Window

MAX_CANDIDATES = 4
OPTIONAL_CAPITALS = frozenset({"internet", "earth", "web"})  # style guides differ
# Candidate probabilities of the lexicon's candidates. An edit tag may give a higher one.
VOCABULARY_PRIOR, REPETITION_PRIOR, COMPARISON_PRIOR, COMMA_SPLICE_PRIOR = 0.99, 0.95, 0.9, 0.8
SPELLING_PRIOR, RUN_ON_PRIOR, COMPOUND_PRIOR, WEAK_PRIOR = 0.8, 0.65, 0.3, 0.06

_Replacement = tuple[int, int, Words, float]  # start, end, words, candidate probability


class ErrorSite(NamedTuple):
    """An error in the tokens `start` up to `end`. If `start == end`, a token is missing there."""

    start: int
    end: int
    probability: float
    candidates: list[Edit]  # in descending order of probability; each may reach beyond the site


class CandidateGenerator:
    def __init__(self, labels: Labels, lexicon: Lexicon, spelling_model: SpellingModel) -> None:
        self._lexicon, self._spelling = lexicon, SpellingCorrector(lexicon, spelling_model)
        self._decoder = EditDecoder(labels, lexicon, self._spelling)

    def find_sites(
        self,
        window: Window,
        output: DetectorOutput,
        error_logits: Floats,
        exact_errors: Sequence[Edit],
        min_probability: float,
        options: Options,
    ) -> list[ErrorSite]:
        """Return `exact_errors`, then the errors from `min_probability` up, the likeliest first."""
        sites = [ErrorSite(edit.start, edit.end, 1.0, [edit]) for edit in exact_errors]
        if sites:
            error_logits = error_logits.copy()
            for start, end, *_ in sites:
                error_logits[2 * start : 2 * end + 1] = -np.inf
        min_logit = compute_logit(min_probability)
        for error in self._decoder.decode_errors(window.words, output, error_logits, min_logit):
            candidates = self._collect_candidates(window, output.tags, error, options)
            if (
                candidates
                and candidates[0].start > 0
                and _is_optional_capital(window, candidates[0])
            ):
                continue
            sites.append(ErrorSite(error.start, error.end, error.confidence, candidates))
        return sites

    def _collect_candidates(
        self, window: Window, tags: Sequence[str], error: DetectedError, options: Options
    ) -> list[Edit]:
        words = window.words
        replacements = [(error.start, error.end, *candidate) for candidate in error.candidates]
        replacements += _iter_repetitions(words, error.start, error.end)
        replacements += _iter_sentence_breaks(words, tags, error)
        if error.start < error.end:
            replacements += self._iter_pair_replacements(words, tags, error)
        if error.end - error.start == 1:
            replacements += self._iter_word_replacements(words, tags, error, options)
        edits: dict[tuple[int, int, Words], Edit] = {}
        for start, end, new, probability in sorted(replacements, key=lambda item: -item[3]):
            if start < end < len(words) and new == ("".join(words[start : end + 1]),):
                end += 1  # "where" becomes "wherever" before "ever"
            if changes_meaning(words, tags, Edit(start, end, new), self._lexicon):
                continue
            start, end, expanded = expand_edit(words, start, end, new, self._lexicon)
            new = tuple(part for word in expanded for part in _split_negation(word))
            is_scored = window.start <= start and end <= window.end
            leaves_a_token = len(new) + window.end - window.start > end - start
            if is_scored and leaves_a_token and new != tuple(words[start:end]):
                edit = Edit(start, end, new, error.confidence, probability)
                edits.setdefault((start, end, new), edit)
            if len(edits) == MAX_CANDIDATES:
                break
        return list(edits.values())

    def _iter_pair_replacements(
        self, words: Sequence[str], tags: Sequence[str], error: DetectedError
    ) -> Iterator[_Replacement]:
        """Yield the candidates for two adjacent tokens, of which the error covers at least one."""
        lexicon = self._lexicon
        for index in range(max(error.start - 1, 0), min(error.end, len(words) - 1)):
            first, second = words[index : index + 2]
            if tag := {"more": "JJR", "most": "JJS"}.get(first.lower()):
                # In "more big houses", "more" counts the houses.
                has_noun = any(t[0] == "N" for t in tags[index + 1 : index + 2 + (tag == "JJR")])
                is_adjective = second in lexicon.get_forms(second).get("JJ", ())
                is_short = len(second) <= 5 or (second[-1] == "y" and second[-2] != "l")
                if (
                    is_adjective
                    and is_short
                    and not has_noun
                    and (form := lexicon.inflect(second, tag))
                ):
                    yield index, index + 2, (match_case(form, first),), COMPARISON_PRIOR
            elif min(len(first), len(second)) > 2 and first + second in lexicon:
                yield index, index + 2, (first + second,), COMPOUND_PRIOR
            if _lacks_candidate(error) and first.isalpha() and second.isalpha():
                yield index, index + 2, (second, first), WEAK_PRIOR

    def _iter_word_replacements(
        self, words: Sequence[str], tags: Sequence[str], error: DetectedError, options: Options
    ) -> Iterator[_Replacement]:
        """Yield the spellings or the inflections of the error's one token."""
        index, end, lexicon = error.start, error.end, self._lexicon
        word, tag = words[index], tags[index]
        if word.isalpha() and word not in lexicon:
            if options.words and (entry := suggest_vocabulary_word(word, options)):
                yield index, end, (entry,), VOCABULARY_PRIOR
            if word.islower() or index == 0:
                for new, probability in self._spelling.rank_in_context(words, index, tag):
                    yield index, end, tuple(new.split()), SPELLING_PRIOR * probability
        elif _lacks_candidate(error):
            for form_tag in lexicon.get_forms(word):
                if form_tag[0] == tag[0] and (form := lexicon.inflect(word, form_tag)):
                    yield index, end, (form,), WEAK_PRIOR


def _is_optional_capital(window: Window, edit: Edit) -> bool:
    old, new = (
        " ".join(words).lower() for words in (window.words[edit.start : edit.end], edit.words)
    )
    return old == new and new in OPTIONAL_CAPITALS


def _lacks_candidate(error: DetectedError) -> bool:
    return not error.candidates or error.candidates[0].probability < 0.5


def _iter_sentence_breaks(
    words: Sequence[str], tags: Sequence[str], error: DetectedError
) -> Iterator[_Replacement]:
    """Yield a full stop between two main clauses that meet at the error."""
    for index in range(max(error.start, 1), min(error.end + 1, len(words))):
        edit = find_sentence_break(words, tags, index)
        if edit and (edit.start < error.end or edit.start == error.start):
            yield *edit[:3], COMMA_SPLICE_PRIOR if words[edit.start] == "," else RUN_ON_PRIOR
            return


def _iter_repetitions(words: Sequence[str], start: int, end: int) -> Iterator[_Replacement]:
    """Yield the deletion of a phrase that repeats the one before it, if the error is in either."""
    lower = [word.lower() for word in words]
    if start == len(words) or lower.count(lower[start]) == 1:
        return
    for length in range(2, MAX_REPEATED_TOKENS + 1):
        for copy in range(max(start - length + 1, length), min(end + length, len(words))):
            if lower[copy : copy + length] == lower[copy - length : copy]:
                yield copy, copy + length, (), REPETITION_PRIOR
                return


def _split_negation(word: str) -> Sequence[str]:
    """Undo the joining of "n't" by `expand_edit`, so that the result is tokens."""
    return (word[:-3], "n't") if word.endswith("n't") and len(word) > 3 else word.split()
