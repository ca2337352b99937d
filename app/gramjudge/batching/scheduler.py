"""Batches the tasks of concurrent requests and runs them on worker threads, in round-robin order.

The library and the server both use it. A worker returns its thread to a shared pool when the queue
is empty, so a scheduler needs no shutdown.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from math import ceil
from threading import Lock
from typing import NamedTuple

from gramjudge.pipeline.tasks import Task

MAX_BATCH_TOKENS = 256  # saturates the matrix kernels, and still fits in the CPU cache
MIN_BATCH_TOKENS = 60  # less work than this is not divided among threads
# Intra-op threads busy-wait, so a batch that uses them is very slow if another overlaps it. They
# are disabled for this long after any overlap.
COOLDOWN_SECONDS = 0.2


class BatchReport(NamedTuple):
    window_count: int
    seconds: float
    queue_seconds: list[float]  # of each request whose first task was in this batch
    error: BaseException | None


@dataclass(eq=False)
class _Request:
    tasks: Sequence[Task]
    future: Future[None] = field(default_factory=Future)
    submitted_at: float = field(default_factory=time.monotonic)
    dequeued_count: int = 0
    completed_count: int = 0


type _Batch = dict[_Request, list[Task]]


@cache
def _get_thread_pool(process_id: int) -> ThreadPoolExecutor:
    """Keyed by `process_id`, because a forked process inherits no threads."""
    return ThreadPoolExecutor(1024, "gramjudge")  # each scheduler limits its own workers


def _count_tokens(tasks: Sequence[Task]) -> int:
    return sum(len(task.window.words) + 2 for task in tasks)  # with <s> and </s>


class Scheduler:
    """Calls `process_batch(tasks, use_intra_op_threads)` on at most `threads` threads at once.

    `on_batch` is called on the worker thread after each batch, and must not raise.
    """

    def __init__(
        self,
        process_batch: Callable[[Sequence[Task], bool], None],
        threads: int,
        on_batch: Callable[[BatchReport], None] = lambda report: None,
    ) -> None:
        self.last_batch_failed = False
        self._process_batch, self._threads, self._on_batch = process_batch, threads, on_batch
        self._lock = Lock()  # guards all of the following
        self._queue: deque[_Request] = deque()
        self._queued_tokens, self._token_budget = 0, MAX_BATCH_TOKENS
        self._worker_count = self._running_count = 0
        self._cooldown_end = 0.0

    def submit(self, tasks: Sequence[Task]) -> Future[None]:
        """Queue `tasks` as one request. Cancelling the future drops those that have not started."""
        request, token_count = _Request(tasks), _count_tokens(tasks)
        if not tasks:
            request.future.set_result(None)
            return request.future
        with self._lock:
            self._queue.append(request)
            self._queued_tokens += token_count
            # Equal batches, a multiple of the idle threads in number, so that all finish together.
            idle_count = max(1, self._threads - self._running_count)
            batch_count = idle_count * ceil(self._queued_tokens / (MAX_BATCH_TOKENS * idle_count))
            self._token_budget = max(MIN_BATCH_TOKENS, ceil(self._queued_tokens / batch_count))
            batch_count = ceil(self._queued_tokens / self._token_budget)
            while self._worker_count < min(self._threads, self._running_count + batch_count):
                _get_thread_pool(os.getpid()).submit(self._run_worker)
                self._worker_count += 1
        return request.future

    def run(self, tasks: Sequence[Task]) -> None:
        """Process `tasks`, and block until they are complete."""
        future = self.submit(tasks)
        try:
            future.result()
        finally:
            with self._lock:  # the worker has left its critical section, so the caller may fork
                future.cancel()  # drops the queued tasks after a KeyboardInterrupt

    def _run_worker(self) -> None:
        batch: _Batch = {}
        errors: dict[_Request, BaseException | None] = {}
        while True:
            with self._lock:
                self._running_count -= bool(batch)
                for request, tasks in batch.items():
                    _complete_tasks(request, len(tasks), errors[request])
                batch, queue_seconds = self._dequeue_batch()
                if not batch:
                    self._worker_count -= 1
                    return
                now = time.monotonic()
                if self._running_count:
                    self._cooldown_end = now + COOLDOWN_SECONDS
                self._running_count += 1
                use_intra_op_threads = not self._queue and now >= self._cooldown_end
            error = self._run_batch(batch, use_intra_op_threads, queue_seconds)
            errors = dict.fromkeys(batch, error)
            if error and len(batch) > 1:  # retry separately, so that only the faulty request fails
                errors = {
                    request: self._run_batch({request: tasks}, use_intra_op_threads, [])
                    for request, tasks in batch.items()
                }

    def _dequeue_batch(self) -> tuple[_Batch, list[float]]:
        """Take one task from each request in rotation, so that long requests do not block others.

        Also return the queue time of each request that starts in this batch.
        """
        batch: _Batch = {}
        queue_seconds, token_budget = [], self._token_budget
        while self._queue and token_budget > 0:
            request = self._queue.popleft()
            if request.future.done():  # cancelled or failed
                self._queued_tokens -= _count_tokens(request.tasks[request.dequeued_count :])
                continue
            if not request.dequeued_count:
                queue_seconds.append(time.monotonic() - request.submitted_at)
            task = request.tasks[request.dequeued_count]
            batch.setdefault(request, []).append(task)
            token_count = _count_tokens([task])
            token_budget -= token_count
            self._queued_tokens -= token_count
            request.dequeued_count += 1
            if request.dequeued_count < len(request.tasks):
                self._queue.append(request)
        return batch, queue_seconds

    def _run_batch(
        self, batch: _Batch, use_intra_op_threads: bool, queue_seconds: list[float]
    ) -> BaseException | None:
        """Return the exception that `process_batch` raised, if any."""
        tasks = [task for request_tasks in batch.values() for task in request_tasks]
        started_at, error = time.monotonic(), None
        try:
            self._process_batch(tasks, use_intra_op_threads)
        except BaseException as exception:  # includes a panic in a Rust extension
            error = exception
        self.last_batch_failed = error is not None
        self._on_batch(BatchReport(len(tasks), time.monotonic() - started_at, queue_seconds, error))
        return error


def _complete_tasks(request: _Request, task_count: int, error: BaseException | None) -> None:
    request.completed_count += task_count
    with suppress(InvalidStateError):  # already cancelled or failed
        if error:
            request.future.set_exception(error)
        elif request.completed_count == len(request.tasks):
            request.future.set_result(None)
