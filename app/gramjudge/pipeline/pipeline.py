"""The order of the six stages. `preprocess` runs once a request, `process_batch` once a batch."""

from collections.abc import Callable, Sequence
from functools import partial

from gramjudge.bundle.loader import Bundle
from gramjudge.correction.corrector import CorrectionInput, Corrector, ExplainedEdit
from gramjudge.options import Options
from gramjudge.pipeline.conventions import apply_conventions, create_strict_sentences
from gramjudge.pipeline.inference import Backend
from gramjudge.pipeline.offsets import TokenAlignment
from gramjudge.pipeline.postprocessing import build_sentence
from gramjudge.pipeline.preprocessing import preprocess_text
from gramjudge.pipeline.scoring import Scorer, WindowScore
from gramjudge.pipeline.suppression import Suppressor
from gramjudge.pipeline.tasks import PendingSentence, Task, WindowResult


class Pipeline:
    """Thread-safe. Stages 4 and 5 need a detector, so only a neural bundle has them."""

    def __init__(self, bundle: Bundle, backend: Backend) -> None:
        self.bundle, self.backend, self.scorer = bundle, backend, Scorer(bundle)
        self._corrector: Corrector | None = None
        self._suppressor: Suppressor | None = None
        if neural := bundle.neural:
            self._corrector = Corrector(
                neural.labels, bundle.lexicon, neural.spelling, bundle.manifest
            )
            self._suppressor = Suppressor(
                backend, self.scorer, self._corrector, self._generate_edits, bundle.lexicon
            )

    def preprocess(
        self,
        source: str | Sequence[str],
        options: Options,
        validate_count: Callable[[int], None] | None = None,
    ) -> list[PendingSentence]:
        """Run stage 1. A blank or non-English sentence has no windows, and gets its result here."""
        sentences = preprocess_text(
            source, options.offsets, self.bundle.lexicon, validate_count, options.markup
        )
        if options.strict:
            pending_sentences = create_strict_sentences(sentences, options, isinstance(source, str))
        else:
            pending_sentences = [PendingSentence(s, s.adapt_options(options)) for s in sentences]
        for pending in pending_sentences:
            if not pending.sentence.windows:
                self._postprocess(pending, [])
        return pending_sentences

    def process_batch(self, tasks: Sequence[Task], use_intra_op_threads: bool = False) -> None:
        """Run stages 2 to 6 on `tasks`, which may belong to different requests."""
        windows = [task.window for task in tasks]
        options = [task.pending.options for task in tasks]
        # 2. Inference
        predictions = self.backend.predict_batch(windows, use_intra_op_threads)
        # 3. Scoring
        scores = self.scorer.score_batch(predictions)
        # 4. Correction
        edits = self._generate_edits(scores, options, use_intra_op_threads)
        alignments = map(TokenAlignment.from_window, windows)
        results = list(map(WindowResult, scores, edits, alignments, strict=True))
        # 5. Suppression
        if self._suppressor:
            results = self._suppressor.apply_suppressions(results, options, use_intra_op_threads)
        # 6. Postprocessing, for each sentence whose last window was in this batch
        for (pending, window_index), result in zip(tasks, results, strict=True):
            if window_results := pending.add_window_result(window_index, result):
                self._postprocess(pending, window_results)

    def _generate_edits(
        self, scores: Sequence[WindowScore], options: Sequence[Options], use_intra_op_threads: bool
    ) -> list[list[ExplainedEdit]]:
        if not self._corrector:
            return [[] for _ in scores]
        inputs = {}
        for index, (score, option) in enumerate(zip(scores, options, strict=True)):
            is_grammatical = self.scorer.is_grammatical(score, option)
            # A grammatical window of a long sentence needs edits too: another may be ungrammatical.
            if not (is_grammatical and score.prediction.window.is_whole):
                # Suppression applies the search's edits, so the probability depends on them.
                use_search = bool(option.suggestions or option.ignore or option.words)
                inputs[index] = CorrectionInput(
                    score.prediction,
                    score.error_logits,
                    score.exact_errors,
                    option,
                    is_grammatical,
                    use_search,
                )
        detect = partial(self.backend.detect_batch, use_intra_op_threads=use_intra_op_threads)
        edits = dict(
            zip(inputs, self._corrector.generate_edits([*inputs.values()], detect), strict=True)
        )
        return [edits.get(index, []) for index in range(len(scores))]

    def _postprocess(self, pending: PendingSentence, results: Sequence[WindowResult]) -> None:
        sentence, options = pending.sentence, pending.options
        threshold = self.scorer.get_threshold(options)
        if self._corrector and not options.suggestions:
            withhold = self._corrector.withhold_suggestions
            results = [
                WindowResult(
                    score, [withhold(e, score.prediction.window) for e in edits], alignment
                )
                for score, edits, alignment in results
            ]
        if options.strict or options.variety != "any":
            results = apply_conventions(pending, results, threshold)
        pending.set_result(build_sentence(sentence, results, options, threshold, self.bundle))
