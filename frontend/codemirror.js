// The part of CodeMirror that the page imports. `make editor` bundles it.
export {
  history, historyKeymap, insertNewline, invertedEffects, isolateHistory, redo, redoDepth, standardKeymap, undo, undoDepth,
} from "@codemirror/commands";
export { EditorSelection, EditorState, StateEffect, StateField } from "@codemirror/state";
export { Decoration, EditorView, WidgetType, keymap, placeholder, runScopeHandlers } from "@codemirror/view";
