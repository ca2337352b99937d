"""Translates the `message` of each issue from its code and arguments."""

from dataclasses import replace

from gramjudge.correction.messages import MESSAGES
from gramjudge.locales.catalogues import translate_text
from gramjudge.results import Issue, Sentence

# The arguments that are grammatical terms, with their values. The others quote the English text.
TRANSLATED_ARGUMENTS = {"number": ("singular", "plural")}


def translate_message(code: str, arguments: dict[str, str], locale: str) -> str:
    translated_arguments = {
        name: translate_text(name, value, locale) if name in TRANSLATED_ARGUMENTS else value
        for name, value in arguments.items()
    }
    return translate_text(code, MESSAGES[code], locale).format_map(translated_arguments)


def translate_sentence(sentence: Sentence, locale: str) -> Sentence:
    def translate_issue(issue: Issue) -> Issue:
        return replace(issue, message=translate_message(issue.code, issue.arguments, locale))

    if not sentence.issues:
        return sentence
    return replace(sentence, issues=list(map(translate_issue, sentence.issues)))
