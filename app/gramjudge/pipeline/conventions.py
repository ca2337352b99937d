"""Applies the options `strict` and `variety` to a sentence's results, before postprocessing.

Each violation counts as an exact error: it adds one feature with EXACT_ERROR_WEIGHT. The features
do not depend on the window's edits, so `suggestions` does not change the probability.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gramjudge.conventions import completeness
from gramjudge.conventions.delimiters import OPENING_BRACKETS, find_unclosed_delimiters
from gramjudge.conventions.variety import convert_replacement, iter_foreign_spellings
from gramjudge.correction.corrector import ErrorRange, ExplainedEdit
from gramjudge.correction.messages import create_explanation
from gramjudge.correction.vocabulary import is_in_vocabulary
from gramjudge.options import Options, Variety
from gramjudge.pipeline.offsets import map_range
from gramjudge.pipeline.preprocessing import TokenisedSentence
from gramjudge.pipeline.scoring import EXACT_ERROR_WEIGHT, DetectorFeature
from gramjudge.pipeline.tasks import PendingSentence, WindowResult
from gramjudge.text.tokeniser import LIST_MARKER, detokenise

FRAGMENT_CODES = ("fragment", "subordinate_fragment")
_SPELLING_CODES = {"en-GB": "american_spelling", "en-US": "british_spelling"}


class StrictSentence(PendingSentence):
    """Also holds the token indices of the delimiters that the rest of the text does not close."""

    def __init__(self, sentence: TokenisedSentence, options: Options, unclosed: list[int]) -> None:
        super().__init__(sentence, options)
        self.unclosed_indices = frozenset(unclosed)


def create_strict_sentences(
    sentences: Sequence[TokenisedSentence], options: Options, is_one_text: bool
) -> list[PendingSentence]:
    words = [sentence.tokens.words for sentence in sentences]
    texts = [words] if is_one_text else [[item] for item in words]
    unclosed = (indices for text in texts for indices in find_unclosed_delimiters(text))
    return [
        StrictSentence(sentence, sentence.adapt_options(options), indices)
        for sentence, indices in zip(sentences, unclosed, strict=True)
    ]


def apply_conventions(
    pending: PendingSentence, results: Sequence[WindowResult], threshold: float
) -> list[WindowResult]:
    """Return `results` with the violations that `pending.options` reports."""
    options, updated = pending.options, []
    was_grammatical = all(result.score.probability >= threshold for result in results)
    for index, result in enumerate(results):
        if was_grammatical:  # the edits of a long sentence's windows would not have been reported
            result = result._replace(edits=[])
        violations: list[ExplainedEdit] = []
        if options.variety != "any":
            result = _convert_suggestions(result, options.variety)
            violations += _iter_variety_errors(pending.sentence, result, options)
        if isinstance(pending, StrictSentence):
            violations += _iter_delimiter_errors(pending.unclosed_indices, result)
            if index == len(results) - 1:
                violations += _iter_completeness_errors(pending.sentence, result)
        violations = [edit for edit in violations if edit.explanation.type not in options.ignore]
        if not options.suggestions:
            violations = [edit._replace(suggestions=[]) for edit in violations]
        updated.append(_add_violations(result, violations) if violations else result)
    return updated


def _create_edit(code: str, start: int, end: int, word: str = "", fix: str = "") -> ExplainedEdit:
    explanation = create_explanation(code, word=word, fix=fix)
    return ExplainedEdit(ErrorRange(start, end, 1.0), explanation, [(fix,)] if fix else [])


def _iter_variety_errors(
    sentence: TokenisedSentence, result: WindowResult, options: Options
) -> Iterator[ExplainedEdit]:
    if sentence.is_uppercase:  # nothing distinguishes a name from a word
        return
    tree, offset = result.score.prediction.parsed.tree, result.score.prediction.window.start
    # Suppression may have inflected a token. The issue is about the token as it was written.
    ranges = (
        map_range(result.alignment, i + offset, i + offset + 1) for i in range(len(tree.tags))
    )
    words = [sentence.tokens.words[start] if end - start == 1 else "" for start, end in ranges]
    for index, spelling in iter_foreign_spellings(words, tree.tags, options.variety):
        if not is_in_vocabulary(words[index], options):
            code, start = _SPELLING_CODES[options.variety], index + offset
            yield _create_edit(code, start, start + 1, words[index], spelling)


def _convert_suggestions(result: WindowResult, variety: Variety) -> WindowResult:
    edits = []
    for edit in result.edits:
        original = tuple(result.score.prediction.window.words[edit.error.start : edit.error.end])
        converted = [convert_replacement(new, original, variety) for new in edit.suggestions]
        if converted and converted[0] == original:  # it only suggested the other variety
            continue
        if converted and converted[0] != edit.suggestions[0]:
            spellings = dict(zip(edit.suggestions[0], converted[0], strict=True))
            arguments = {
                name: " ".join(spellings.get(word, word) for word in value.split(" "))
                if name != "word"
                else value
                for name, value in edit.explanation.arguments.items()
            }
            edit = edit._replace(explanation=edit.explanation._replace(arguments=arguments))
        edits.append(edit._replace(suggestions=converted))
    return result._replace(edits=edits)


def _iter_delimiter_errors(
    unclosed_indices: frozenset[int], result: WindowResult
) -> Iterator[ExplainedEdit]:
    words, start, end, _ = result.score.prediction.window
    for index in range(start, end):
        if result.alignment.starts[index] in unclosed_indices and not words[index].isalpha():
            is_bracket = words[index] in OPENING_BRACKETS
            code = "unclosed_bracket" if is_bracket else "unclosed_quotation"
            yield _create_edit(code, index, index + 1)


def _iter_completeness_errors(
    sentence: TokenisedSentence, result: WindowResult
) -> Iterator[ExplainedEdit]:
    """`result` is the sentence's last window."""
    window, tree = result.score.prediction.window, result.score.prediction.parsed.tree
    ending = completeness.classify_ending(tree)
    if _is_exempt(sentence, has_final_stop=ending == "complete"):
        return
    last = completeness.find_last_token(tree.words)
    is_fragment = window.is_whole and completeness.is_fragment(tree)
    # A greeting ("Dear Sir,") ends in a comma without being cut off.
    if ending == "cut_off" and not (is_fragment and tree.words[last] == ","):
        last = completeness.find_last_word(tree.words)
        index = window.start + last
        yield _create_edit("cut_off", index, index + 1, detokenise([tree.words[last]]))
    elif is_fragment:  # a final stop would not complete it
        word = completeness.find_subordinator(tree)
        yield _create_edit(FRAGMENT_CODES[bool(word)], 0, window.end, word)
    elif ending == "missing_final_stop":
        stop = completeness.select_final_stop(tree) if window.is_whole else "."
        yield _create_edit("missing_final_stop", window.end, window.end, fix=stop)


