"""Helpers that start real servers, run the command, and generate a small treebank."""

import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from random import Random
from threading import Thread

import httpx
import uvicorn

from gramjudge.server.app import build_uvicorn_options, create_app
from gramjudge.server.settings import Settings
from gramjudge_training.corpora.brackets import read_trees

COMMAND = [sys.executable, "-m", "gramjudge"]


def find_free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, timeout=120):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


def is_healthy(url):
    try:
        return httpx.get(f"{url}/health", trust_env=False).status_code == 200
    except httpx.TransportError:
        return False


@contextmanager
def serve_in_thread(judge, **overrides):
    settings = Settings(port=find_free_port(), **overrides)
    options = build_uvicorn_options(settings) | {"log_config": None}
    server = uvicorn.Server(uvicorn.Config(create_app(settings, judge), **options))
    thread = Thread(target=server.run, daemon=True)
    thread.start()
    wait_until(lambda: server.started)
    try:
        yield f"http://127.0.0.1:{settings.port}"
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def serve_in_subprocess(*arguments, wrapper=(), env=None):
    """`wrapper` is a command prefix that must replace itself with the server process."""
    port = find_free_port()
    url, command = (
        f"http://127.0.0.1:{port}",
        [*wrapper, *COMMAND, "serve", "--port", str(port), *map(str, arguments)],
    )
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_healthy(url))
            assert process.poll() is None, process.stderr.read()
            yield url, process
        finally:
            process.terminate()


@contextmanager
def start_upload(url, target, content_length, body=b"", headers=""):
    """Send a POST's headers and `body`, which may be incomplete, and yield the open socket."""
    with socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=60) as connection:
        head = f"POST {target} HTTP/1.1\r\nHost: test\r\nContent-Length: {content_length}\r\n"
        connection.sendall(f"{head}{headers}\r\n".encode() + body)
        yield connection


def read_status(connection):
    return int(connection.recv(4096).split()[1])


def get_queued_characters(client):
    metrics = client.get("/metrics").text
    return float(re.search(r"^gramjudge_queued_characters (.+)", metrics, re.MULTILINE)[1])


def run_command(*arguments, stdin=""):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, encoding="utf-8"
    )


def parse_tree(text):
    return next(read_trees(text, "test"))


def generate_toy_treebank(count, seed=0):
    choose = Random(seed).choice

    def generate_noun_phrase(plural, depth=0):
        noun = choose(
            ["dog", "teacher", "river", "garden", "student", "letter", "window", "farmer"]
        )
        adjective = choose(["", "", "(JJ old)", "(JJ small)", "(JJ quiet)"])
        determiner = choose(["the", "these"] if plural else ["the", "this"])
        core = f"(NP (DT {determiner}) {adjective} (NN{'S' * plural} {noun}{'s' * plural}))"
        if depth or choose([1, 1, 1, 0]):
            return core
        preposition = choose(["in", "on", "of"])
        return f"(NP {core} (PP (IN {preposition}) {generate_noun_phrase(choose([0, 1]), 1)}))"

    for _ in range(count):
        plural, verb, argument = (
            choose([0, 1]),
            choose(["like", "need", "help", "visit"]),
            generate_noun_phrase(choose([0, 1])),
        )
        predicate = choose([
            f"(VP (VBP {verb}) {argument})" if plural else f"(VP (VBZ {verb}s) {argument})",
            f"(VP (MD will) (VP (VB {verb}) {argument}))",
            f"(VP ({'VBP are' if plural else 'VBZ is'}) (VP (VBG {verb.removesuffix('e')}ing) "
            f"{argument}))",
        ])  # fmt: skip
        subject = generate_noun_phrase(plural).replace("DT t", "DT T", 1)
        yield f"(S {subject} {predicate} (. .))"
