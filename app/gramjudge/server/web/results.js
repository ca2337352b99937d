// The sentences and issues as editor state. `from` and `to` are editor offsets, which follow every edit.
import { StateEffect, StateField } from "./vendor/codemirror.js";

export const FIX_EVENT = "input.fix";
export const setResults = StateEffect.define(); // { sentences, issues }
export const setActiveIssue = StateEffect.define(); // an item of `issues`, or null

const CONTEXT_CHARACTERS = 40;

// Identifies an issue by its text and the word on either side, so that an edit elsewhere does not change the key.
function computeDismissalKey(text, start, end) {
  const before = text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start).match(/[\p{L}\p{N}]*[^\p{L}\p{N}]*$/u)[0];
  const after = text.slice(end, end + CONTEXT_CHARACTERS).match(/^[^\p{L}\p{N}]*[\p{L}\p{N}]*/u)[0];
  return JSON.stringify([before, text.slice(start, end), after]);
}

function convertParagraph({ from, text, entry: { judgement, offset } }, isHidden) {
  const convertSpan = ({ start, end }) => ({ from: from + start - offset, to: from + end - offset });
  const sentences = [], issues = [];
  for (const result of judgement?.sentences ?? []) {
    const source = text.slice(result.start - offset, result.end - offset);
    const sentenceIssues = result.issues.map((issue) => ({
      ...convertSpan(issue),
      result: issue,
      text: text.slice(issue.start - offset, issue.end - offset),
      cause: issue.cause && convertSpan(issue.cause),
      dismissalKey: computeDismissalKey(source, Math.max(0, issue.start - result.start), issue.end - result.start),
    }));
    const { visible = [], hidden = [] } = Object.groupBy(sentenceIssues, (issue) => (isHidden(issue) ? "hidden" : "visible"));
    sentences.push({
      ...convertSpan(result),
      result,
      source,
      threshold: judgement.threshold,
      issueCount: visible.length,
      // Relative to the sentence, so that they need no mapping.
      dismissedSpans: hidden.map(({ result: { start, end } }) => ({ start: start - result.start, end: end - result.start })),
    });
    issues.push(...visible);
  }
  return { sentences, issues };
}

// A paragraph that has no cache entry yet keeps its `previous` results.
export function mergeResults(previous, paragraphs, isHidden) {
  const parts = paragraphs.map((paragraph) => {
    if (paragraph.entry) return convertParagraph(paragraph, isHidden);
    const isInside = ({ from, to }) => paragraph.from <= from && to <= paragraph.to;
    return {
      sentences: previous.sentences.filter(isInside),
      issues: previous.issues.filter((issue) => isInside(issue) && !isHidden(issue)),
    };
  });
  return { sentences: parts.flatMap((part) => part.sentences), issues: parts.flatMap((part) => part.issues) };
}

function mapResults({ sentences, issues, activeIssue }, transaction) {
  const { changes } = transaction;
  function mapRange(range) {
    const from = changes.mapPos(range.from, 1);
    return { ...range, from, to: Math.max(from, changes.mapPos(range.to, -1)) };
  }
  // Typing at an issue's edge changes its word. A fix invalidates only its own issue, since issues never overlap.
  const isInvalidated = (issue) =>
    transaction.isUserEvent(FIX_EVENT) ? issue === activeIssue : changes.touchesRange(issue.from, issue.to);
  const mapIssue = (issue) => ({ ...mapRange(issue), cause: issue.cause && mapRange(issue.cause) });
  return {
    sentences: sentences
      .map((sentence) => mapRange(changes.touchesRange(sentence.from, sentence.to) ? { ...sentence, isStale: true } : sentence))
      .filter(({ from, to }) => from < to),
    issues: issues.filter((issue) => !isInvalidated(issue)).map(mapIssue),
    activeIssue: activeIssue && !isInvalidated(activeIssue) ? mapIssue(activeIssue) : null,
  };
}

export const resultsField = StateField.define({
  create: () => ({ sentences: [], issues: [], activeIssue: null }),
  update(previous, transaction) {
    let results = transaction.docChanged ? mapResults(previous, transaction) : previous;
    for (const effect of transaction.effects) {
      if (effect.is(setResults)) results = { ...results, ...effect.value };
      if (effect.is(setActiveIssue)) results = { ...results, activeIssue: effect.value };
    }
    if (results === previous) return previous;
    const { issues, activeIssue } = results;
    return { ...results, activeIssue: issues.find(({ from, to }) => from === activeIssue?.from && to === activeIssue.to) ?? null };
  },
});

// The sentence that contains `offset`, or else the nearest one before it.
export function findSentence(state, offset) {
  const { sentences } = state.field(resultsField);
  return sentences.findLast(({ from }) => from <= offset) ?? sentences[0];
}
