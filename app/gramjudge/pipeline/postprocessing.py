"""Stage 6, postprocessing: combines the window results of one sentence into a `Sentence`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gramjudge.bundle.loader import Bundle
from gramjudge.correction.messages import Explanation
from gramjudge.correction.text_edits import expand_edit
from gramjudge.options import Options
from gramjudge.pipeline.evidence import build_evidence
from gramjudge.pipeline.offsets import create_offset_converter, map_range
from gramjudge.pipeline.preprocessing import TokenisedSentence
from gramjudge.pipeline.tasks import WindowResult
from gramjudge.prediction import sigmoid
from gramjudge.results import Issue, Sentence, Span
from gramjudge.text.lexicon import Lexicon
from gramjudge.text.tokeniser import Tokens

OVERLAP_LOOKBACK = 8  # issues of earlier windows that a new issue is compared with
LABEL_RADIUS = 30  # tokens on each side of an error that its message can name


class _LocalIssue(NamedTuple):
    """An issue whose offsets are code point indices of the sentence."""

    start: int
    end: int
    confidence: float
    explanation: Explanation
    cause: tuple[int, int] | None
    suggestions: list[str]


def build_sentence(
    sentence: TokenisedSentence,
    results: Sequence[WindowResult],
    options: Options,
    threshold: float,
    bundle: Bundle,
) -> Sentence:
    """The window with the lowest logit determines the probability and the evidence."""
    text, start = sentence.text, sentence.start
    convert_offset = create_offset_converter(text, start, options.offsets)
    end = convert_offset(len(text))
    if not results:
        return Sentence(text, start, end, sentence.status, None, None, text, [], None)
    lowest = min(results, key=lambda result: result.score.logit)
    probability = lowest.score.probability
    is_grammatical = probability >= threshold
    issues, evidence = [], None
    if not is_grammatical:
        issues = _collect_issues(sentence, results, lowest, bundle.lexicon)
        issues = issues or [_create_structure_issue(sentence.tokens, lowest, bundle)]
    if options.evidence != "none":
        evidence = build_evidence(
            sentence.tokens, results, lowest, options.evidence, convert_offset, bundle
        )
    return Sentence(
        text,
        start,
        end,
        sentence.status,
        is_grammatical,
        probability,
        _apply_suggestions(text, issues),
        [_convert_issue(issue, convert_offset) for issue in issues],
        evidence,
    )


def _collect_issues(
    sentence: TokenisedSentence,
    results: Sequence[WindowResult],
    lowest: WindowResult,
    lexicon: Lexicon,
) -> list[_LocalIssue]:
    """Return sorted, disjoint issues. Of two overlapping edits, the first in `results` is kept."""
    issues: list[_LocalIssue] = []
    for result in results:
        first_compared = max(len(issues) - OVERLAP_LOOKBACK, 0)
        for error, explanation, replacements, is_fallback in result.edits:
            if is_fallback and result is not lowest:
                continue
            token_range = map_range(result.alignment, error.start, error.end)
            start, end, suggestions = _render_suggestions(
                sentence, *token_range, replacements, lexicon
            )
            if any(_is_overlapping(issue, start, end) for issue in issues[first_compared:]):
                continue
            cause = None
            if (index := explanation.cause) is not None:
                cause = map_range(sentence.tokens, *map_range(result.alignment, index, index + 1))
            explanation = _restore_placeholders(explanation, sentence, token_range[0])
            issues.append(
                _LocalIssue(start, end, error.confidence, explanation, cause, suggestions)
            )
        issues[first_compared:] = sorted(issues[first_compared:], key=lambda issue: issue[:2])
    return issues


def _restore_placeholders(
    explanation: Explanation, sentence: TokenisedSentence, token_index: int
) -> Explanation:
    """Name inline code or a path by its own text, not by the noun that the network read."""
    if not sentence.labels:
        return explanation
    words = sentence.tokens.words
    indices = range(max(token_index - LABEL_RADIUS, 0), min(token_index + LABEL_RADIUS, len(words)))
    # Of equal tokens, the nearest to the error is last, and so takes precedence.
    ordered = sorted(indices, key=lambda index: -abs(index - token_index))
    labels = {words[index]: sentence.labels.get(index, words[index]) for index in ordered}
    arguments = {
        name: " ".join(labels.get(word, word) for word in value.split(" "))
        for name, value in explanation.arguments.items()
    }
    return explanation._replace(arguments=arguments)


def _is_overlapping(issue: _LocalIssue, start: int, end: int) -> bool:
    return (issue.start, issue.end) == (start, end) or (issue.start < end and start < issue.end)


def _render_suggestions(
    sentence: TokenisedSentence,
    token_start: int,
    token_end: int,
    replacements: Sequence[Sequence[str]],
    lexicon: Lexicon,
) -> tuple[int, int, list[str]]:
    """Return the character range of an edit, and the replacement texts for that range."""
    text, tokens = sentence.text, sentence.tokens
    rendered = [
        sentence.render_edit(*expand_edit(tokens.words, token_start, token_end, new, lexicon))
        for new in replacements
    ]
    # If the best edit would change markup, a worse one is not suggested in its place.
    if not rendered or not rendered[0]:
        return *map_range(tokens, token_start, token_end), []
    edits = [edit for edit in rendered if edit]
    # The first edit determines the range. The others are suggested only if they lie inside it.
    start, end, _ = edits[0]
    suggestions = dict.fromkeys(
        text[start : edit.start] + edit.text + text[edit.end : end]
        for edit in edits
        if start <= edit.start and edit.end <= end
    )
    return start, end, [suggestion for suggestion in suggestions if suggestion != text[start:end]]


def _create_structure_issue(tokens: Tokens, result: WindowResult, bundle: Bundle) -> _LocalIssue:
    """Flag the phrase whose rules and fragments have the lowest total contribution."""
    score = result.score
    tree, offset = score.prediction.parsed.tree, score.prediction.window.start
    is_tree_feature = score.syntax_features.ids < len(bundle.syntax.space.fragments)
    node_contributions = np.bincount(
        score.syntax_features.anchors[is_tree_feature],
        score.syntax_contributions[is_tree_feature],
        len(tree.nodes.labels),
    )
    phrases = (node for node in range(len(node_contributions)) if not tree.is_tag(node))
    node = min(phrases, key=node_contributions.__getitem__)
    window_range = tree.nodes.starts[node] + offset, tree.nodes.ends[node] + offset
    start, end = map_range(tokens, *map_range(result.alignment, *window_range))
    return _LocalIssue(start, end, sigmoid(-score.logit), Explanation("structure", {}), None, [])


def _apply_suggestions(text: str, issues: Sequence[_LocalIssue]) -> str:
    parts, offset = [], 0
    for issue in issues:
        if issue.suggestions:
            parts += [text[offset : issue.start], issue.suggestions[0]]
            offset = issue.end
    return "".join(parts) + text[offset:]


def _convert_issue(issue: _LocalIssue, convert_offset: Callable[[int], int]) -> Issue:
    explanation = issue.explanation
    return Issue(
        convert_offset(issue.start),
        convert_offset(issue.end),
        explanation.type,
        round(issue.confidence, 4),
        explanation.message,
        explanation.code,
        explanation.arguments,
        issue.cause and Span(*map(convert_offset, issue.cause)),
        issue.suggestions,
        explanation.rule,
    )
