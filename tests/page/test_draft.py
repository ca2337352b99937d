"""Where the draft is stored, and for how long."""

import json

from playwright.sync_api import expect

from page_driver import ESSAY


def test_the_draft_survives_a_reload_but_not_the_tab(driver, open_page):
    page = driver.page
    expect(page.locator("#privacy")).to_contain_text("this browser only, until you close the tab")
    driver.paste_text(ESSAY)
    page.reload()
    expect(driver.underlines).to_have_count(2)
    assert driver.get_text() == ESSAY
    assert page.evaluate("localStorage.length") == 0 and not page.context.cookies()
    driver.editor.click()
    with page.expect_event("dialog") as dialog:
        page.close(run_before_unload=True)
    assert dialog.value.type == "beforeunload"
    assert open_page(context=page.context).get_text() == ""


def test_the_draft_outlives_the_tab_only_while_the_user_asks(driver, open_page):
    driver.paste_text(ESSAY)
    driver.page.get_by_label("Keep my draft").check()
    expect(driver.page.locator("#privacy")).to_contain_text("Anyone who uses this computer")
    second_tab = open_page(context=driver.page.context)
    expect(second_tab.editor).to_have_text(ESSAY)
    second_tab.page.get_by_label("Keep my draft").uncheck()
    expect(driver.page.get_by_label("Keep my draft")).not_to_be_checked()
    driver.type_at_end(" More.")
    driver.page.reload()
    assert open_page(context=driver.page.context).get_text() == ""


def test_a_tab_that_is_reopened_later_has_no_draft(driver, open_page, stub_server):
    driver.paste_text(ESSAY)
    driver.page.goto(f"{stub_server}/health")
    storage = json.dumps(driver.page.evaluate("({...sessionStorage})"))

    def reopen_tab(delay_ms):
        """Restore sessionStorage, as a browser's "Reopen closed tab" does."""
        script = f"""Object.assign(sessionStorage, {storage});
            const getTime = Date.now; Date.now = () => getTime() + {delay_ms};"""
        return open_page(init_script=script)

    assert reopen_tab(delay_ms=-60_000).get_text() == ESSAY
    assert reopen_tab(delay_ms=60_000).get_text() == ""


def test_blocked_storage_is_reported_and_the_editor_still_works(open_page):
    driver = open_page(
        init_script="""for (const name of ["sessionStorage", "localStorage"])
            Object.defineProperty(window, name, {get() { throw new DOMException("denied"); }});"""
    )
    driver.check_text(ESSAY)
    expect(driver.page.locator("#privacy")).to_contain_text("cannot save your draft")
