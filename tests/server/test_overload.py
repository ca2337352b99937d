"""Admission control, with a real server and a backend whose batches the test can block or fail."""

import select
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event

import httpx
import pytest

from stubs import StubBackend, create_stub_judge
from support import get_queued_characters, read_status, serve_in_thread, start_upload, wait_until

LONG_REQUEST = {"sentences": ["This sentence is one of very many in a long request."] * 150}


class BlockingBackend:
    def __init__(self):
        self.unblocked, self.batches, self.is_failing = Event(), [], False
        self.unblocked.set()

    def predict_batch(self, windows, use_intra_op_threads=False):
        first_words = [window.words[0] for window in windows]
        self.batches.append(first_words)
        self.unblocked.wait()
        if self.is_failing or "Failing" in first_words:
            raise RuntimeError("model error")
        return StubBackend().predict_batch(windows)

    def detect_batch(self, *arguments, **options):
        return StubBackend().detect_batch(*arguments, **options)


@contextmanager
def serve_blocked(**settings):
    stub = BlockingBackend()
    with (
        serve_in_thread(create_stub_judge(stub), **settings) as url,
        httpx.Client(base_url=url, trust_env=False, timeout=60) as client,
        ThreadPoolExecutor() as pool,
    ):
        stub.unblocked.clear()
        stub.batches.clear()
        try:
            yield stub, client, lambda body: submit_request(client, pool, body)
        finally:
            stub.unblocked.set()


def submit_request(client, pool, body):
    before, response = get_queued_characters(client), pool.submit(client.post, "/judge", json=body)
    wait_until(lambda: get_queued_characters(client) != before)
    return response


def test_a_full_queue_rejects_long_requests_and_admits_short_ones():
    with serve_blocked(max_queued_characters=20_000) as (stub, client, send):
        long = send(LONG_REQUEST)
        wait_until(lambda: stub.batches)
        rejected = client.post("/judge", json=LONG_REQUEST)
        assert (rejected.status_code, rejected.headers["retry-after"]) == (429, "1")
        assert client.get("/health").status_code == 200
        short = send({"text": "Short texts go first."})
        stub.unblocked.set()
        assert short.result().status_code == 200 and len(long.result().json()["sentences"]) == 150
        assert "Short" in stub.batches[1] and len(stub.batches) > 4


def test_work_for_a_disconnected_client_is_cancelled():
    with serve_blocked() as (stub, client, _):
        with pytest.raises(httpx.ReadTimeout):
            client.post("/judge", json=LONG_REQUEST, timeout=0.5)
        wait_until(lambda: get_queued_characters(client) == 0)
        stub.unblocked.set()
        assert client.post("/judge", json={"text": "Next one."}).status_code == 200
        assert stub.batches[1:] == [["Next"]]


def test_a_failed_batch_fails_only_the_request_that_caused_it():
    with serve_blocked() as (stub, client, send):
        send({"text": "First in."})
        wait_until(lambda: stub.batches)
        failing, valid = (
            send({"text": "Failing requests raise."}),
            send({"text": "Nothing is wrong."}),
        )
        stub.unblocked.set()
        assert failing.result().json()["error"]["code"] == "internal_error"
        assert valid.result().json()["grammatical"] is True
        assert stub.batches[1] == ["Failing", "Nothing"]
        assert client.get("/health").status_code == 200


def test_health_follows_the_model():
    with serve_blocked() as (stub, client, _):
        stub.is_failing = True
        stub.unblocked.set()
        client.post("/judge", json={"text": "Anything."})
        assert client.get("/health").status_code == 503
        stub.is_failing = False
        assert client.get("/health").status_code == 200


def test_words_and_segmented_sentences_count_against_the_queue():
    with serve_blocked(max_queued_characters=20_000) as (stub, client, send):
        send({"text": "Go. " * 100})
        wait_until(lambda: stub.batches)
        assert get_queued_characters(client) == 400 + 100 * 20
        response = client.post("/judge", json={"text": "Go.", "words": ["a" * 100] * 10_000})
        assert response.json()["error"]["code"] == "queue_full"


def test_one_request_cannot_occupy_the_reserved_capacity():
    with serve_blocked(max_queued_characters=1_000) as (stub, _, send):
        send({"text": "Go. " * 100})
        wait_until(lambda: stub.batches)
        short = send({"text": "Short texts are admitted."})
        stub.unblocked.set()
        assert short.result().status_code == 200


@pytest.mark.parametrize("path", ["/judge", "/v2/check"])
def test_an_incomplete_body_times_out(judge, path):
    with (
        serve_in_thread(judge, upload_timeout=0.5) as url,
        start_upload(url, path, 100, b"text") as connection,
    ):
        response = connection.makefile("rb").read()  # returns when the server closes the socket
    assert response.startswith(b"HTTP/1.1 408") and b"0.5 seconds" in response


def test_incomplete_headers_time_out(judge):
    with (
        serve_in_thread(judge, upload_timeout=0.5) as url,
        socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=20) as connection,
    ):
        connection.sendall(b"POST /judge HTTP/1.1\r\nHost: te")
        assert connection.recv(1) == b""


def test_the_upload_timeout_does_not_apply_to_an_admitted_request():
    with serve_blocked(upload_timeout=0.5) as (stub, client, send):
        pending = send({"text": "This request waits."})
        with start_upload(client.base_url, "/judge", 100) as connection:
            assert read_status(connection) == 408
        stub.unblocked.set()
        assert pending.result().status_code == 200


def test_the_total_size_of_buffered_bodies_is_limited(judge):
    with (
        serve_in_thread(judge, max_characters=100) as url,
        httpx.Client(base_url=url, trust_env=False) as client,
    ):
        large_body = b'{"text": "Hi."}'.ljust(300_000)
        with ExitStack() as stack:
            # The buffer's unreserved capacity is 16 bodies of the maximum size.
            uploads = [
                stack.enter_context(start_upload(url, "/judge", 300_001, large_body))
                for _ in range(17)
            ]
            rejected_uploads = select.select(uploads, [], [], 20)[0]
            assert read_status(rejected_uploads[0]) == 429
            assert client.post("/judge", json={"text": "Hi."}).status_code == 200
        wait_until(lambda: client.post("/judge", content=large_body).status_code == 200)
