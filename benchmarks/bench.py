"""Times every interface on learners' essays, beside the peers. Prints a Markdown table."""

import argparse
import json
import os
import subprocess
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from threading import local
from urllib.parse import urlencode

import peers
from gramjudge import Judge
from gramjudge_training.corpora.text import TRAINING_ESSAYS, read_essays, split_essays
from harness import COMMAND, Server, run_server, send_http_request

ESSAYS, WARM_UP_ESSAYS, SINGLE_SENTENCES, IDLE_SENTENCES = 60, 30, 1000, 100
LIMIT_CHARACTERS = 100_000
ROUNDS = 3  # alternating with LanguageTool, since a shared host's speed drifts


def print_row(name: str, value: str) -> None:
    print(f"| {name} | {value} |", flush=True)


def measure_seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def send_all(server: Server, path: str, bodies: Sequence[bytes], clients: int) -> list[float]:
    """Return the latency of each request, in seconds."""
    thread_state = local()

    def send_request(body: bytes) -> float:
        thread_state.connection = getattr(thread_state, "connection", None) or server.connect()
        started = time.perf_counter()
        status, response = send_http_request(thread_state.connection, path, body)
        if status != 200:
            raise RuntimeError(f"{path} returned {status}: {response!r}")
        return time.perf_counter() - started

    with ThreadPoolExecutor(clients) as pool:
        return list(pool.map(send_request, bodies))


def encode_json(text: str, **options: object) -> bytes:
    return json.dumps({"text": text, **options}).encode()


def encode_form(text: str) -> bytes:
    return urlencode({"text": text, "language": "en-US"}).encode()


ROUTES: dict[str, tuple[str, Callable[[str], bytes]]] = {
    "`/judge`": ("/judge", encode_json),
    "`/judge`, no evidence": ("/judge", partial(encode_json, evidence="none")),
    "`/judge`, full evidence": ("/judge", partial(encode_json, evidence="full")),
    "`/judge`, no suggestions": ("/judge", partial(encode_json, suggestions=False)),
    "`/judge`, `ignore`": ("/judge", partial(encode_json, ignore=["spelling", "punctuation"])),
    "`/judge`, Markdown, `strict`, `variety` and `locale`": (
        "/judge",
        partial(encode_json, markup="markdown", strict=True, variety="en-GB", locale="es"),
    ),
    "`/v2/check`": ("/v2/check", encode_form),
}


def measure_rate(sentences: int, action: Callable[[], object]) -> str:
    return f"{sentences / measure_seconds(action):.0f} sentences/s"


def time_route(
    name: str, essays: list[str], single_sentences: list[str], warm_up: list[str]
) -> None:
    path, encode = ROUTES[name]
    with run_server() as server:  # a new process, so that no sentence is cached

        def create_sender(texts: list[str], clients: int) -> Callable[[], list[float]]:
            return partial(send_all, server, path, [*map(encode, texts)], clients)

        create_sender(warm_up, 4)()
        rate = measure_rate(len(split_essays(essays)), create_sender(essays, 4))
        print_row(f"{name}, 4 clients sending essays", rate)
        idle = create_sender(single_sentences[:IDLE_SENTENCES], 1)()
        print_row(f"{name}, one sentence when idle, median", f"{1000 * median(idle):.1f} ms")
        if encode is encode_json:
            rest = single_sentences[IDLE_SENTENCES:]
            print_row(
                f"{name}, 32 clients sending one sentence",
                measure_rate(len(rest), create_sender(rest, 32)),
            )
            print_row(
                "peak resident memory under these loads", f"{server.read_peak_megabytes():.0f} MB"
            )
            print_row("start to healthy", f"{server.start_seconds:.1f} s")


def time_size_limit(name: str, text: str) -> None:
    costs = []
    with run_server() as server:
        server.read_peak_megabytes()
        idle = server.read_megabytes()
        for part in (text[-LIMIT_CHARACTERS // 10 :], text[:LIMIT_CHARACTERS]):
            (elapsed,) = send_all(server, "/judge", [encode_json(part)], 1)
            costs.append((elapsed, server.read_peak_megabytes() - idle))
    (small_time, small_memory), (large_time, large_memory) = costs
    ratios = f"{large_time / small_time:.1f} × the time, "
    ratios += f"{large_memory / small_memory:.1f} × the added memory"
    print_row(f"{name} at the size limit ({large_time:.1f} s) against a tenth of it", ratios)


def time_library_and_command(essays: list[str], single_sentences: list[str]) -> None:
    judge, count = Judge(), len(split_essays(essays))
    judge.judge("Warm up.")
    print_row(
        "library, a stream of essays", measure_rate(count, lambda: list(judge.stream(essays)))
    )
    elapsed = median(
        measure_seconds(partial(judge.judge, text)) for text in single_sentences[:IDLE_SENTENCES]
    )
    print_row("library, one sentence, median", f"{1000 * elapsed:.1f} ms")

    def run_check(text: str) -> None:
        if (
            subprocess.run([*COMMAND, "check"], input=text.encode(), capture_output=True).returncode
            > 1
        ):
            raise RuntimeError("gramjudge check failed")

    print_row(
        "`gramjudge check`, one sentence, with start-up",
        f"{measure_seconds(partial(run_check, single_sentences[0])):.1f} s",
    )
    rate = measure_rate(count, partial(run_check, "\n\n".join(essays)))
    print_row("`gramjudge check`, the essays, with start-up", rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "essays", type=Path, help='JSON Lines with a "text" field; 1,000 essays or more'
    )
    essays = read_essays(parser.parse_args().essays)
    held_out = essays[: TRAINING_ESSAYS.start]
    timed, rest = held_out[:ESSAYS], split_essays(held_out[ESSAYS:])
    sentences = split_essays(timed)
    print("| measure | result |\n| --- | --- |")
    print_row(
        "the essays",
        f"{len(sentences)} sentences of {len(' '.join(timed).split()) / len(sentences):.1f} words",
    )
    texts = (timed, rest[:SINGLE_SENTENCES], held_out[-WARM_UP_ESSAYS:])
    default, *others = ROUTES
    for name in others:
        time_route(name, *texts)
    for _ in range(ROUNDS):
        time_route(default, *texts)
        if home := os.environ.get("LTEX"):
            rate = peers.time_languagetool(
                Path(home), rest[: peers.LANGUAGETOOL_WARM_UP], sentences
            )
            print_row(
                "LanguageTool 6.7, the essays' sentences, all cores", f"{rate:.0f} sentences/s"
            )
    print_row(
        "Harper, the essays' sentences, one core", f"{peers.time_harper(sentences):.0f} sentences/s"
    )
    time_library_and_command(timed, rest)
    prose = "\n\n".join(essays[TRAINING_ESSAYS.stop :])
    time_size_limit("essays", prose)
    time_size_limit(
        "one run-on sentence", " ".join(prose.translate(str.maketrans(".!?", ",,,")).split())
    )


if __name__ == "__main__":
    main()
