import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import orjson
import pytest

ESSAY = "Dear Ann,\nShe go to school every day. We do not mind."


def test_the_service_gives_the_librarys_result(client, judge):
    response = client.post("/judge", json={"text": ESSAY})
    assert response.json() == json.loads(json.dumps(asdict(judge.judge(ESSAY))))
    assert [s["grammatical"] for s in response.json()["sentences"]] == [True, False, True]


def test_a_long_response_is_streamed_and_identical(client, judge):
    sentences = [f"She go {count} times." for count in range(201)]
    response = client.post("/judge", json={"sentences": sentences})
    assert response.headers["transfer-encoding"] == "chunked"
    assert response.content == orjson.dumps(judge.judge_sentences(sentences))


def test_batching_across_requests_changes_nothing(client):
    texts = [
        f"{subject} {predicate}."
        for subject in ("She", "They", "My old friend", "The children next door", "Nobody")
        for predicate in ("go to school", "has a apple", "were late again", "recieved it")
    ]
    with ThreadPoolExecutor(16) as pool:
        responses = pool.map(
            lambda text: client.post("/judge", json={"sentences": [text]}).json()["sentences"][0],
            texts,
        )
    assert list(responses) == client.post("/judge", json={"sentences": texts}).json()["sentences"]


@pytest.mark.parametrize(
    ("body", "status", "code", "expected_text"),
    [
        (b'{"text": ', 400, "unreadable_body", "JSON"),
        (b'{"text": "caf\xe9"}', 400, "unreadable_body", "UTF-8"),
        (b'{"text": "\\ud800"}', 400, "unreadable_body", "JSON"),
        (b"[" * 5000, 400, "unreadable_body", "JSON"),
        ({}, 422, "invalid_field", "exactly one"),
        ({"text": "a", "sentences": []}, 422, "invalid_field", "exactly one"),
        ({"text": "a", "langauge": "en"}, 422, "invalid_field", "langauge"),
        ({"text": "a", "threshold": 1.5}, 422, "invalid_field", "1.5"),
        ({"text": "a", "ignore": ["structure"]}, 422, "invalid_field", "structure"),
        ({"text": "a" * 100_001}, 413, "text_too_long", "100001"),
        ({"sentences": ["a"] * 2001}, 413, "too_many_sentences", "2001"),
        ({"text": "Go. " * 2001}, 413, "too_many_sentences", "2001"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_errors(client, body, status, code, expected_text):
    content = body if isinstance(body, bytes) else json.dumps(body)
    response = client.post("/judge", content=content, headers={"Origin": "https://school.example"})
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)
    assert expected_text in response.json()["error"]["message"]
    assert response.headers["access-control-allow-origin"] == "https://school.example"


@pytest.mark.parametrize("path", ["/judge", "/v2/check"])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_the_body_size_is_limited(client, path, is_chunked):
    body = b" " * 1_500_001
    response = client.post(path, content=iter([body]) if is_chunked else body)
    assert response.status_code == 413 and "1500000 bytes" in response.text


def test_model_and_metrics(client):
    info = client.get("/model").json()
    assert info["limits"]["max_characters"] == 100_000 and len(info["issue_types"]) == 16
    assert "{subject}" in info["message_codes"]["plural_subject"]
    assert 'gramjudge_requests_total{route="/model",status="200"}' in client.get("/metrics").text
    assert client.get("/nothing").json()["error"]["code"] == "not_found"


def test_schemathesis_finds_no_failure(server, tmp_path):
    # No schema can say which bytes are a readable document.
    (tmp_path / "schemathesis.toml").write_text(
        '[[operations]]\ninclude-path = "/extract"\nchecks.positive_data_acceptance.enabled = false'
    )
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server}/openapi.json",
        "--seed",
        "1",
        "--max-examples",
        "40",
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
