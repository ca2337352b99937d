import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from page_driver import PageDriver
from stubs import create_stub_judge
from support import serve_in_thread

expect.set_options(timeout=30_000)


# Playwright occupies the main thread's event loop, so it must stop before other tests run.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def stub_server():
    with serve_in_thread(create_stub_judge()) as url:
        yield url


@pytest.fixture
def open_page(browser, stub_server):
    """Opens a tab. The test fails on an uncaught exception, or on a request to another host."""
    contexts, failures = [], []

    def open_page(url=stub_server, context=None, init_script=None, **context_options):
        if context is None:
            contexts.append(context := browser.new_context(**context_options))
        page = context.new_page()

        def check_request(request):
            if not request.url.removeprefix("blob:").startswith((url, "data:")):
                failures.append(request.url)

        def check_console_message(message):
            if "Content Security Policy" in message.text or "CodeMirror" in message.text:
                failures.append(message.text)

        page.on("request", check_request)
        page.on("console", check_console_message)
        page.on("pageerror", lambda error: failures.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        if init_script:
            page.add_init_script(init_script)
        driver = PageDriver(page)
        page.goto(url)
        return driver

    yield open_page
    for context in contexts:
        context.close()
    assert not failures


@pytest.fixture
def driver(open_page):
    return open_page()
