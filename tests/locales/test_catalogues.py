import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from gramjudge.locales import catalogues, update
from gramjudge.locales.catalogues import load_translations
from gramjudge.locales.messages import translate_message
from gramjudge.locales.tags import LOCALES, RIGHT_TO_LEFT_LOCALES
from gramjudge.locales.update import iter_source_entries

TRANSLATED_LOCALES = LOCALES[1:]
TEXT = "My brother have two dog."


def find_all(pattern, text):
    return {match.lower() for match in re.findall(pattern, text)}


@pytest.mark.parametrize("locale", TRANSLATED_LOCALES)
def test_catalogue_has_exactly_the_source_entries(locale):
    differing = load_translations(locale).keys() ^ set(iter_source_entries())
    assert not differing, "run python -m gramjudge.locales.update, and translate the new entries"


@pytest.mark.parametrize("locale", TRANSLATED_LOCALES)
def test_translation_keeps_every_argument_and_english_quotation(locale):
    for (context, english), translation in load_translations(locale).items():
        assert find_all(r"\{.*?\}|[{}]", translation) == find_all(r"\{.*?\}", english), context
        assert find_all(r'"[^"]*"', translation) >= find_all(r'"[^"]*"', english), context
        assert translation != english or context == "number"


@pytest.mark.parametrize("locale", sorted(RIGHT_TO_LEFT_LOCALES))
def test_right_to_left_text_isolates_all_english(locale):
    for (context, _), translation in load_translations(locale).items():
        outside = re.sub("\u2066[^\u2066\u2069]*\u2069|{number}", "", translation)
        assert not re.search('[A-Za-z"\u2066\u2069]', outside), context


def test_grammatical_term_is_translated_and_english_text_is_not():
    arguments = {"noun": "plural", "number": "plural", "fix": "{these}"}
    message = translate_message("determiner_agreement", arguments, "fr")
    assert message == '"plural" est au pluriel, donc utilisez "{these}" devant.'


@pytest.mark.parametrize("locale", TRANSLATED_LOCALES)
def test_locale_changes_only_the_messages(judge, locale):
    english = judge.judge(TEXT).sentences[0]
    translated = judge.judge(TEXT, locale=locale).sentences[0]
    assert english.issues and replace(translated, issues=english.issues) == english
    for issue, expected in zip(translated.issues, english.issues, strict=True):
        assert issue.message != expected.message
        assert replace(issue, message=expected.message) == expected


def test_default_locale_does_not_import_babel():
    script = (
        "import sys, gramjudge.server.app, stubs; from gramjudge.notes.loader import load_notes;"
        "load_notes(); judge = stubs.create_stub_judge();"
        "assert judge.judge('The dogs barks.').sentences[0].issues;"
        "assert 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[1])


def test_changed_english_text_is_not_served_with_its_old_translation(tmp_path, monkeypatch):
    for module in (catalogues, update):
        monkeypatch.setattr(module, "CATALOGUE_DIRECTORY", tmp_path)
    path = tmp_path / "es.po"
    path.write_text(
        'msgctxt "a"\nmsgid "Old"\nmsgstr "Viejo"\n\nmsgctxt "b"\nmsgid "Same"\nmsgstr "Igual"\n'
    )
    entries = [("a", "New"), ("b", "Same"), ("c", "Added")]
    monkeypatch.setattr(update, "iter_source_entries", lambda: entries)
    update.update_catalogue("es")
    assert load_translations.__wrapped__("es") == {("b", "Same"): "Igual"}
    assert "Viejo" in path.read_text()
