// The CodeMirror editor, which holds the only copy of the text, and the commands that change it.
import { FIX_EVENT, findSentence, resultsField } from "./results.js";
import { underlines } from "./underlines.js";
import {
  EditorSelection, EditorView, StateEffect, StateField, history, historyKeymap, insertNewline, invertedEffects,
  isolateHistory, keymap, placeholder, standardKeymap,
} from "./vendor/codemirror.js";

export const NO_FILE = { name: "", markup: "plain" };
const setFile = StateEffect.define();

// The name and markup of the opened file. They are editor state, so that undo restores them with the text.
export const fileField = StateField.define({
  create: () => NO_FILE,
  update: (file, { effects }) => effects.findLast((effect) => effect.is(setFile))?.value ?? file,
});
const fileHistory = invertedEffects.of(({ effects, startState }) =>
  effects.some((effect) => effect.is(setFile)) ? [setFile.of(startState.field(fileField))] : [],
);

// Returns the configuration of an EditorState.
export const configureEditor = ({ text, file }, extensions) => ({
  doc: text,
  extensions: [
    extensions,
    history(),
    fileField.init(() => file),
    fileHistory,
    resultsField,
    underlines,
    keymap.of([{ key: "Enter", run: insertNewline, shift: insertNewline }, ...standardKeymap]),
    keymap.of(historyKeymap.map((binding) => ({ ...binding, scope: "editor page" }))),
    placeholder("Write or paste your text here."),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-labelledby": "editor-label", "aria-describedby": "editor-hint", tabindex: "0" }),
  ],
});

export function replaceText(view, text, file = NO_FILE) {
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: text },
    selection: { anchor: 0 },
    effects: setFile.of(file),
    annotations: isolateHistory.of("full"),
  });
  view.scrollDOM.scrollTop = 0;
}

export function applySuggestion(view, suggestion) {
  const { from, to } = view.state.field(resultsField).activeIssue, insert = view.state.toText(suggestion);
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length },
    userEvent: FIX_EVENT,
    annotations: isolateHistory.of("full"),
  });
}

// Scrolls to the sentence and then to the issue, which has priority if the sentence is taller than the editor.
export function revealIssue(view, issue) {
  const scrollTo = ({ from, to }) =>
    view.dispatch({ effects: EditorView.scrollIntoView(EditorSelection.range(to, from), { yMargin: 14 }) });
  scrollTo(findSentence(view.state, issue.from) ?? issue);
  requestAnimationFrame(() => scrollTo(view.state.field(resultsField).activeIssue ?? view.state.selection.main));
}
