from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gramjudge.markup.extraction import extract_prose
from gramjudge.markup.prose import PLACEHOLDER
from markup_sources import generate_sources


def list_blocks(source, markup):
    text = extract_prose(source, markup).text.replace(PLACEHOLDER, "CODE")
    return [" ".join(block.split()) for block in text.split("\n\n") if block.strip()]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Title\nSome **bold** and _thin_ text.", ["Title", "Some bold and thin text."]),
        ("See [the list](a/b.md 'x y') or [this][r].\n\n[r]: /url", ["See the list or this."]),
        ("One.\n\n```py\nx = 1\n\ny\n```\n\n    indented\n\nTwo.", ["One.", "Two."]),
        ("Call `f(a b)` with $x^2$ for $5 or $6.", ["Call CODE with CODE for $5 or $6."]),
        ("> We went\r\n> home.\n\n- [x] one\n  - two", ["We went home.", "one", "two"]),
        ("Fish &amp; chips \\*here\\*.", ["Fish & chips *here*."]),
        ("\ufeff---\ntitle: a b\n---\nText.", ["Text."]),
        ("| a b | c |\n|---|---|\n| d | e |", ["a b", "c", "d", "e"]),
        ("A claim[^1] ![alt text](a.png).\n\n[^1]: A note.", ["A claim .", "A note."]),
        ("She ~~go~~ goes.", ["She goes."]),
        ("Press <kbd>a *b*</kbd> <!-- not me --> now.", ["Press CODE now."]),
        ("> <div>We went\n> home.</div>\n\n<pre>\na\n\nb\n</pre>", ["We went home."]),
        ("Use the <pre> tag.\n\nThis is prose.", ["Use the", "This is prose."]),
        ("One.\r\r```\rcode\r```\r\rTwo.", ["One.", "Two."]),
    ],
)
def test_markdown_prose(source, expected):
    assert list_blocks(source, "markdown") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<h1>Title</h1><p>One <b>t</b>wo.<p>Three.", ["Title", "One two.", "Three."]),
        ("<!DOCTYPE html><style>p{}</style><script>a<b;'<p>'</script>Text.", ["Text."]),
        ("<p>We\n\n   went <a title='a > b'>home</a>.</p>", ["We went home."]),
        ("It&#39;s &lt;b&gt; &amp R&D&nbsp;now &#x1F600;", ["It's <b> & R&D now 😀"]),
        ("Run <code>a <b>b</b></code>.<pre><code>x</code></pre>End.", ["Run CODE.", "End."]),
        ("<p>Run <code>a</p><p>Next.</p>", ["Run", "Next."]),
        ("The 1<sup>st</sup> H<sub>2</sub>O<sup>[3]</sup>.", ["The 1st H2O."]),
        ("<ul><li>One<li>Two</ul>1 < 2 <a href='trunc", ["One", "Two", "1 < 2"]),
    ],
)
def test_html_prose(source, expected):
    assert list_blocks(source, "html") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("\x1b[1;32mA\x1b[0m \x1b]8;;http://a.example\x1b\\link\x1b]8;;\x1b\\", "A link"),
        ("It&#39;s **very** _big_.", "It's very big."),
        ("2 * 3 * 4, a*b*c, __init__, snake_case_name, R&D; &copy", None),
    ],
)
def test_plain_prose(source, expected):
    assert extract_prose(source, "plain").text == (expected or source)


def test_spans_map_in_both_directions():
    prose = extract_prose("😀 **Tom** &amp; `a b` ran.", "markdown")
    assert prose.source[slice(*prose.to_source_span(2, 7))] == "Tom** &amp;"
    assert prose.render_text(*prose.to_prose_span(2, 21)) == "Tom & a b"
    assert prose.to_prose_span(2, 4) == (2, 2)


@pytest.mark.parametrize(
    ("markup", "source"),
    [
        ("html", "<div><b>" * 10_000 + "word"),
        ("html", "<p title='&#" + "9" * 5000 + ";'>word"),
        ("markdown", "> " * 10_000 + "word"),
        ("markdown", "**" * 10_000 + "word" + "**" * 10_000),
    ],
    ids=["elements", "reference", "quotes", "emphasis"],
)
def test_extreme_input_is_parsed(markup, source):
    assert list_blocks(source, markup) == ["word"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(generate_sources(), st.sampled_from(["plain", "markdown", "html"]))
def test_segments_are_ordered_and_disjoint(source, markup):
    segments = extract_prose(source, markup).segments
    for segment in segments:
        assert 0 <= segment.outer_start <= segment.source_start <= segment.source_end
        assert segment.source_end <= segment.outer_end <= len(source)
    for left, right in pairwise(segments):
        assert left.prose_end == right.prose_start
        assert left.outer_end <= right.outer_start


@pytest.mark.parametrize(
    ("markup", "source"),
    [
        ("markdown", "# *A*\n\nB\n\n- C\n\nD\n="),
        ("html", "<h1> <i>A</i></h1>B<li>C</li><caption>D"),
    ],
)
def test_headings_and_items_are_located(markup, source):
    prose = extract_prose(source, markup)
    assert {prose.text[start] for start in prose.heading_starts} == {"A", "D"}
    assert {prose.text[start] for start in prose.item_starts} == {"C"}
