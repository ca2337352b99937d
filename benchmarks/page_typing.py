"""Measures the page's main-thread CPU time per keystroke in a long essay, in Chromium."""

import argparse
import shutil
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from gramjudge_training.corpora.text import read_essays

WORD_COUNT = 5_000
TYPED_TEXT = " Our two dogs barks at night." * 4
KEYSTROKE_INTERVAL_MS = 100


def join_essays(path: Path) -> str:
    """Join the first essays in `path` that together have at least WORD_COUNT words."""
    text = ""
    for essay in read_essays(path):
        text += f"{essay.strip()}\n\n"
        if len(text.split()) >= WORD_COUNT:
            break
    return text.strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("essays", type=Path, help='JSON Lines with a "text" field')
    parser.add_argument("--url", default="http://127.0.0.1:8000", help="a running service")
    arguments = parser.parse_args()
    essay = join_essays(arguments.essays)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(arguments.url)
        page.get_by_role("textbox").click()
        page.keyboard.insert_text(essay)
        expect(page.locator("#status")).to_contain_text("found in", timeout=300_000)
        print(f"{len(essay.split())} words: {page.locator('#status').text_content()}")
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def get_task_seconds() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return float(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))

        start_seconds = get_task_seconds()
        page.keyboard.type(TYPED_TEXT, delay=KEYSTROKE_INTERVAL_MS)
        typed_seconds = get_task_seconds()
        with page.expect_response("**/judge"):
            pass
        expect(page.locator("#progress")).to_be_hidden(timeout=60_000)
        print(f"{1000 * (typed_seconds - start_seconds) / len(TYPED_TEXT):.1f} ms per keystroke")
        print(f"{1000 * (get_task_seconds() - typed_seconds):.0f} ms for the recheck")


if __name__ == "__main__":
    main()
