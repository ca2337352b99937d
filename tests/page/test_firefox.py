"""The main path in Firefox. Playwright cannot drive Firefox ESR, so this uses Marionette."""

import shutil

import pytest
from marionette_driver import By
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from support import find_free_port, wait_until

FIREFOX_PATH = shutil.which("firefox-esr") or shutil.which("firefox")
TEXT = "Our two dogs barks at night. My father is engineer."


@pytest.fixture
def firefox(tmp_path):
    if not FIREFOX_PATH:
        pytest.skip("Firefox is not installed")
    firefox = Marionette(
        bin=FIREFOX_PATH,
        port=find_free_port(),
        headless=True,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "gecko.log"),
    )
    try:
        firefox.start_session({"strictFileInteractability": False})
        yield firefox
    finally:
        firefox.cleanup()


def test_writing_fixing_undoing_reloading_and_printing(firefox, stub_server, tmp_path):
    def find_element(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def wait_for_texts(selector, expected):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        wait_until(lambda: firefox.execute_script(script, [selector]) == expected, timeout=30)

    def press_keys(keys):
        firefox.actions.sequence("key", "keyboard").send_keys(keys).perform()

    firefox.navigate(stub_server)
    find_element(".cm-content").click()
    press_keys(TEXT)
    wait_for_texts("#status", ["2 errors found in 2 sentences."])
    find_element(".issue").click()
    wait_for_texts("#tree .word.against", ["barks"])
    find_element("#issue-actions .primary").click()
    press_keys(Keys.F8 + Keys.TAB + Keys.ENTER)
    wait_for_texts(".cm-line", ["Our two dogs bark at night. My father is an engineer."])
    wait_for_texts("#status", ["No errors found in 2 sentences."])
    find_element("#undo").click()
    firefox.refresh()
    wait_for_texts("#status", ["1 error found in 2 sentences."])

    (path := tmp_path / "essay.txt").write_text("We like the gardin.")
    find_element("#file").send_keys(str(path))
    wait_for_texts(".issue", ["gardin"])
    find_element("#report").click()
    wait_until(lambda: len(firefox.window_handles) == 2, timeout=30)
    firefox.switch_to_window(firefox.window_handles[1])
    wait_until(lambda: firefox.get_url().startswith("blob:"), timeout=30)
    wait_for_texts("mark", ["gardin"])
