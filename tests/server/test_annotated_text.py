import pytest

from gramjudge.server.languagetool.annotated_text import AnnotatedText

SOURCE = AnnotatedText(
    [
        {"text": "to "}, {"markup": "<i>"}, {"text": "to don"},
        {"markup": "&#39;", "interpretAs": "'"}, {"text": "t "}, {"markup": "</i>"},
        {"markup": "{name}", "interpretAs": "Anna"},
    ]
)  # fmt: skip


@pytest.mark.parametrize(
    ("start", "end", "replacement", "expected"),
    [
        (0, 2, "at", ["at"]),
        (2, 5, "", ["<i>"]),
        (0, 5, "to the", ["to <i>the"]),
        (6, 11, "doesn't", ["doesn&#39;t"]),
        (12, 16, "Anne", []),
    ],
)
def test_replacements_preserve_markup(start, end, replacement, expected):
    assert SOURCE.map_replacements(start, end, [replacement]) == expected