def _is_exempt(sentence: TokenisedSentence, has_final_stop: bool) -> bool:
    """Return whether markup shows a heading, or a list item or a table cell without a stop."""
    is_item = LIST_MARKER.match(sentence.text) is not None
    if prose := sentence.prose:
        starts = (prose.start, prose.start + prose.tokens.starts[0])
        if any(start in prose.document.heading_starts for start in starts):
            return True
        is_item |= any(start in prose.document.item_starts for start in starts)
    return is_item and not has_final_stop


def _add_violations(result: WindowResult, violations: Sequence[ExplainedEdit]) -> WindowResult:
    features = [
        DetectorFeature(_get_feature_name(edit), 1.0, EXACT_ERROR_WEIGHT, *edit.error[:2])
        for edit in violations
    ]
    score = result.score._replace(
        logit=result.score.logit + EXACT_ERROR_WEIGHT * len(features),
        detector_features=[*result.score.detector_features, *features],
    )
    return WindowResult(score, _merge_edits(result.edits, violations), result.alignment)


def _get_feature_name(edit: ExplainedEdit) -> str:
    return "variety" if edit.explanation.type == "spelling" else "strict"


def _merge_edits(
    edits: Sequence[ExplainedEdit], violations: Sequence[ExplainedEdit]
) -> list[ExplainedEdit]:
    """Return one list in order of precedence: of two edits that overlap, the first is reported."""
    fragment, local = None, []
    for violation in violations:
        code, (start, end, _) = violation.explanation.code, violation.error
        if violation.explanation.type == "structure":  # explains the verdict better than a fallback
            edits = [edit for edit in edits if not edit.is_fallback]
        if code == "cut_off":  # deleting the last word or adding a stop would only hide the error
            edits = [edit for edit in edits if edit.error.end <= start]
        if code in FRAGMENT_CODES:
            fragment = violation
        elif code != "missing_final_stop" or not any(_adds_stop(edit, end) for edit in edits):
            local.append(violation)
    suggested = [edit for edit in edits if edit.suggestions]
    merged = [*suggested, *local, *(edit for edit in edits if not edit.suggestions)]
    if fragment and not any(_completes_fragment(edit, fragment) for edit in suggested):
        merged += _shrink_fragment(fragment, merged)
    return merged


def _completes_fragment(edit: ExplainedEdit, fragment: ExplainedEdit) -> bool:
    """Return whether `edit` supplies a missing subject or verb. None supplies a main clause."""
    adds_word = edit.explanation.type == "missing_word" or edit.explanation.code == "finite_verb"
    return adds_word and fragment.explanation.code == "fragment"


def _adds_stop(edit: ExplainedEdit, end: int) -> bool:
    last_tokens = [new[-1:] for new in edit.suggestions[:1]]
    return edit.error.end == end and last_tokens in ([(".",)], [("?",)], [("!",)])


def _shrink_fragment(
    fragment: ExplainedEdit, others: Sequence[ExplainedEdit]
) -> list[ExplainedEdit]:
    """Issues never overlap, so the fragment gets the first run of tokens without another."""
    # Rendering may extend an edit by one token, to move a capital or join a negation.
    taken = {i for edit in others for i in range(edit.error.start - 1, edit.error.end + 1)}
    groups = groupby(range(fragment.error.end), taken.__contains__)
    run = next((list(indices) for is_taken, indices in groups if not is_taken), None)
    return [fragment._replace(error=ErrorRange(run[0], run[-1] + 1, 1.0))] if run else []
