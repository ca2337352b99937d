"""Verdicts, evidence, grammar notes and the request options."""

import re

import pytest
from playwright.sync_api import expect

from page_driver import ESSAY, PHONE

LONG_SENTENCE = (
    "When we came home from the long journey across the mountains in the north of the country last "
    "summer, my mother opened all the windows of the house and told us in a loud voice that our "
    "two dogs should not bark at the nieghbours at night."
)


@pytest.mark.parametrize(
    ("probability", "verdict", "summary"),
    [
        (0.29, r"^\? Uncertain .* about 29%\. .* only below 23%", "1 sentence is uncertain."),
        (0.9, r"^✓ No error found .* about 90%\.$", "No errors found in 1 sentence."),
    ],
)
def test_the_verdict_agrees_with_the_probability(driver, probability, verdict, summary):
    def set_probability(route):
        judgement = route.fetch().json() | {"threshold": 0.228}
        judgement["sentences"][0]["probability"] = probability
        route.fulfill(json=judgement)

    driver.page.route("**/judge", set_probability)
    driver.check_text("He suggested me to go to the doctor.")
    expect(driver.page.locator("#verdict")).to_have_text(re.compile(verdict))
    expect(driver.status).to_contain_text(summary)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("12 + 30 😀", "has no sentence with words"), ("Я очень люблю читать книги.", "in English")],
)
def test_the_reason_is_given_when_no_sentence_is_judged(driver, text, reason):
    driver.check_text(text)
    expect(driver.status).to_have_text(re.compile(f"^Nothing was checked: .*{reason}"))


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_a_wide_tree_opens_at_the_error_and_the_evidence_is_readable(open_page, server, options):
    driver = open_page(server, **options)
    page = driver.page
    driver.check_text(f"We do not mind. {LONG_SENTENCE}")
    expect(page.locator("#tree .word")).to_have_count(49)
    page.locator("#tree").scroll_into_view_if_needed()
    expect(page.locator("#tree .word.against", has_text="nieghbours")).to_be_in_viewport(ratio=1)
    expect(page.locator("#tree-key")).to_contain_text("NP: noun phrase")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    long_rows = page.locator("#bars").inner_text()
    assert "“nieghbours”" in long_rows
    page.get_by_text("All sentences").click()
    page.locator("#sentence-list button").first.click()
    expect(page.locator("#tree .word")).to_have_text(["We", "do", "not", "mind", "."])
    for rows in (long_rows, page.locator("#bars").inner_text()):
        assert not re.search(r"</?s>|salad|\([A-Z]+ |grammar|log |0\.00", rows)


def test_an_exact_error_is_named_in_the_evidence(open_page, server):
    driver = open_page(server)
    driver.check_text("She ate a apple after lunch.")
    expect(driver.page.locator("#bars tbody tr").first).to_contain_text("a fixed rule finds: “a")


def test_the_message_and_its_note_follow_the_feedback_language(open_page, server, client):
    driver = open_page(server)
    page = driver.page
    driver.check_text(ESSAY)
    driver.underlines.first.click()
    for locale, direction in (("en", "ltr"), ("ar", "rtl")):
        page.get_by_label("Feedback language").select_option(locale)
        judgement = client.post("/judge", json={"text": ESSAY, "locale": locale}).json()
        issue = judgement["sentences"][0]["issues"][0]
        note = client.get("/rules", params={"locale": locale}).json()[issue["rule"]]
        expect(page.locator("#issue-message")).to_have_text(issue["message"])
        expect(page.locator("#issue-message")).to_have_css("direction", direction)
        expect(page.locator("#note p")).to_have_text(note["explanation"])
        expect(page.locator("#note")).to_contain_text(note["examples"][0]["right"])
    assert page.locator("#locale option").count() == len(client.get("/model").json()["locales"])


def test_variety_and_strictness_change_what_is_underlined(open_page, server):
    driver = open_page(server)
    driver.check_text("I like the colour of this house.\n\nWe do not mind the noise")
    expect(driver.underlines).to_have_count(0)
    driver.page.get_by_label("Spelling").select_option("American")
    expect(driver.underlines).to_have_text(["colour"])
    driver.page.get_by_label("Strict").check()
    expect(driver.underlines).to_have_count(2)
