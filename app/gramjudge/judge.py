"""The public `Judge` class, which every interface uses."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Unpack

from joblib import cpu_count

from gramjudge.batching.job import Job
from gramjudge.batching.scheduler import Scheduler
from gramjudge.bundle.loader import Bundle, get_default_bundle_directory, load_bundle
from gramjudge.errors import InputError
from gramjudge.options import OptionArguments, Options, validate_options
from gramjudge.pipeline.inference import create_backend
from gramjudge.pipeline.pipeline import Pipeline
from gramjudge.results import Judgement

STREAM_CHARACTERS = 20_000  # how far `stream` reads ahead
SENTENCE_COST = 20  # the fixed processing cost of a sentence, in characters


class Judge:
    """Judges whether English sentences are grammatical. Thread-safe.

    `model` is a bundle directory (default: the shipped bundle), a loaded `Bundle` or a `Pipeline`.
    `threads` is the number of inference threads (default: the CPUs available to the process).
    """

    def __init__(
        self,
        model: str | PathLike[str] | Bundle | Pipeline | None = None,
        *,
        threads: int | None = None,
    ) -> None:
        if threads is not None and threads < 1:
            raise InputError(f"threads is {threads}; it must be at least 1")
        self.threads: int = threads or cpu_count()  # respects a container's CPU limit
        if not isinstance(model, Bundle | Pipeline):
            model = load_bundle(Path(model or get_default_bundle_directory()))
        if isinstance(model, Bundle):
            model = Pipeline(model, create_backend(model, self.threads))
        self.pipeline, self.bundle = model, model.bundle
        self._scheduler = Scheduler(self.pipeline.process_batch, self.threads)

    def judge(self, text: str, **options: Unpack[OptionArguments]) -> Judgement:
        """Split `text` into sentences and judge each."""
        if not isinstance(text, str):
            raise InputError(
                f"judge() takes one string, not {type(text).__name__}; see judge_sentences() and "
                "stream()"
            )
        return self._run_jobs([self.create_job(text, validate_options(options))])[0]

    def judge_sentences(
        self, sentences: Iterable[str], **options: Unpack[OptionArguments]
    ) -> Judgement:
        """Judge each string as one sentence."""
        job = self.create_job(list(_validate_strings(sentences)), validate_options(options))
        return self._run_jobs([job])[0]

    def stream(
        self, texts: Iterable[str], *, split: bool = True, **options: Unpack[OptionArguments]
    ) -> Iterator[Judgement]:
        """Lazily yield one judgement for each text. If `split` is false, each is one sentence."""
        validated_options, jobs, character_count = validate_options(options), [], 0
        for text in _validate_strings(texts):
            jobs.append(self.create_job(text if split else [text], validated_options))
            character_count += len(text) + SENTENCE_COST
            if character_count >= STREAM_CHARACTERS:
                yield from self._run_jobs(jobs)
                jobs, character_count = [], 0
        yield from self._run_jobs(jobs)

    def create_job(
        self,
        source: str | Sequence[str],
        options: Options,
        validate_count: Callable[[int], None] | None = None,
    ) -> Job:
        """Preprocess `source` for a `Scheduler`. See `preprocess_text` for the parameters."""
        sentences = self.pipeline.preprocess(source, options, validate_count)
        threshold = self.pipeline.scorer.get_threshold(options)
        return Job(sentences, self.bundle.manifest.name, threshold)

    def _run_jobs(self, jobs: Sequence[Job]) -> list[Judgement]:
        self._scheduler.run([task for job in jobs for task in job.tasks])
        return [job.build_judgement() for job in jobs]


def _validate_strings(texts: Iterable[str]) -> Iterator[str]:
    if isinstance(texts, str):
        raise InputError("expected several strings, not one; judge() takes a single text")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"item {index} is {type(text).__name__}, not a string")
        yield text
