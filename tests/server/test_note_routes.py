from dataclasses import asdict
from html import escape

import httpx
import pytest

from gramjudge.locales.tags import LOCALES
from gramjudge.notes.loader import load_notes
from support import serve_in_thread


def test_rules_are_listed_by_id(client):
    notes = client.get("/rules").json()
    assert notes == {rule: asdict(note) for rule, note in load_notes().items()}
    assert notes["since_for"].keys() == {"title", "explanation", "level", "examples"}
    assert notes["since_for"]["examples"][0].keys() == {"wrong", "right"}


def test_model_lists_the_locales(client):
    assert client.get("/model").json()["locales"] == list(LOCALES)


@pytest.mark.parametrize("path", ["/rules", "/rules/since_for"])
@pytest.mark.parametrize("locale", ["it", "", "../en"])
def test_unsupported_locale_is_rejected_with_the_list(client, path, locale):
    response = client.get(path, params={"locale": locale})
    assert (response.status_code, response.json()["error"]["code"]) == (422, "invalid_field")
    assert ", ".join(LOCALES) in response.json()["error"]["message"]


def test_note_page_shows_the_note(client):
    note, response = load_notes()["since_for"], client.get("/rules/since_for")
    assert response.headers["content-type"].startswith("text/html")
    for text in (note.title, note.explanation, note.examples[0].wrong, note.examples[0].right):
        assert escape(text) in response.text
    assert client.get("/rules/unknown").json()["error"]["code"] == "not_found"


def test_regional_tag_selects_its_language(client):
    english, portuguese = (client.get(f"/rules?locale={tag}").json() for tag in ("en", "pt-BR"))
    assert portuguese["since_for"]["explanation"] == load_notes("pt")["since_for"].explanation
    assert portuguese["since_for"]["explanation"] != english["since_for"]["explanation"]
    assert portuguese["since_for"]["examples"] == english["since_for"]["examples"]


def test_notes_need_no_api_key(judge):
    with (
        serve_in_thread(judge, api_key="sesame") as url,
        httpx.Client(base_url=url, trust_env=False) as client,
    ):
        statuses = [client.get(path).status_code for path in ("/rules", "/rules/a_an", "/model")]
    assert statuses == [200, 200, 401]
