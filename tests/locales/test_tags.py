import pytest

from gramjudge.errors import InputError
from gramjudge.options import validate_options


@pytest.mark.parametrize(
    ("tag", "expected"),
    [("es", "es"), ("pt-BR", "pt"), ("PT_br", "pt"), ("zh-Hans-CN", "zh"), ("es-419", "es")],
)
def test_regional_tag_selects_its_language(tag, expected):
    assert validate_options({"locale": tag}).locale == expected


@pytest.mark.parametrize("tag", ["it", "", "est", "es-", "es\n", "../es", "Spanish", "x" * 1000])
def test_unsupported_locale_is_rejected_with_the_supported_ones(tag):
    with pytest.raises(InputError, match=r"locale is .*en, es, pt, fr, de, ru, zh, ja, ar"):
        validate_options({"locale": tag})
