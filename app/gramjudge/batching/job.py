"""The tasks and results of one request."""

from collections.abc import Sequence

from gramjudge.locales.messages import translate_sentence
from gramjudge.locales.tags import DEFAULT_LOCALE
from gramjudge.pipeline.tasks import PendingSentence, Task
from gramjudge.results import Judgement


class Job:
    """Its `tasks` may run in any batches, in any order and on any threads."""

    def __init__(self, sentences: Sequence[PendingSentence], model: str, threshold: float) -> None:
        self.sentences, self._model, self._threshold = sentences, model, threshold
        self.tasks = [
            Task(pending, index)
            for pending in sentences
            for index in range(len(pending.sentence.windows))
        ]

    def build_judgement(self) -> Judgement:
        """All `tasks` must have been processed."""
        sentences = [
            pending.result
            if pending.options.locale == DEFAULT_LOCALE
            else translate_sentence(pending.result, pending.options.locale)
            for pending in self.sentences
        ]
        labels = [sentence.grammatical for sentence in sentences if sentence.status == "judged"]
        return Judgement(self._model, self._threshold, all(labels) if labels else None, sentences)
