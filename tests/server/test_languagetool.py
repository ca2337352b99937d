import json
from html import escape

import httpx
import language_tool_python
import pytest
from pylanguagetool import api

from gramjudge.notes.loader import load_notes
from gramjudge.results import Issue, Judgement, Sentence
from gramjudge.server.languagetool.annotated_text import AnnotatedText
from gramjudge.server.languagetool.matches import MatchOptions, build_matches
from support import serve_in_thread

TEXT = "😀 She go to school every day. My father is engineer. I recieved your letter today."
ALL_RULES = ["AGREEMENT", "ARTICLE", "SPELLER_RULE"]


def post_check(client, **form):
    return client.post("/v2/check", data={"language": "en-GB", **form})


def test_language_tool_python(server):
    with language_tool_python.LanguageTool("en-US", remote_server=server) as tool:
        assert (
            tool.correct(TEXT) == "😀 She goes to school every day. My father is an engineer. "
            "I received your letter today."
        )
        tool.disable_spellchecking()
        assert [match.rule_id for match in tool.check(TEXT)] == [
            "GRAMJUDGE_AGREEMENT",
            "GRAMJUDGE_ARTICLE",
        ]


def test_pylanguagetool(server):
    assert {"en-GB", "en-US"} <= {
        language["longCode"] for language in api.get_languages(f"{server}/v2/")
    }
    response = api.check(TEXT[2:], f"{server}/v2/", lang="auto", pwl=["recieved"])
    assert [match["replacements"][0]["value"] for match in response["matches"]] == [
        "goes",
        "an engineer",
    ]
    with pytest.raises(ValueError, match="English only"):
        api.check("Guten Tag", f"{server}/v2/", lang="de-DE")


def test_offsets_are_utf16_and_never_empty(client):
    units = TEXT.encode("utf-16-le")
    for match, word in zip(
        post_check(client, text=TEXT).json()["matches"], ["go", "engineer", "recieved"], strict=True
    ):
        assert units[2 * match["offset"] :][: 2 * match["length"]].decode("utf-16-le") == word
        context = match["context"]
        assert (
            context["text"]
            .encode("utf-16-le")[2 * context["offset"] :][: 2 * context["length"]]
            .decode("utf-16-le")
            == word
        )


def test_markup_counts_in_offsets_and_is_preserved_by_replacements(client):
    items = [
        {"markup": "<h1>"}, {"text": "Pets"}, {"markup": "</h1><p>", "interpretAs": "\n\n"},
        {"text": "She "}, {"markup": "<b>"}, {"text": "go"}, {"markup": "</b>"},
        {"text": " to school every day. We went to "}, {"markup": "<i>"},
        {"text": "to the park."}, {"markup": "</i>"},
    ]  # fmt: skip
    document = "".join(item.get("text") or item["markup"] for item in items)
    for match in reversed(
        post_check(client, data=json.dumps({"annotation": items})).json()["matches"]
    ):
        document = (
            document[: match["offset"]]
            + match["replacements"][0]["value"]
            + document[match["offset"] + match["length"] :]
        )
    assert "She <b>goes</b> to" in document
    assert document.endswith(("We went to<i> the park.</i>", "We went <i>to the park.</i>"))


@pytest.mark.parametrize(
    ("form", "rules"),
    [
        ({"disabledRules": "WHITESPACE_RULE,GRAMJUDGE_ARTICLE"}, ["AGREEMENT", "SPELLER_RULE"]),
        ({"disabledRules": "MORFOLOGIK_RULE_EN_GB"}, ["AGREEMENT", "ARTICLE"]),
        ({"disabledCategories": "GRAMMAR"}, ["SPELLER_RULE"]),
        ({"enabledOnly": "true", "enabledRules": "GRAMJUDGE_AGREEMENT"}, ["AGREEMENT"]),
        ({"disabledRules": "GERMAN_SPELLER_RULE,HUNSPELL_RULE"}, ALL_RULES),
        ({"disabledRules": "GRAMJUDGE_SPELLER_RULE"}, ["AGREEMENT", "ARTICLE"]),
        (
            {"disabledCategories": "GRAMMAR,TYPOS", "enabledRules": "GRAMJUDGE_AGREEMENT"},
            ["AGREEMENT"],
        ),
        ({"level": "academic"}, ALL_RULES),
        ({"mode": "textLevelOnly"}, []),
    ],
)
def test_rule_selection(client, form, rules):
    assert [m["rule"]["id"] for m in post_check(client, text=TEXT, **form).json()["matches"]] == [
        f"GRAMJUDGE_{r}" for r in rules
    ]


@pytest.mark.parametrize(
    ("form", "status"),
    [
        ({}, 400),
        ({"text": "a", "data": "{}"}, 400),
        ({"text": "a", "language": ""}, 400),
        ({"text": "a", "language": "fr"}, 400),
        ({"text": "a", "level": "harsh"}, 400),
        ({"text": "a", "enabledOnly": "true"}, 400),
        ({"data": '{"annotation": [{"text": "a", "markup": "b"}]}'}, 400),
        ({"data": "{"}, 400),
        ({"text": "a" * 100_001}, 413),
    ],
)
def test_errors_are_plain_text(client, form, status):
    response = post_check(client, **form)
    assert (response.status_code, response.text[:7]) == (status, "Error: ")
    assert response.headers["content-type"].startswith("text/plain")


