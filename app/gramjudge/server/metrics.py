"""Prometheus metrics. Multiple workers aggregate theirs through files in a shared directory."""

import os
from contextlib import suppress
from pathlib import Path

import psutil
from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

from gramjudge.batching.scheduler import BatchReport
from gramjudge.server.logs import logger

MULTIPROCESS_DIRECTORY_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

REQUESTS = Counter("gramjudge_requests", "Completed requests", ["route", "status"])
REQUEST_SECONDS = Histogram("gramjudge_request_seconds", "Request latency", ["route"])
SENTENCES = Counter("gramjudge_sentences", "Sentences judged")
QUEUED_CHARACTERS = Gauge(
    "gramjudge_queued_characters", "Cost of the admitted requests", multiprocess_mode="livesum"
)
QUEUE_SECONDS = Histogram("gramjudge_queue_seconds", "Time until a request's first batch")
BATCH_SECONDS = Histogram("gramjudge_batch_seconds", "Batch latency")
BATCH_SIZE = Histogram(
    "gramjudge_batch_passages", "Windows per batch", buckets=(1, 2, 4, 8, 16, 32, 64)
)
BATCH_FAILURES = Counter("gramjudge_batch_failures", "Failed batches", ["cause"])


def record_batch(report: BatchReport) -> None:
    """The scheduler's `on_batch` callback. Also logs a failure."""
    BATCH_SIZE.observe(report.window_count)
    BATCH_SECONDS.observe(report.seconds)
    for seconds in report.queue_seconds:
        QUEUE_SECONDS.observe(seconds)
    if report.error:
        logger.error("a batch failed", exc_info=report.error)
        BATCH_FAILURES.labels(type(report.error).__name__).inc()


def render_metrics() -> bytes:
    if MULTIPROCESS_DIRECTORY_VARIABLE not in os.environ:
        return generate_latest(REGISTRY)
    # uvicorn has no worker exit hook, and a killed worker cannot remove its own gauge file.
    for path in Path(os.environ[MULTIPROCESS_DIRECTORY_VARIABLE]).glob("gauge_livesum_*.db"):
        pid = int(path.stem.rpartition("_")[2])
        if not psutil.pid_exists(pid):
            with suppress(FileNotFoundError):  # another worker removed it first
                mark_process_dead(pid)  # type: ignore[no-untyped-call]
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
