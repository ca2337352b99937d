"""Underlines, fixes, undo and incremental checking."""

import pytest
from playwright.sync_api import expect

from page_driver import CORRECTED_ESSAY, ESSAY, PHONE


def test_the_shipped_model_is_used_by_keyboard_alone(open_page, server):
    driver = open_page(server)
    page = driver.page
    driver.check_text(ESSAY)
    expect(page.locator("#counts li")).to_have_text(["Agreement: 1", "Article: 1"])
    page.keyboard.press("F8")
    expect(driver.explanation).to_be_focused()
    expect(driver.explanation).to_contain_text('The subject "dogs" is plural')
    expect(page.locator(".cause")).to_have_text("dogs")
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    assert driver.get_text() == CORRECTED_ESSAY
    expect(driver.status).to_contain_text("No errors found in 3 sentences.")
    expect(driver.editor).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(driver.editor).not_to_be_focused()
    page.keyboard.press("Control+z")
    expect(driver.underlines).to_have_count(1)


def test_an_added_word_and_an_ignored_error_last_through_rechecks_and_reloads(driver):
    page = driver.page
    driver.check_text("My grandmother makes zorblat rice with gardin in it.")
    driver.underlines.first.click()
    driver.get_button("Add to my words").click()
    driver.underlines.filter(has_text="gardin").click()
    driver.get_button("Ignore").click()
    expect(driver.underlines).to_have_count(0)
    expect(page.locator("#verdict")).to_contain_text("Ignored")
    driver.editor.press("Control+Home")
    page.keyboard.type("We like zorblat. Often ")
    expect(driver.status).to_have_text("No errors found in 2 sentences.")
    assert driver.judge_requests[-1].post_data_json["words"] == ["zorblat"]
    page.reload()
    expect(driver.status).to_have_text("No errors found in 2 sentences.")
    page.get_by_text("My words and ignored errors").click()
    driver.get_button("Restore 1 ignored error").click()
    expect(driver.underlines).to_have_text(["gardin"])
    driver.get_button("Remove zorblat").click()
    expect(driver.underlines).to_have_text(["zorblat", "zorblat", "gardin"])


def test_a_rare_name_of_a_dish_can_be_cleared_with_the_shipped_model(open_page, server):
    driver = open_page(server)
    driver.check_text("My grandmother makes jollof rice with suya. Our two dogs barks at night.")
    for _ in range(driver.underlines.count()):
        driver.underlines.first.click()
        driver.get_button("Ignore").click()
    driver.type_at_end(" We do not mind.")
    expect(driver.status).to_contain_text("No errors found in 3 sentences.")


def test_undo_reverts_one_step_and_redo_restores_it(driver):
    driver.check_text(ESSAY)
    driver.underlines.first.click()
    driver.get_button("Change to “bark”").click()
    fixed_text = driver.get_text()
    driver.type_at_end("\n\n")
    driver.paste_text("It is a new paragraph.")
    expect(driver.status).to_contain_text("in 4 sentences")
    final_text = driver.get_text()
    driver.underlines.first.click()
    driver.get_button("Add “an”").click()
    driver.get_button("Undo").click()
    assert driver.get_text() == final_text
    driver.get_button("Undo").click()
    assert driver.get_text().strip() == fixed_text != ESSAY
    driver.get_button("Redo").click()
    driver.get_button("Redo").click()
    assert driver.get_text() == f"{CORRECTED_ESSAY}\n\nIt is a new paragraph."


def test_fixes_apply_after_typing_and_during_a_recheck(driver):
    driver.check_text(ESSAY)
    routes = driver.hold_requests()
    driver.underlines.first.click()
    driver.editor.press("Control+Home")
    driver.page.keyboard.type("Hi. ")
    driver.wait_until(lambda: routes)
    driver.get_button("Change to “bark”").click()
    driver.underlines.first.click()
    driver.get_button("Add “an”").click()
    assert driver.get_text() == f"Hi. {CORRECTED_ESSAY}"
    routes.pop().continue_()  # its response describes a text that no longer exists
    driver.wait_until(lambda: routes)
    expect(driver.underlines).to_have_count(0)
    routes.pop().continue_()
    expect(driver.status).to_have_text("No errors found in 4 sentences.")


