import multiprocessing
from threading import Barrier, Event
from types import SimpleNamespace

import pytest

from gramjudge.batching import scheduler as scheduler_module
from gramjudge.batching.scheduler import MAX_BATCH_TOKENS, Scheduler

TIMEOUT_SECONDS = 30
TASK_TOKENS = 16  # including <s> and </s>


def create_tasks(name, count=1):
    window = SimpleNamespace(words=[name] * (TASK_TOKENS - 2))
    return [SimpleNamespace(window=window) for _ in range(count)]


class StubPipeline:
    """Records each batch. Blocks on a task named "blocking", and raises on one named "failing"."""

    def __init__(self):
        self.batches, self.intra_op_flags = [], []
        self.blocked, self.released = Event(), Event()

    def process_batch(self, tasks, use_intra_op_threads):
        names = [task.window.words[0] for task in tasks]
        self.batches.append(names)
        self.intra_op_flags.append(use_intra_op_threads)
        if "blocking" in names:
            self.blocked.set()
            assert self.released.wait(TIMEOUT_SECONDS)
        if "failing" in names:
            raise RuntimeError("inference failed")

    def block_worker(self, scheduler, task_count=1):
        future = scheduler.submit(create_tasks("blocking", task_count))
        assert self.blocked.wait(TIMEOUT_SECONDS)
        return future


@pytest.fixture
def pipeline():
    pipeline = StubPipeline()
    yield pipeline
    pipeline.released.set()


def test_request_is_divided_equally_among_the_threads():
    barrier, batch_sizes = Barrier(3, timeout=TIMEOUT_SECONDS), []

    def process_batch(tasks, use_intra_op_threads):
        batch_sizes.append(len(tasks))
        barrier.wait()

    Scheduler(process_batch, 3).run(create_tasks("a", 60))
    assert batch_sizes == [10] * 6


def test_short_request_does_not_wait_for_a_long_one(pipeline):
    scheduler = Scheduler(pipeline.process_batch, 1)
    pipeline.block_worker(scheduler)
    futures = [scheduler.submit(create_tasks(*request)) for request in (("long", 99), ("short", 1))]
    pipeline.released.set()
    assert [future.result(TIMEOUT_SECONDS) for future in futures] == [None, None]
    assert "short" in pipeline.batches[1] and len(pipeline.batches) > 4
    assert sum(map(len, pipeline.batches)) == 101
    assert max(map(len, pipeline.batches)) * TASK_TOKENS <= MAX_BATCH_TOKENS


def test_cancellation_drops_the_queued_tasks(pipeline):
    scheduler = Scheduler(pipeline.process_batch, 1)
    assert pipeline.block_worker(scheduler, 100).cancel()
    pipeline.released.set()
    scheduler.run(create_tasks("next"))
    assert pipeline.batches[1:] == [["next"]]


def test_failed_batch_fails_only_the_request_that_caused_it(pipeline):
    reports = []
    scheduler = Scheduler(pipeline.process_batch, 1, reports.append)
    pipeline.block_worker(scheduler)
    failing, valid = (scheduler.submit(create_tasks(name)) for name in ("failing", "valid"))
    pipeline.released.set()
    assert isinstance(failing.exception(TIMEOUT_SECONDS), RuntimeError)
    assert valid.result(TIMEOUT_SECONDS) is None
    assert pipeline.batches[1:] == [["failing", "valid"], ["failing"], ["valid"]]
    assert [(r.window_count, len(r.queue_seconds), r.error is not None) for r in reports] == [
        (1, 1, False), (2, 2, True), (1, 0, True), (1, 0, False),
    ]  # fmt: skip


def test_run_raises_the_batch_error_and_the_scheduler_recovers(pipeline):
    scheduler = Scheduler(pipeline.process_batch, 2)
    with pytest.raises(RuntimeError, match="inference failed"):
        scheduler.run(create_tasks("failing"))
    assert scheduler.last_batch_failed
    scheduler.run(create_tasks("valid"))
    assert not scheduler.last_batch_failed


def test_overlap_disables_intra_op_threads_for_the_cooldown(pipeline, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 100.0)
    monkeypatch.setattr(scheduler_module, "time", clock)
    scheduler = Scheduler(pipeline.process_batch, 2)
    blocked = pipeline.block_worker(scheduler)
    scheduler.run(create_tasks("overlapping"))
    pipeline.released.set()
    blocked.result(TIMEOUT_SECONDS)
    scheduler.run(create_tasks("during cooldown"))
    clock.monotonic = lambda: 100.0 + 2 * scheduler_module.COOLDOWN_SECONDS
    scheduler.run(create_tasks("after cooldown"))
    assert pipeline.intra_op_flags == [True, False, False, True]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_scheduler_runs_in_a_forked_process(pipeline):
    scheduler = Scheduler(pipeline.process_batch, 2)
    scheduler.run(create_tasks("parent"))
    process = multiprocessing.get_context("fork").Process(
        target=lambda: scheduler.submit(create_tasks("child")).result(TIMEOUT_SECONDS)
    )
    process.start()
    process.join()
    assert process.exitcode == 0
