"""/extract and /report: their results, authentication, limits and admission."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import docx
import httpx
import pytest

from gramjudge.server import document_routes
from stubs import create_stub_judge
from support import get_queued_characters, read_status, serve_in_thread, start_upload, wait_until


@contextmanager
def connect_to_stub(**settings):
    with (
        serve_in_thread(create_stub_judge(), **settings) as url,
        httpx.Client(base_url=url, trust_env=False, timeout=60) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def client():
    with connect_to_stub(max_characters=1_000) as client:
        yield client


def create_expanding_docx():
    source, target = io.BytesIO(), io.BytesIO()
    docx.Document().save(source)
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            padding_size = 2 * document_routes.MAX_EXPANSION_BYTES * (name == "word/document.xml")
            new.writestr(name, old.read(name) + b" " * padding_size)
    return target.getvalue()


def test_extract_returns_the_text_and_its_markup(client):
    response = client.post("/extract?name=A.MD", content="# Café".encode("utf-8-sig"))
    assert response.json() == {"text": "# Café", "markup": "markdown"}


@pytest.mark.parametrize(
    ("name", "content", "status", "cause"),
    [
        ("", b"Hello.", 422, "?name="),
        ("a.txt", b"", 422, "a.txt is empty"),
        ("a.pdf", b"%PDF-", 422, "a.pdf is a PDF"),
        ("a.docx", b"Hello.", 422, "a.docx"),
        ("a.docx", create_expanding_docx(), 422, "expands"),
        ("a.txt", b"a" * 1_001, 422, "limit is 1,000"),
        ("a.txt", b"a" * 400_000, 413, "over the limit"),
    ],
    ids=["no name", "empty", "unsupported", "corrupted", "expansion", "text length", "body size"],
)
def test_extract_names_the_cause_of_a_rejection(client, name, content, status, cause):
    response = client.post("/extract", params={"name": name}, content=content)
    assert response.status_code == status and cause in response.json()["error"]["message"]
    assert get_queued_characters(client) == 0


@pytest.mark.parametrize(("offsets", "start"), [("codepoints", 10), ("utf16", 11)])
def test_report_omits_dismissed_issues(client, offsets, start):
    fields = {"text": "😀 The dog barks in the gardin.", "name": "<i>Ana", "offsets": offsets}
    assert client.post("/report", json=fields).text.count("<mark") == 2
    dismissed = [[start, start + 5]]
    response = client.post("/report", json=fields | {"dismissed": dismissed})
    assert response.text.count("<mark") == 1 and "&lt;i&gt;Ana" in response.text
    assert "default-src 'none'" in response.headers["content-security-policy"]


def test_report_has_the_limits_and_validation_of_judge(client):
    for fields, code in (
        ({"text": "a" * 1_001}, "text_too_long"),
        ({"text": "Hello.", "locale": "xx"}, "invalid_field"),
        ({}, "invalid_field"),
    ):
        assert client.post("/report", json=fields).json()["error"]["code"] == code


def test_the_key_is_verified_before_the_body_is_read():
    with serve_in_thread(create_stub_judge(), api_key="secret") as url:
        for target in ("/extract?name=a.txt", "/report"):
            with start_upload(url, target, content_length=1_000) as connection:
                assert read_status(connection) == 401


def test_a_slow_document_occupies_the_queue_but_not_the_event_loop(monkeypatch):
    unblocked = Event()

    def read_slowly(*_, **__):
        unblocked.wait()
        return "Hello.", "plain"

    monkeypatch.setattr(document_routes, "read_document", read_slowly)
    with connect_to_stub(max_queued_characters=15_000) as client, ThreadPoolExecutor() as pool:
        try:
            first = pool.submit(client.post, "/extract?name=a.txt", content=b"a")
            wait_until(lambda: get_queued_characters(client))
            assert client.post("/extract?name=b.txt", content=b"b").status_code == 429
            assert client.post("/judge", json={"text": "Hello."}).status_code == 200
        finally:
            unblocked.set()
        assert first.result().json()["text"] == "Hello."
