"""Judges a stream of input segments in this process, in several, or on a Dask cluster."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import cache
from itertools import islice
from pathlib import Path
from threading import Lock

from joblib import Parallel, delayed, parallel_config

from gramjudge.cli.input_events import InputEvent
from gramjudge.cli.inputs import InputSegment
from gramjudge.errors import InputError
from gramjudge.judge import SENTENCE_COST, STREAM_CHARACTERS, Judge
from gramjudge.options import Markup, OptionArguments
from gramjudge.results import Judgement

CHUNKS_PER_WORKER = 4  # in flight, which bounds the memory
_load_lock = Lock()  # a Dask worker runs several tasks at once


@cache
def _load_judge(model: Path | None, threads: int | None) -> Judge:
    return Judge(model, threads=threads)


def _judge_chunk(
    chunk: list[InputEvent],
    model: Path | None,
    threads: int | None,
    split: bool,
    options: OptionArguments,
) -> list[Judgement | None]:
    """Judge the segments of each markup together, so that small files share batches."""
    with _load_lock:
        judge = _load_judge(model, threads)
    texts_by_markup: defaultdict[Markup, list[str]] = defaultdict(list)
    for event in chunk:
        if isinstance(event, InputSegment):
            texts_by_markup[event.markup].append(event.text)
    streams = {
        markup: judge.stream(texts, split=split, **(options | {"markup": markup}))
        for markup, texts in texts_by_markup.items()
    }
    return [next(streams[e.markup]) if isinstance(e, InputSegment) else None for e in chunk]


def _split_into_chunks(events: Iterable[InputEvent]) -> Iterator[list[InputEvent]]:
    chunk, size = [], 0
    for event in events:
        chunk.append(event)
        size += len(event.text) + SENTENCE_COST if isinstance(event, InputSegment) else 1
        if size >= STREAM_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    yield chunk


def judge_events(
    events: Iterable[InputEvent],
    model: Path | None,
    split: bool,
    options: OptionArguments,
    jobs: int,
    scheduler: str | None,
) -> Iterator[tuple[InputEvent, Judgement | None]]:
    """Yield each event in input order, with its judgement if it is a segment."""
    chunks = _split_into_chunks(events)
    if jobs == 1 and not scheduler:
        for chunk in chunks:
            yield from zip(chunk, _judge_chunk(chunk, model, None, split, options), strict=True)
        return
    with ExitStack() as stack:
        if scheduler:
            jobs = _connect_to_cluster(scheduler, stack)
        parallel = stack.enter_context(Parallel(jobs, batch_size=1))
        while chunk_group := list(islice(chunks, CHUNKS_PER_WORKER * jobs)):
            calls = (delayed(_judge_chunk)(c, model, 1, split, options) for c in chunk_group)
            for chunk, judgements in zip(chunk_group, parallel(calls), strict=True):
                yield from zip(chunk, judgements, strict=True)


def _connect_to_cluster(address: str, stack: ExitStack) -> int:
    """Make the cluster joblib's backend, and return its thread count."""
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('--scheduler needs Dask; install gramjudge\'s "dask" extra') from error
    try:
        client = stack.enter_context(Client(address, timeout=10))  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    stack.enter_context(parallel_config(backend="dask"))
    return max(
        2, int(sum(client.nthreads().values()))
    )  # with n_jobs=1, joblib runs in this process
