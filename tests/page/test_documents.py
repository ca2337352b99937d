"""Opening, copying, downloading and printing."""

import io

import docx
import odfdo
import pytest
from playwright.sync_api import expect

from gramjudge.readers.file_types import DOCUMENT_SUFFIXES
from page_driver import ESSAY

PARAGRAPHS = ["The dog barks at the café.", "We work here."]


def create_document(suffix):
    stream = io.BytesIO()
    if suffix == ".docx":
        document = docx.Document()
        for paragraph in PARAGRAPHS:
            document.add_paragraph(paragraph)
    elif suffix == ".odt":
        document = odfdo.Document("text")
        document.body.clear()
        document.body.extend([odfdo.Paragraph(paragraph) for paragraph in PARAGRAPHS])
    elif suffix in (".html", ".htm"):
        return "<pre>gardin</pre><p>{}</p><p>{}</p>".format(*PARAGRAPHS).encode()
    elif suffix in (".md", ".markdown"):
        return "```\nx\n\ngardin\n```\n\n{}\n\n{}".format(*PARAGRAPHS).encode()
    else:
        return "\r\n\r\n".join(PARAGRAPHS).encode("utf-16")
    document.save(stream)
    return stream.getvalue()


def test_every_document_format_opens(driver):
    expect(driver.page.locator("#file")).to_have_attribute("accept", ",".join(DOCUMENT_SUFFIXES))
    for suffix in DOCUMENT_SUFFIXES:
        driver.get_button("Clear").click()
        expect(driver.status).to_contain_text("as you write")
        driver.open_file(f"Ana{suffix}", create_document(suffix))
        expect(driver.status).to_have_text("1 error found in 2 sentences.")
        expect(driver.underlines).to_have_text(["barks"])
        expect(driver.editor).to_contain_text(PARAGRAPHS[0])


def test_a_dropped_file_opens(driver):
    transfer = driver.page.evaluate_handle(
        """() => {
          const transfer = new DataTransfer();
          transfer.items.add(new File(["The dog barks."], "dropped.txt"));
          return transfer;
        }"""
    )
    driver.editor.dispatch_event("drop", {"dataTransfer": transfer})
    expect(driver.page.locator("#document-name")).to_have_text("dropped.txt")
    assert driver.get_text() == "The dog barks."


def test_opening_a_file_can_be_undone_and_a_bad_file_changes_nothing(driver):
    driver.check_text(ESSAY)
    for name, content, cause in (
        ("<b>a.pdf", b"%PDF-1.7", "it is a PDF file"),
        ("b.txt", "café".encode("cp1252"), "UTF-8"),
        ("c.txt", b" \n", "no text"),
    ):
        driver.open_file(name, content)
        expect(driver.page.locator("#action-error")).to_contain_text(f"Could not open {name}: ")
        expect(driver.page.locator("#action-error")).to_contain_text(cause)
        assert driver.get_text() == ESSAY
    driver.open_file("notes.md", create_document(".md"))
    expect(driver.page.locator("#document-name")).to_have_text("notes.md")
    driver.get_button("Undo").click()
    assert driver.get_text() == ESSAY
    expect(driver.page.locator("#document-name")).to_be_empty()


@pytest.mark.parametrize(
    "init_script", [None, "delete Navigator.prototype.clipboard"], ids=["https", "http"]
)
def test_copy_and_download_give_the_text(open_page, init_script):
    driver = open_page(init_script=init_script, permissions=["clipboard-write"])
    text = f"{ESSAY}\n\nSecond paragraph {bool(init_script)}."
    driver.check_text(text)
    with driver.page.expect_download() as download:
        driver.get_button("Download").click()
    assert download.value.suggested_filename == "essay.txt"
    assert download.value.path().read_text(encoding="utf-8") == text
    driver.get_button("Copy").click()
    expect(driver.status).to_have_text("Copied the text.")
    driver.get_button("Clear").click()
    driver.page.keyboard.press("Control+v")
    driver.wait_until(lambda: driver.get_text() == text)


def test_the_report_opens_styled_and_without_ignored_errors(driver):
    driver.check_text("😀 We work.\n\n😀 The dog barks in the gardin near <b>us</b>.")
    driver.underlines.first.click()
    driver.get_button("Ignore").click()
    with driver.page.expect_popup() as popup:
        driver.get_button("Printable report").click()
    report = popup.value
    expect(report.locator("mark")).to_contain_text(["gardin"])
    expect(report.locator("mark")).to_have_count(1)
    expect(report.locator("body")).to_contain_text("<b>us</b>")
    assert report.evaluate("document.styleSheets[0].cssRules.length") > 0


def test_the_api_docs_load_from_this_host(driver, stub_server):
    driver.page.goto(f"{stub_server}/docs")
    for path in ("/judge", "/extract", "/report"):
        expect(driver.page.get_by_text(path, exact=True)).to_be_visible()
