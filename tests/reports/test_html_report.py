"""The report, as a real browser parses it."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from gramjudge.notes.loader import load_notes
from gramjudge.reports.annotation import annotate_text
from gramjudge.reports.html_report import ReportDocument, render_report
from gramjudge.results import Issue, Judgement, Sentence
from support import run_command

TAG = '<img src="x" onerror="document.title=1">'


def build_judgement(text, flagged, suggestion, sentence_start=0, **fields):
    start = text.index(flagged)
    issue = Issue(start, start + len(flagged), "agreement", 1, "", "", {}, None, [suggestion])
    issues = [replace(issue, **fields)]
    sentence = Sentence(
        text[sentence_start:], sentence_start, len(text), "judged", False, 0, text, issues, None
    )
    return Judgement("stub", 0.5, False, [sentence])


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()


def get_texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def test_the_command_writes_the_table_the_chart_and_each_essay(page, tmp_path):
    (tmp_path / "a.txt").write_text("She have two cats.\r\n\r\nIt works. He like his dog.")
    (tmp_path / "b.txt").touch()
    (tmp_path / "c.docx").write_text("Text.")
    result = run_command("check", tmp_path, "--format", "html")
    page.set_content(result.stdout)
    assert result.returncode == 2 and "c.docx is damaged" in page.inner_text(".errors")
    assert get_texts(page, "tbody td") == [
        "10", "3", "2", "20.0", "agreement (2)", "0", "0", "0", "–", "no text",
    ]  # fmt: skip
    assert get_texts(page, "#chart span") == ["agreement", "2"]
    assert get_texts(page, ".text") == ["She have1 two cats.", "It works. He like2 his dog."]
    assert get_texts(page, ".issues ins") == ["has", "likes"]
    assert page.locator("article").count() == 2
    assert page.locator("script, link, [src], [href]:not([href^='#'])").count() == 0


def test_user_text_stays_text(page):
    text = f"{TAG} {{{{ 1 }}}} \x1b[2J\u202e"
    judgement = build_judgement(text, TAG, TAG, message=TAG)
    html = render_report([ReportDocument(TAG, text, judgement, id=TAG)])
    page.set_content(html)
    assert page.locator("img").count() == 0 and "\x1b" not in html and "\u202e" not in html
    for selector in ("h2", "tbody th", "mark", "ins", ".issues p"):
        assert any(TAG in text for text in get_texts(page, selector))
    assert "{{ 1 }}" in page.inner_text(".text")


def test_notes_are_in_the_locale_and_its_direction(page):
    rule, note = next(iter(load_notes("ar").items()))
    judgement = build_judgement("She have it.", "have", "has", rule=rule)
    page.set_content(render_report([ReportDocument("a", "She have it.", judgement)] * 2, "ar-EG"))
    assert (
        get_texts(page, ".notes section:dir(rtl):lang(ar) > p:dir(rtl)") == [note.explanation] * 2
    )
    assert page.locator(".issues p:dir(rtl), .text:dir(ltr)").count() == 4


@pytest.mark.parametrize(
    ("markup", "text", "flagged", "suggestion"),
    [
        ("markdown", "# Title\n\nThe **people** use `git`.", "The **people", "**People"),
        (
            "html",
            "<h1>Title</h1><p>The <b>people</b> use <code>git</code>.",
            "The <b>people",
            "<b>People",
        ),
    ],
)
def test_markup_is_shown_as_prose(markup, text, flagged, suggestion):
    judgement = build_judgement(text, flagged, suggestion, text.index(flagged))
    title, paragraph = annotate_text(text, markup, judgement)
    assert "".join(run.text for run in title.runs).strip() == "Title"
    assert "".join(run.text for run in paragraph.runs).strip() == "The people use git."
    assert [(run.text, run.suggestion) for run in paragraph.issue_runs] == [
        ("The people", "People")
    ]


def test_hard_wrapping_and_a_deleted_space_are_not_shown():
    text = "It is\r\nvery more good."
    (paragraph,) = annotate_text(text, "plain", build_judgement(text, " more", ""))
    assert "".join(run.text for run in paragraph.runs) == "It is very more good."
    assert [run.text for run in paragraph.issue_runs] == ["more"]
