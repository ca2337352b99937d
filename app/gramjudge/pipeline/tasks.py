"""The pipeline's unit of work, and the results that wait for the other windows of a sentence."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from gramjudge.correction.corrector import ExplainedEdit
from gramjudge.options import Options
from gramjudge.pipeline.offsets import TokenAlignment
from gramjudge.pipeline.preprocessing import TokenisedSentence
from gramjudge.pipeline.scoring import WindowScore
from gramjudge.results import Sentence
from gramjudge.text.windows import Window


class WindowResult(NamedTuple):
    """The output of stages 2 to 5 for one window."""

    score: WindowScore
    edits: Sequence[ExplainedEdit]
    alignment: TokenAlignment  # from `score.prediction.window`, which suppression may have edited


class PendingSentence:
    """Collects the results of a sentence's windows, which may run in different batches."""

    result: Sentence  # set by stage 6

    def __init__(self, sentence: TokenisedSentence, options: Options) -> None:
        self.sentence, self.options = sentence, options
        self._window_results: dict[int, WindowResult] = {}
        self._lock = Lock()

    def add_window_result(self, index: int, result: WindowResult) -> list[WindowResult] | None:
        """Store a result. Return all of them in order if none is missing, and otherwise None."""
        with self._lock:
            self._window_results[index] = result
            window_count = len(self.sentence.windows)
            if len(self._window_results) < window_count:
                return None
            return [self._window_results[i] for i in range(window_count)]

    def set_result(self, result: Sentence) -> None:
        """Store the final result, and release the window results."""
        with self._lock:
            self.result = result
            self._window_results.clear()


class Task(NamedTuple):
    """One window of a sentence."""

    pending: PendingSentence
    window_index: int

    @property
    def window(self) -> Window:
        return self.pending.sentence.windows[self.window_index]
