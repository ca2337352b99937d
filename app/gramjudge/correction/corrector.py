"""Stage 4, correction: searches for each window's edits, and explains them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gramjudge.bundle.manifest import Manifest
from gramjudge.correction.candidates import CandidateGenerator, ErrorSite
from gramjudge.correction.classification.context import EditContext
from gramjudge.correction.edits import Edit, Words, trim_edit
from gramjudge.correction.error_classifier import classify_edit, explain_low_confidence_edit
from gramjudge.correction.hypotheses import MIN_SITE_PROBABILITY, Hypothesis, HypothesisBuilder
from gramjudge.correction.messages import Explanation
from gramjudge.correction.search import Search, search_corrections
from gramjudge.correction.selection import Selection, select_errors
from gramjudge.correction.spelling import SpellingModel
from gramjudge.neural.detector import MIN_CANDIDATE_LOGIT, DetectorOutput
from gramjudge.neural.labels import Labels
from gramjudge.neural.span_decoder import Floats
from gramjudge.options import Options
from gramjudge.prediction import Prediction, compute_logit, sigmoid
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.windows import Window

MIN_CLASSIFICATION_PROBABILITY = 0.35  # for the top candidate to determine a marked error's type
MIN_ALTERNATIVE_PROBABILITY = 0.2  # of a candidate, for it to be a further suggestion
MIN_RULE_PROBABILITY = 0.4  # of an edit, for a grammar note: a wrong reason is worse than none
FALLBACK_SITE_RATIO = 0.6  # of the likeliest error's probability, where that is low
MIN_ERROR_PROBABILITY = sigmoid(MIN_CANDIDATE_LOGIT)

type Detect = Callable[[Sequence[Window]], list[DetectorOutput]]


class CorrectionInput(NamedTuple):
    prediction: Prediction
    error_logits: Floats
    exact_errors: Sequence[Edit]
    options: Options
    is_grammatical: bool  # true only for a window of a long sentence, which another may fail
    use_search: bool


class ErrorRange(NamedTuple):
    """The window's tokens `start` up to `end`. If `start == end`, a token is missing there."""

    start: int
    end: int
    confidence: float


class ExplainedEdit(NamedTuple):
    error: ErrorRange
    explanation: Explanation  # `cause` is an index into the window's words
    suggestions: list[Words]
    is_fallback: bool = False  # reported only because its window is ungrammatical