@pytest.mark.parametrize(
    ("rule_id", "text", "code"),
    [
        ("UPPERCASE_SENTENCE_START", "the weather is very nice today.", "sentence_capital"),
        ("EN_A_VS_AN", "She ate a apple for lunch.", "an_before_vowel"),
        ("ENGLISH_WORD_REPEAT_RULE", "She went to the the park.", "repeated_word"),
    ],
)
def test_languagetool_rule_ids_select_only_their_message_codes(client, rule_id, text, code):
    def get_codes(**form):
        response = post_check(client, text=f"Yesterday i went home.\n\n{text}", **form)
        return [match["rule"]["subId"] for match in response.json()["matches"]]

    assert get_codes() == ["capital_i", code]
    assert get_codes(disabledRules=rule_id) == ["capital_i"]
    assert get_codes(enabledRules=rule_id, enabledOnly="true") == [code]


@pytest.mark.parametrize(
    "level",
    ["picky", "clarity", "professional", "creative", "customer", "jobapp", "objective", "elegant"],
)
def test_every_level_is_accepted(client, level):
    assert post_check(client, text="", level=level).status_code == 200


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_metadata_routes_accept_both_methods(client, method):
    assert client.request(method, "/v2/languages").json()[0]["code"] == "en"
    assert client.request(method, "/v2/info").json()["software"]["name"] == "gramjudge"
    assert client.request(method, "/v2/maxtextlength").text == "100000"
    assert client.request(method, "/v2/healthcheck").text == "OK"


def test_the_sentence_limit_does_not_apply(judge):
    with (
        serve_in_thread(judge, max_sentences=2) as url,
        httpx.Client(base_url=url, trust_env=False) as client,
    ):
        assert len(post_check(client, text=TEXT).json()["matches"]) == 3
        assert client.post("/judge", json={"text": TEXT}).status_code == 413


def test_a_long_query_string_is_accepted(client):
    parameters = {"language": "en", "text": " " * 60_000 + "She go to school every day."}
    assert client.get("/v2/check", params=parameters).json()["matches"][0]["offset"] == 60_004


def test_markup_is_not_repeated_for_each_issue_in_its_interpretation(client):
    annotation = {"markup": "x" * 100_000, "interpretAs": "She go to school every day. " * 20}
    response = post_check(client, data=json.dumps({"annotation": [annotation]}))
    assert len(response.json()["matches"]) == 1
    assert len(response.content) < 300_000


def test_match_carries_its_note_and_a_link_to_it(client):
    note = load_notes()["subject_verb_agreement"]
    rule = post_check(client, text=TEXT).json()["matches"][0]["rule"]
    assert rule["description"] == f"{note.title}: {note.explanation}"
    assert escape(note.explanation) in client.get(rule["urls"][0]["value"]).text


@pytest.mark.parametrize(
    ("mother_tongue", "locale"), [("pt-BR", "pt"), ("ar", "ar"), ("pl-PL", "en")]
)
def test_mother_tongue_selects_the_locale(client, judge, mother_tongue, locale):
    text, note = "She go to school every day.", load_notes(locale)["subject_verb_agreement"]
    (match,) = post_check(client, text=text, motherTongue=mother_tongue).json()["matches"]
    assert match["message"] == judge.judge(text, locale=locale).sentences[0].issues[0].message
    assert note.explanation in match["rule"]["description"]
    page = client.get(match["rule"]["urls"][0]["value"]).text
    assert f'lang="{locale}"' in page and escape(note.explanation) in page


@pytest.mark.parametrize(
    ("form", "expected_codes"),
    [
        ({}, []),
        ({"level": "picky"}, ["american_spelling", "missing_final_stop"]),
        ({"level": "picky", "language": "en-US"}, ["missing_final_stop"]),
        ({"level": "picky", "language": "en-CA"}, ["missing_final_stop"]),
        (
            {"level": "picky", "language": "auto", "preferredVariants": "de-DE,en-GB"},
            ["american_spelling", "missing_final_stop"],
        ),
    ],
)
def test_picky_level_sets_strict_and_variety(client, form, expected_codes):
    matches = post_check(client, text="I like the color of your new car", **form).json()["matches"]
    assert [match["rule"]["subId"] for match in matches] == expected_codes


def test_guessed_language_requires_no_variety(client):
    form = {"text": "I like the colour of your new car.", "level": "picky", "language": "auto"}
    assert post_check(client, **form).json()["matches"] == []


@pytest.mark.parametrize(("variety", "expected"), [("en-GB", "colour"), ("en-US", "color")])
@pytest.mark.parametrize("suggestions", [["color", "colour"], ["colour", "color"]])
def test_language_orders_the_replacements(variety, expected, suggestions):
    issue = Issue(0, 5, "spelling", 0.9, "", "misspelt", {}, None, suggestions)
    sentence = Sentence("colur", 0, 5, "judged", False, 0.1, suggestions[0], [issue], None)
    source, judgement = AnnotatedText.from_text("colur"), Judgement("test", 0.5, False, [sentence])
    (match,) = build_matches(source, judgement, MatchOptions(set(), variety, "en", "/"))
    assert match["replacements"][0]["value"] == expected
