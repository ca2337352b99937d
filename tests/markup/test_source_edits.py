import pytest

from gramjudge.pipeline.preprocessing import preprocess_text
from stubs import LEXICON


def apply_edit(source, markup, start, end, replacement):
    (sentence,) = preprocess_text([source], "codepoints", LEXICON, markup=markup)
    edit = sentence.render_edit(start, end, replacement.split())
    return edit and source[: edit.start] + edit.text + source[edit.end :]


@pytest.mark.parametrize(
    ("source", "start", "end", "replacement", "expected"),
    [
        ("She **have** it.", 1, 2, "has", "She **has** it."),
        ("I saw ***lion***.", 2, 2, "a", "I saw a ***lion***."),
        ("**However** we left.", 1, 1, ",", "**However**, we left."),
        ("We went **to home**.", 2, 3, "", "We went **home**."),
        ("We **went to** home.", 2, 3, "", "We **went** home."),
        ("The **people** left.", 0, 2, "People", "**People** left."),
        ("It is more **big**.", 2, 4, "bigger", "It is **bigger**."),
        ("It is **more** good.", 2, 4, "better", "It is **better**."),
        ("It rained, *we* left.", 2, 4, ". We", "It rained. *We* left."),
        ("**H**elo there.", 0, 1, "Hello", "**H**ello there."),
        ("They doesn&#39;t go.", 1, 3, "don't", "They don&#39;t go."),
        ("> We went\n> to home.", 2, 3, "", "> We went home."),
        ("Read [a guides](x.md).", 2, 3, "guide", "Read [a guide](x.md)."),
        ("Use `a b` tool.", 1, 1, "the", "Use the `a b` tool."),
        ("`a` always is red.", 0, 3, "X is always", "`a` is always red."),
        ("- dog barks", 0, 1, "The dog", "- the dog barks"),
        ("We went **to** home.", 2, 3, "", None),
        ("We went [to](x) home.", 2, 3, "", None),
        ("Use `a b` now.", 1, 2, "it", None),
        ("We _swim_, _run_.", 2, 3, "", "We _swim_ _run_."),
        ("A _well_ _known_ poet.", 1, 3, "well - known", "A _well_-_known_ poet."),
        ("It _does_ _not go_.", 1, 3, "doesn't", None),
    ],
)
def test_markdown_is_preserved(source, start, end, replacement, expected):
    assert apply_edit(source, "markdown", start, end, replacement) == expected


@pytest.mark.parametrize(
    ("markup", "source", "start", "end", "replacement", "expected"),
    [
        ("html", "<p>I saw <a href=x>lion</a>", 2, 2, "a", "<p>I saw a <a href=x>lion</a>"),
        ("html", "We went <i>to</i> home.", 2, 3, "", "We went<i></i> home."),
        ("html", "Tom &amp; Ann is here.", 3, 4, "are", "Tom &amp; Ann are here."),
        ("html", "I like <b>a &lt; b</b>", 2, 5, "< a b", None),
        ("plain", "She **have** it.", 1, 2, "has", "She **has** it."),
        ("plain", "She `have` it.", 2, 3, "has", "She `has` it."),
        ("plain", "She <b>have</b> it.", 4, 5, "has", "She <b>has</b> it."),
        ("plain", "He don&#39;t go.", 1, 3, "doesn't", "He doesn&#39;t go."),
        ("plain", "He \x1b[1mgo\x1b[0m.", 1, 2, "goes", "He \x1b[1mgoes\x1b[0m."),
        ("plain", "Open docs/a1.md now.", 1, 2, "it", None),
        ("plain", "SHE HAVE IT.", 1, 2, "has", "SHE HAS IT."),
    ],
)
def test_other_markup_is_preserved(markup, source, start, end, replacement, expected):
    assert apply_edit(source, markup, start, end, replacement) == expected
