"""The page when the network, a gateway, a limit or the API key makes a request fail."""

import pytest
from playwright.sync_api import expect

from page_driver import ESSAY, PHONE
from stubs import create_stub_judge
from support import serve_in_thread


def test_a_network_failure_keeps_the_text_and_shows_a_message_on_screen(open_page):
    driver = open_page(**PHONE)
    page = driver.page
    driver.check_text(ESSAY)
    page.route("**/judge", lambda route: route.abort())
    driver.underlines.first.tap()
    driver.get_button("Change to “bark”").tap()
    expect(driver.check_error).to_contain_text("cannot be reached")
    expect(driver.editor).to_have_text(ESSAY.replace("barks", "bark"))
    expect(driver.status).to_be_empty()
    for scroll_top in (0, 10_000):
        page.evaluate("top => scrollTo(0, top)", scroll_top)
        driver.wait_until_uncovered(driver.check_error)
    page.keyboard.press("F8")
    driver.wait_until_uncovered(driver.get_button("Next error"))
    page.unroute("**/judge")
    expect(driver.status).to_have_text("1 error found in 3 sentences.")  # by the automatic retry
    expect(driver.check_error).to_be_empty()


def test_a_service_that_hangs_times_out(driver):
    driver.page.clock.install()
    routes = driver.hold_requests()
    driver.paste_text(ESSAY)
    driver.wait_until(lambda: routes)
    expect(driver.page.get_by_text("Checking…")).to_be_visible()
    driver.page.clock.fast_forward(16_000)
    expect(driver.check_error).to_contain_text("did not answer within 15 seconds")
    expect(driver.page.get_by_text("Checking…")).to_be_hidden()


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (200, '{"ok": true}'),
        (200, "<html>Sign in</html>"),
        (502, '{"message": "Bad gateway"}'),
        (401, '{"error": "unauthorised"}'),
    ],
)
def test_a_reply_from_a_gateway_is_reported(driver, status, body):
    driver.page.clock.install(time=0)
    driver.page.clock.pause_at(3600)  # prevents the automatic retry
    driver.page.route("**/judge", lambda route: route.fulfill(status=status, body=body))
    driver.paste_text(ESSAY)
    driver.page.clock.run_for(100)
    expect(driver.check_error).to_contain_text("did not come from gramjudge")
    expect(driver.page.get_by_label("API key")).to_be_hidden()
    driver.page.unroute("**/judge")
    driver.get_button("Try again").click()
    expect(driver.underlines).to_have_count(2)


def test_a_paragraph_over_the_limit_does_not_stop_the_others(open_page):
    with serve_in_thread(create_stub_judge(), max_characters=100) as url:
        driver = open_page(url)
        driver.paste_text(f"{'We work here. ' * 10}\n\nThe dog barks.")
        expect(driver.check_error).to_contain_text("140 characters is over the limit of 100")
        expect(driver.underlines).to_have_text(["barks"])
        driver.open_file("large.docx", bytes(2_000_000))
        expect(driver.page.locator("#action-error")).to_contain_text("larger than the service")


def test_a_missing_key_and_a_wrong_key_have_different_messages(open_page):
    with serve_in_thread(create_stub_judge(), api_key="secret") as url:
        driver = open_page(url)
        page, key_field = driver.page, driver.page.get_by_label("API key")
        expect(driver.check_error).to_have_text("This service needs an API key.")
        driver.paste_text(ESSAY)
        for key, message in (("guess", "wrong. Enter it again"), ("ключ", "has a character")):
            key_field.fill(key)
            key_field.press("Enter")
            expect(driver.check_error).to_contain_text(message)
        key_field.fill(" secret ")
        key_field.press("Enter")
        expect(driver.underlines).to_have_count(2)
        expect(key_field).to_be_hidden()
        expect(driver.check_error).to_be_empty()
        page.get_by_label("Keep my draft").check()
        page.reload()
        expect(driver.underlines).to_have_count(2)
        assert "secret" not in page.evaluate("JSON.stringify(localStorage)")
