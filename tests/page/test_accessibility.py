"""axe-core, touch target sizes and reflow."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from page_driver import ESSAY, PHONE

MIN_TARGET_PIXELS = 44


def show_every_section(driver):
    page = driver.page
    driver.check_text(ESSAY)
    for summary in page.locator("summary").all():
        summary.click()
    page.route("**/judge", lambda route: route.abort())
    driver.type_at_end("\n\nMore.")
    expect(driver.check_error).not_to_be_empty()
    driver.underlines.first.click()
    expect(page.locator("#note h3")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")


@pytest.mark.parametrize(
    "options", [{}, PHONE | {"color_scheme": "dark"}], ids=["light desktop", "dark phone"]
)
def test_axe_finds_no_violation(open_page, server, options):
    driver = open_page(server, **options)
    axe_options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    empty_results = Axe().run(driver.page, options=axe_options)
    show_every_section(driver)
    for results in (empty_results, Axe().run(driver.page, options=axe_options)):
        assert not results.violations_count, results.generate_report()


def test_a_narrow_phone_has_large_targets_and_no_horizontal_scrolling(open_page, server):
    driver = open_page(server, **PHONE | {"viewport": {"width": 320, "height": 568}})
    show_every_section(driver)
    targets = driver.page.locator("button, select, summary, a, label:has(input), .issue")
    boxes = {
        target.text_content(): target.bounding_box()
        for target in targets.filter(visible=True).all()
    }
    assert len(boxes) > 20
    assert not {name: box for name, box in boxes.items() if box["height"] < MIN_TARGET_PIXELS}
    assert driver.page.evaluate("document.documentElement.scrollWidth") <= 320
