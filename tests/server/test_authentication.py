import httpx
import pytest
from pydantic import ValidationError

from gramjudge.server.settings import Settings
from support import read_status, run_command, serve_in_thread, start_upload

FORM = {"text": "Hi.", "language": "en"}
BEARER = {"Authorization": "Bearer sesame"}


@pytest.fixture(scope="module")
def client(judge):
    with (
        serve_in_thread(judge, api_key="sesame\n") as url,
        httpx.Client(base_url=url, trust_env=False) as client,
    ):
        yield client


def test_protected_routes_require_the_key(client):
    response = client.post("/judge", json={"text": "Hi."})
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")
    assert client.get("/model").json()["error"]["code"] == "wrong_api_key"
    assert client.post("/v2/check", data=FORM).status_code == 403
    assert client.post("/v2/check", data={**FORM, "apiKey": "x"}).status_code == 403
    assert client.get("/health").status_code == 200


def test_the_key_is_accepted_in_a_header_query_or_form(client):
    assert client.post("/judge", json={"text": "Hi."}, headers=BEARER).status_code == 200
    assert client.post("/v2/check", data=FORM, headers=BEARER).status_code == 200
    assert client.post("/v2/check?apiKey=sesame", data=FORM).status_code == 200
    assert client.post("/v2/check", data={**FORM, "apiKey": "sesame"}).status_code == 200


@pytest.mark.parametrize(
    ("target", "headers", "status"),
    [
        ("/judge", "", 401),
        ("/judge", "Authorization: Bearer x\r\n", 401),
        ("/v2/check", "Authorization: Bearer x\r\n", 403),
        ("/v2/check?apiKey=x", "", 403),
    ],
)
def test_a_wrong_key_is_rejected_before_the_body_is_sent(client, target, headers, status):
    with start_upload(client.base_url, target, 1_000, headers=headers) as connection:
        assert read_status(connection) == status


def test_cors_is_disabled_by_default(client):
    response = client.get("/health", headers={"Origin": "https://a.example"})
    assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize("api_key", ["", " \n"])
def test_an_empty_key_is_invalid(monkeypatch, api_key):
    with pytest.raises(ValidationError, match="the key is empty"):
        Settings(api_key=api_key)
    monkeypatch.setenv("GRAMJUDGE_API_KEY", api_key)
    with pytest.raises(ValidationError, match="the key is empty"):
        Settings()


def test_an_empty_key_stops_the_command(monkeypatch):
    monkeypatch.setenv("GRAMJUDGE_API_KEY", "")
    result = run_command("serve", "--model", "missing-bundle")  # exits even if the key is accepted
    assert result.returncode == 2 and "GRAMJUDGE_API_KEY" in result.stderr


def test_other_empty_variables_select_the_default(monkeypatch):
    expected = Settings()
    for name in Settings.model_fields.keys() - {"api_key"}:
        monkeypatch.setenv(f"GRAMJUDGE_{name.upper()}", "")
    assert Settings() == expected
