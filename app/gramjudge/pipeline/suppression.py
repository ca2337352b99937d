"""Stage 5, suppression: applies the options `ignore` and `words`.

A suppressed error also raises the error logits of its neighbours. It is therefore corrected with
the edit that the search found, and stages 2 to 4 run again. Suppressed errors that remain are
masked.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from gramjudge.correction.corrector import CorrectionInput, Corrector, ExplainedEdit
from gramjudge.correction.edits import Edit, apply_edits
from gramjudge.correction.vocabulary import is_in_vocabulary
from gramjudge.options import Options
from gramjudge.pipeline.inference import Backend
from gramjudge.pipeline.offsets import TokenAlignment, map_range
from gramjudge.pipeline.scoring import Scorer, WindowScore
from gramjudge.pipeline.tasks import WindowResult
from gramjudge.text.lexicon import Lexicon, match_case
from gramjudge.text.windows import Window

# Placeholder tokens for an unknown word, by tag: (default, after "an").
_PLACEHOLDERS = {
    "NN": ("work", "equipment"), "NNS": ("things", "items"), "JJ": ("good", "important"),
    "RB": ("really", "easily"), "VB": ("change", "improve"), "VBP": ("change", "improve"),
    "VBZ": ("changes", "improves"), "VBD": ("changed", "improved"), "VBN": ("changed", "improved"),
    "VBG": ("changing", "improving"),
}  # fmt: skip
_NAME_PLACEHOLDERS, _COUNT_NOUN_PLACEHOLDERS = ("Paris", "Oxford"), ("system", "item")

type GenerateEdits = Callable[
    [Sequence[WindowScore], Sequence[Options], bool], list[list[ExplainedEdit]]
]


@dataclass(frozen=True)
class Suppressor:
    backend: Backend
    scorer: Scorer
    corrector: Corrector
    generate_edits: GenerateEdits  # stage 4
    lexicon: Lexicon

    def apply_suppressions(
        self,
        results: Sequence[WindowResult],
        options: Sequence[Options],
        use_intra_op_threads: bool,
    ) -> list[WindowResult]:
        """Return `results` without the errors that the corresponding `options` suppress."""
        updated = list(results)
        indices = [i for i, option in enumerate(options) if option.ignore or option.words]
        # A grammatical window is not edited, since a replacement could only make it ungrammatical.
        failed = [
            i for i in indices if not self.scorer.is_grammatical(results[i].score, options[i])
        ]
        edited = {
            i: _apply_replacements(results[i], replacements)
            for i in failed
            if (replacements := _select_replacements(results[i], options[i], self.lexicon))
        }
        if edited:
            windows, alignments = zip(*edited.values(), strict=True)
            predictions = self.backend.predict_batch(windows, use_intra_op_threads)
            scores = self.scorer.score_batch(predictions)
            for i, score, alignment in zip(edited, scores, alignments, strict=True):
                updated[i] = WindowResult(score, [], alignment)
        for i in failed:
            original = results[i].score.prediction.window
            updated[i] = updated[i]._replace(score=self._mask(updated[i], original, options[i]))
        changed = [i for i in failed if updated[i].score is not results[i].score]
        new_edits = self.generate_edits(
            [updated[i].score for i in changed], [options[i] for i in changed], use_intra_op_threads
        )
        for i, edits in zip(changed, new_edits, strict=True):
            updated[i] = updated[i]._replace(edits=edits)
        for i in indices:
            window = updated[i].score.prediction.window
            kept = [e for e in updated[i].edits if not _is_suppressed(e, window, options[i])]
            updated[i] = updated[i]._replace(edits=kept)
        return updated

    def _mask(self, result: WindowResult, original: Window, options: Options) -> WindowScore:
        score, window = result.score, result.score.prediction.window
        candidates = self.corrector.list_error_candidates(
            CorrectionInput(
                score.prediction, score.error_logits, score.exact_errors, options, False, False
            )
        )
        ranges = [edit.error[:2] for edit in candidates if _is_suppressed(edit, window, options)]
        ranges += _iter_replaced_ranges(window, result.alignment, original)
        return self.scorer.mask_errors(score, ranges) if ranges else score


def _has_vocabulary_word(edit: ExplainedEdit, window: Window, options: Options) -> bool:
    words = window.words[edit.error.start : edit.error.end]
    return any(is_in_vocabulary(word, options) for word in words)


def _is_suppressed(edit: ExplainedEdit, window: Window, options: Options) -> bool:
    issue_type = edit.explanation.type
    return issue_type in options.ignore or (
        issue_type == "spelling" and _has_vocabulary_word(edit, window, options)
    )


def _select_replacements(result: WindowResult, options: Options, lexicon: Lexicon) -> list[Edit]:
    """Return sorted, disjoint edits. An unknown word in `options.words` gets a placeholder."""
    window, _, output = result.score.prediction
    words = window.words
    replacements = [
        _create_placeholder(words, output.tags, index)
        for index in range(window.start, window.end)
        if words[index] not in lexicon and is_in_vocabulary(words[index], options)
    ]
    for edit in result.edits:
        start, end, _ = edit.error
        if edit.is_fallback or not _is_suppressed(edit, window, options):
            continue
        is_misspelling = edit.explanation.type == "spelling" and end - start == 1
        if is_misspelling and (not edit.suggestions or _has_vocabulary_word(edit, window, options)):
            replacement = _create_placeholder(words, output.tags, start)
        elif edit.suggestions:
            replacement = Edit(start, end, edit.suggestions[0])
        else:
            continue
        if not any(other.start < end and start < other.end for other in replacements):
            replacements.append(replacement)
    return sorted(replacements)


def _create_placeholder(words: Sequence[str], tags: Sequence[str], index: int) -> Edit:
    if tags[index] == "NN" and index > 0 and tags[index - 1] in ("DT", "JJ", "PRP$"):
        placeholders = _COUNT_NOUN_PLACEHOLDERS
    else:
        placeholders = _PLACEHOLDERS.get(tags[index], _NAME_PLACEHOLDERS)
    word = placeholders[index > 0 and words[index - 1].lower() == "an"]
    return Edit(index, index + 1, (word if index else match_case(word, words[0][0]),))


def _apply_replacements(
    result: WindowResult, replacements: Sequence[Edit]
) -> tuple[Window, TokenAlignment]:
    """Return the edited window, or the unedited one if no scored token would remain."""
    window, alignment = result.score.prediction.window, result.alignment
    words = apply_edits(window.words, replacements)
    starts, ends = list(alignment.starts), list(alignment.ends)
    for start, end, new_words, *_ in reversed(replacements):
        source_start, source_end = map_range(alignment, start, end)
        starts[start:end] = [source_start] * len(new_words)
        ends[start:end] = [source_end] * len(new_words)
    scored_end = window.end + len(words) - len(window.words)
    if scored_end <= window.start:
        return window, alignment
    return Window(words, window.start, scored_end, window.offset), TokenAlignment(starts, ends)


def _iter_replaced_ranges(
    window: Window, alignment: TokenAlignment, original: Window
) -> Iterator[tuple[int, int]]:
    """Yield the tokens of `window` that are not in `original`, whose errors must not count."""
    for index, (start, end) in enumerate(zip(*alignment, strict=True)):
        source_words = original.words[start - original.offset : end - original.offset]
        if list(source_words) != [window.words[index]]:
            yield index, index + 1
