"""Admission control: size limits, backpressure, upload timeout and cancellation."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from starlette.requests import ClientDisconnect, Request

from gramjudge.batching.job import Job
from gramjudge.batching.scheduler import Scheduler
from gramjudge.judge import SENTENCE_COST, Judge
from gramjudge.options import Options
from gramjudge.results import Judgement
from gramjudge.server import metrics
from gramjudge.server.errors import ApiError
from gramjudge.server.settings import Settings

# A short request is preprocessed on the event loop, and may use the reserved capacity.
SHORT_REQUEST_CHARACTERS, SHORT_REQUEST_BYTES = 4_000, 64_000
RESERVED_FRACTION = 0.2  # of the queue and of the body buffer
BODY_BUFFER_FACTOR = 20  # capacity of the body buffer, as a multiple of max_body_bytes
# Tokenising this many characters of `words` costs at most as much as judging one of the text.
VOCABULARY_CHARACTERS_PER_COST = 20
CONVERSION_COST = 10_000  # of reading a document or rendering a report, in characters


def _get_capacity(total_capacity: int, is_short: bool) -> int:
    return total_capacity if is_short else int(total_capacity * (1 - RESERVED_FRACTION))


class AdmissionController:
    """Used from the event loop only, so the counters need no lock."""

    def __init__(self, judge: Judge, scheduler: Scheduler, settings: Settings) -> None:
        self.judge, self.scheduler, self.settings = judge, scheduler, settings
        self._queued_characters = self._buffered_bytes = 0
        # One thread, so that only one document's XML tree is in memory at a time.
        self._conversion_executor = ThreadPoolExecutor(1, "gramjudge-conversion")

    @asynccontextmanager
    async def read_body(self, request: Request) -> AsyncIterator[bytes]:
        """Yield the body, whose size counts against the body buffer until the block exits.

        `RequestBodyLimitMiddleware` limits the size of a single body.
        """
        body, timeout = bytearray(), self.settings.upload_timeout
        try:
            try:
                async with asyncio.timeout(timeout):
                    async for chunk in request.stream():
                        self._reserve_bytes(len(chunk), len(body) + len(chunk))
                        body += chunk
            except TimeoutError:
                raise ApiError(
                    "body_timeout", f"the body did not arrive within {timeout:g} seconds"
                ) from None
            except ClientDisconnect:
                raise ApiError("client_disconnected", "the client disconnected") from None
            yield bytes(body)
        finally:
            self._buffered_bytes -= len(body)

    async def judge_request(
        self,
        request: Request,
        source: str | Sequence[str],
        options: Options,
        *,
        max_sentences: int | None,
    ) -> Judgement:
        """Admit and judge `source`, or raise `ApiError`. `max_sentences` None means no limit."""
        texts = [source] if isinstance(source, str) else source

        def check_sentence_count(count: int) -> None:
            if max_sentences is not None and count > max_sentences:
                raise ApiError(
                    "too_many_sentences",
                    f"{count} sentences is over the limit of {max_sentences}; send them in parts",
                )

        def create_job() -> Job:
            job = self.judge.create_job(source, options, check_sentence_count)
            _ = options.vocabulary  # cached now, so that no inference thread has to compute it
            return job

        check_sentence_count(len(texts))
        text_length, vocabulary_length = sum(map(len, texts)), sum(map(len, options.words))
        if text_length > self.settings.max_characters:
            raise ApiError(
                "text_too_long",
                f"{text_length} characters is over the limit of {self.settings.max_characters}; "
                "send the text in parts",
            )
        base_cost = text_length + vocabulary_length // VOCABULARY_CHARACTERS_PER_COST
        cost = self._compute_cost(base_cost, len(texts))
        self._reserve_characters(cost, base_cost <= SHORT_REQUEST_CHARACTERS)
        try:
            if text_length + vocabulary_length <= SHORT_REQUEST_CHARACTERS:
                job = create_job()
            else:
                job = await asyncio.to_thread(create_job)
            # The number of sentences in a text is known only after segmentation.
            estimated_cost, cost = cost, self._compute_cost(base_cost, len(job.sentences))
            self._add_queued_characters(cost - estimated_cost)
            await _wait_unless_disconnected(
                asyncio.wrap_future(self.scheduler.submit(job.tasks)), request
            )
        finally:
            self._add_queued_characters(-cost)
        metrics.SENTENCES.inc(len(job.sentences))
        return job.build_judgement()

    async def convert_document[T](self, request: Request, convert: Callable[[], T]) -> T:
        """Admit the CPU-bound `convert` and run it off the event loop, or raise `ApiError`."""
        cost = self._compute_cost(CONVERSION_COST, sentence_count=0)
        self._reserve_characters(cost, is_short=False)
        try:
            completion = asyncio.wrap_future(self._conversion_executor.submit(convert))
            return await _wait_unless_disconnected(completion, request)
        finally:
            self._add_queued_characters(-cost)

    def _reserve_characters(self, cost: int, is_short: bool) -> None:
        capacity = _get_capacity(self.settings.max_queued_characters, is_short)
        if self._queued_characters and self._queued_characters + cost > capacity:
            raise ApiError(
                "queue_full",
                f"the queue holds {self._queued_characters} characters and is full; retry later",
            )
        self._add_queued_characters(cost)

    def _compute_cost(self, base_cost: int, sentence_count: int) -> int:
        """In characters, capped so that one request cannot occupy the reserved capacity."""
        max_cost = _get_capacity(self.settings.max_queued_characters, is_short=False)
        return min(base_cost + SENTENCE_COST * sentence_count, max_cost)

    def _add_queued_characters(self, delta: int) -> None:
        self._queued_characters += delta
        metrics.QUEUED_CHARACTERS.set(self._queued_characters)

    def _reserve_bytes(self, chunk_size: int, body_size: int) -> None:
        capacity = _get_capacity(
            BODY_BUFFER_FACTOR * self.settings.max_body_bytes, body_size <= SHORT_REQUEST_BYTES
        )
        if self._buffered_bytes + chunk_size > capacity:
            raise ApiError(
                "queue_full",
                f"the body buffer holds {self._buffered_bytes} bytes and is full; retry later",
            )
        self._buffered_bytes += chunk_size


async def _wait_unless_disconnected[T](completion: asyncio.Future[T], request: Request) -> T:
    # The body has been read, so the next ASGI message can only be `http.disconnect`.
    disconnection = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait((completion, disconnection), return_when=asyncio.FIRST_COMPLETED)
        if not completion.done():
            raise ApiError("client_disconnected", "the client disconnected")
        return completion.result()
    finally:
        disconnection.cancel()
        completion.cancel()