def test_editing_an_underlined_word_closes_its_explanation(driver):
    driver.check_text(ESSAY)
    driver.hold_requests()
    driver.underlines.first.click()
    driver.page.keyboard.type("x")
    expect(driver.explanation).to_be_hidden()
    expect(driver.underlines).to_have_count(1)


@pytest.mark.parametrize("separator", ["\n\n", "\n"])
def test_only_the_changed_paragraph_is_sent(driver, separator):
    driver.check_text(separator.join(["The dog barks here.", "😀 We work here.", "It is quiet."]))
    driver.judge_requests.clear()
    driver.type_at_end(" We like the gardin.")
    expect(driver.underlines).to_have_text(["barks", "gardin"])
    assert all(text.startswith("It is quiet.") for text in driver.list_sent_texts())
    assert driver.list_sent_texts()[-1] == "It is quiet. We like the gardin."


def test_splitting_into_paragraphs_does_not_change_the_sentences(driver, stub_server):
    text = (
        "Dear Ana,\nThis line of the letter was wrapped by hand before Mr.\n"
        "Smith read it, and so it goes on over three lines of\nthe page.\n\n"
        "We went there yesterday to have a talk with Dr.\nJones about it.\n \n"
        "1.\nA list item\n\nOne line.\nAnother line.\n" + "A long line goes on. " * 8 + "\nIt ends."
    )
    expected = driver.page.request.post(f"{stub_server}/judge", data={"text": text}).json()
    driver.check_text(text)
    driver.page.get_by_text("All sentences").click()
    rows = driver.page.locator("#sentence-list li")
    expect(rows).to_have_count(len(expected["sentences"]))
    for row, sentence in zip(rows.all_text_contents(), expected["sentences"], strict=True):
        assert row.endswith(sentence["text"])


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_an_opened_error_and_its_sentence_stay_in_view(open_page, options):
    driver = open_page(**options)
    page = driver.page
    paragraphs = [f"On day {day} of the year the old dog barks at the moon." for day in range(30)]
    driver.check_text("\n\n".join(paragraphs))

    def assert_in_view(day):
        sentence = page.locator(".cm-line", has=page.locator(".issue.active"))
        expect(sentence).to_have_text(paragraphs[day])
        driver.wait_until_uncovered(sentence)
        driver.wait_until_uncovered(driver.get_button("Change to “bark”"))

    for day in range(7):
        page.keyboard.press("F8")
        assert_in_view(day)
        expect(driver.explanation).to_be_focused()
    page.keyboard.press("Escape")
    expect(driver.editor).to_be_focused()
    underline = page.locator(".cm-line", has_text="day 9 ").locator(".issue")
    underline.evaluate("element => element.scrollIntoView({block: 'end'})")
    underline.tap() if options else underline.click()
    assert_in_view(9)
    for _ in range(10):
        page.keyboard.press("Shift+F8")
    assert_in_view(29)


def test_html_in_the_text_stays_text(driver):
    text = 'The <img src=x onerror="throw 1"> dog barks at <b>two</b> <script>throw 2</script>.'
    driver.check_text(text)
    driver.underlines.first.click()
    driver.page.get_by_text("All sentences").click()
    expect(driver.page.locator("#sentence-list")).to_contain_text(text)
    expect(driver.editor).to_have_text(text)
    expect(driver.page.locator("main :is(img[src], b, script)")).to_have_count(0)


def test_a_long_essay_is_sent_in_batches_and_only_its_visible_part_is_drawn(driver):
    sentence = "The old dog barks at the people in the garden."
    paragraphs = [f"Day {day}. {' '.join([sentence] * 10)}" for day in range(50)]  # 5,000 words
    driver.check_text("\n\n".join(paragraphs))
    expect(driver.status).to_contain_text("500 errors")
    assert max(map(len, driver.list_sent_texts())) <= 3_000
    assert driver.underlines.count() < 200
    driver.judge_requests.clear()
    driver.type_at_end(" It barks.")
    expect(driver.status).to_contain_text("501 errors")
    assert all(text.startswith("Day 49.") for text in driver.list_sent_texts())
