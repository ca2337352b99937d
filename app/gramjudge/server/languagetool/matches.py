"""Converts issues to LanguageTool's matches."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from gramjudge.conventions.variety import order_suggestions
from gramjudge.notes.loader import load_notes
from gramjudge.options import Variety
from gramjudge.results import Issue, Judgement, Sentence
from gramjudge.server.languagetool.annotated_text import AnnotatedText
from gramjudge.server.languagetool.rules import get_category, get_rule_id
from gramjudge.server.note_routes import build_note_url

CONTEXT_CHARACTERS = 40
# On each side of a match. Without this limit, the response to one long sentence is quadratic.
SENTENCE_CHARACTERS = 500
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\S+\s*$"), re.compile(r"\s*[\w'’]+")


class MatchOptions(NamedTuple):
    disabled_codes: set[str]
    variety: Variety  # orders the replacements
    locale: str
    base_url: str  # of this service, as the client addressed it


class _IssueSpan(NamedTuple):
    start: int  # in the sentence
    end: int
    replacements: list[str]
    issue: Issue


def _expand_empty_spans(sentence: Sentence) -> list[_IssueSpan]:
    """Clients cannot underline an empty span, so extend each insertion over an adjacent word."""
    text, offset = sentence.text, sentence.start
    pending = deque(
        _IssueSpan(issue.start - offset, issue.end - offset, issue.suggestions, issue)
        for issue in sentence.issues
    )
    spans: list[_IssueSpan] = []
    while pending:
        start, end, replacements, issue = pending.popleft()
        if start == end:
            min_start = max(spans[-1].end if spans else 0, start - CONTEXT_CHARACTERS)
            before = _WORD_BEFORE.search(text, min_start, start)
            after = _WORD_AFTER.match(text, end, pending[0].start if pending else len(text))
            if after and not (before and after[0][0].isspace()):
                end, replacements = after.end(), [value + after[0] for value in replacements]
            elif before:
                start, replacements = before.start(), [before[0] + value for value in replacements]
            elif pending:  # both adjacent words belong to other issues: merge with the next issue
                following = pending.popleft()
                suffix = text[start : following.start] + next(
                    iter(following.replacements), text[following.start : following.end]
                )
                merged_replacements = [value + suffix for value in replacements[:1]]
                pending.appendleft(_IssueSpan(start, following.end, merged_replacements, issue))
                continue
            else:
                continue
        spans.append(_IssueSpan(start, end, replacements, issue))
    return spans


def build_matches(
    source: AnnotatedText, judgement: Judgement, options: MatchOptions
) -> Iterator[dict[str, Any]]:
    document, previous_end = source.document, 0
    astral_offsets = [match.start() for match in re.finditer("[\U00010000-\U0010ffff]", document)]

    def to_utf16_offset(offset: int) -> int:
        return offset + bisect_left(astral_offsets, offset)

    for sentence in judgement.sentences:
        for span in _expand_empty_spans(sentence):
            issue, plain_start, plain_end = (
                span.issue, sentence.start + span.start, sentence.start + span.end,
            )  # fmt: skip
            start, end = source.to_document_span(plain_start, plain_end)
            # Every issue inside one `interpretAs` maps to its whole markup. Reporting only the
            # first keeps matches disjoint, and the response linear in the size of the request.
            if issue.code in options.disabled_codes or start < previous_end:
                continue
            previous_end = end
            ordered = order_suggestions(span.replacements, options.variety)
            replacements = source.map_replacements(plain_start, plain_end, ordered)
            context_start, context_end = (
                max(0, start - CONTEXT_CHARACTERS),
                end + CONTEXT_CHARACTERS,
            )
            prefix, suffix = "..." * (context_start > 0), "..." * (context_end < len(document))
            context = re.sub("[\r\n]", " ", document[context_start:context_end])
            sentence_start = max(sentence.start, plain_start - SENTENCE_CHARACTERS)
            sentence_end = min(sentence.end, plain_end + SENTENCE_CHARACTERS)
            offset, length = to_utf16_offset(start), to_utf16_offset(end) - to_utf16_offset(start)
            category, name = get_category(issue.type), issue.type.replace("_", " ").capitalize()
            yield {
                "message": issue.message,
                "shortMessage": name,
                "replacements": [{"value": value} for value in replacements],
                "offset": offset,
                "length": length,
                "context": {
                    "text": prefix + context + suffix,
                    "offset": len(prefix) + offset - to_utf16_offset(context_start),
                    "length": length,
                },
                "sentence": source.plain_text[sentence_start:sentence_end],
                "type": {"typeName": "UnknownWord" if issue.type == "spelling" else "Other"},
                "rule": {
                    "id": get_rule_id(issue.type),
                    "subId": issue.code,
                    **(
                        _describe_note(issue.rule, options) if issue.rule else {"description": name}
                    ),
                    "issueType": category.issue_type,
                    "category": {"id": category.id, "name": category.name},
                },
                "ignoreForIncompleteSentence": True,
                "contextForSureMatch": -1,
            }


def _describe_note(rule: str, options: MatchOptions) -> dict[str, object]:
    note = load_notes(options.locale)[rule]
    return {
        "description": f"{note.title}: {note.explanation}",
        "urls": [{"value": build_note_url(options.base_url, rule, options.locale)}],
    }