class Corrector:
    def __init__(
        self, labels: Labels, lexicon: Lexicon, spelling_model: SpellingModel, manifest: Manifest
    ) -> None:
        self._lexicon, self._manifest = lexicon, manifest
        self._generator = CandidateGenerator(labels, lexicon, spelling_model)

    def generate_edits(
        self, inputs: Sequence[CorrectionInput], detect: Detect
    ) -> list[list[ExplainedEdit]]:
        """Return each input's edits, the likeliest first. `detect` is called once a round."""
        roots, searches = [], {}
        for index, item in enumerate(inputs):
            min_probability = MIN_SITE_PROBABILITY
            if not item.is_grammatical and not item.exact_errors:
                fallback = FALLBACK_SITE_RATIO * sigmoid(float(item.error_logits.max()))
                min_probability = min(min_probability, max(fallback, MIN_ERROR_PROBABILITY))
            builder, root = self._build_root(item, min_probability)
            roots.append(root)
            if item.use_search:
                searches[index] = search_corrections(item.prediction.window, root, builder)
        best = _run_searches(searches, detect)
        thresholds = self._manifest.issue_confidence, self._manifest.fix_confidence
        edits = []
        for index, (item, root) in enumerate(zip(inputs, roots, strict=True)):
            if index in best:
                words = item.prediction.window.words
                selection = select_errors(words, root, best[index], *thresholds)
            else:
                marked = [site for site in root.sites if site.probability >= thresholds[0]]
                selection = Selection([], marked or list(root.sites[:1]), not marked)
            is_reported = not (selection.is_fallback and item.is_grammatical)
            edits.append(self._explain_selection(item.prediction, selection) if is_reported else [])
        return edits

    def list_error_candidates(self, item: CorrectionInput) -> list[ExplainedEdit]:
        """Return every error that could be reported at some threshold, without suggestions."""
        _, root = self._build_root(item, MIN_ERROR_PROBABILITY)
        return self._explain_selection(item.prediction, Selection([], list(root.sites), False))

    def withhold_suggestions(self, edit: ExplainedEdit, window: Window) -> ExplainedEdit:
        if not edit.suggestions:
            return edit
        words = window.words[edit.error.start : edit.error.end]
        explanation = explain_low_confidence_edit(edit.explanation, words, self._lexicon)
        return edit._replace(explanation=explanation, suggestions=[])

    def _build_root(
        self, item: CorrectionInput, min_probability: float
    ) -> tuple[HypothesisBuilder, Hypothesis]:
        builder = HypothesisBuilder(self._generator, self._lexicon, item.options)
        window, _, output = item.prediction
        logits, exact_errors = item.error_logits, item.exact_errors
        return builder, builder.build_root(window, output, logits, exact_errors, min_probability)

    def _explain_selection(
        self, prediction: Prediction, selection: Selection
    ) -> list[ExplainedEdit]:
        words, offset = prediction.window.words, prediction.window.start
        ranges = [trim_edit(words, *edit[:3])[:2] for edit in selection.suggested]
        ranges += [site[:2] for site in selection.marked]
        edited_indices = {index - offset for span in ranges for index in range(*span)}

        def classify(start: int, end: int, new: Words) -> Explanation:
            tree = prediction.parsed.tree
            explanation = classify_edit(
                EditContext(tree, start - offset, end - offset, new, edited_indices, self._lexicon)
            )
            cause = explanation.cause
            return explanation._replace(cause=None if cause is None else cause + offset)

        def explain_edit(edit: Edit) -> ExplainedEdit:
            start, end, new = trim_edit(words, *edit[:3])
            alternatives = (
                trim_edit(words, *other[:3])
                for other in edit.alternatives
                if other.candidate_probability >= MIN_ALTERNATIVE_PROBABILITY
            )
            suggestions = [new, *(other[2] for other in alternatives if other[:2] == (start, end))]
            error = ErrorRange(start, end, self._calibrate(edit.error_probability))
            explanation = classify(start, end, new)
            if edit.probability < MIN_RULE_PROBABILITY:
                explanation = explanation._replace(rule=None)
            return ExplainedEdit(error, explanation, suggestions)

        def explain_site(site: ErrorSite) -> ExplainedEdit:
            start, end, probability, candidates = site
            top = None
            if candidates and candidates[0].candidate_probability >= MIN_CLASSIFICATION_PROBABILITY:
                top = classify(*trim_edit(words, *candidates[0][:3]))
            tags = prediction.parsed.tree.tags[start - offset : end - offset]
            explanation = explain_low_confidence_edit(top, words[start:end], self._lexicon, tags)
            error = ErrorRange(start, end, self._calibrate(probability))
            return ExplainedEdit(error, explanation, [], selection.is_fallback)

        edits = [*map(explain_edit, selection.suggested), *map(explain_site, selection.marked)]
        return sorted(edits, key=lambda edit: (not edit.suggestions, -edit.error.confidence))

    def _calibrate(self, error_probability: float) -> float:
        slope, intercept = self._manifest.confidence_calibration
        return sigmoid(slope * compute_logit(error_probability) + intercept)


def _run_searches(searches: dict[int, Search], detect: Detect) -> dict[int, Hypothesis]:
    """Advance all `searches` together, so that each round is one batch."""
    best: dict[int, Hypothesis] = {}
    received: dict[int, list[DetectorOutput] | None] = dict.fromkeys(searches)
    while received:
        requests = {}
        for index, outputs in received.items():
            try:
                search = searches[index]
                requests[index] = next(search) if outputs is None else search.send(outputs)
            except StopIteration as stop:
                best[index] = stop.value
        batch = [window for windows in requests.values() for window in windows]
        results = iter(detect(batch) if batch else ())
        received = {index: [next(results) for _ in windows] for index, windows in requests.items()}
    return best
