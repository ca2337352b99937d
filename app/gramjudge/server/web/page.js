// Entry point: creates the editor and connects it to the checker, the draft and the controls.
import { fetchModel, setApiKey } from "./api.js";
import { Checker } from "./checker.js";
import { copyText, downloadText, openFile, openReport } from "./documents.js";
import { getElement, setEnabled, setText } from "./dom.js";
import { initialiseDraft, loadSession, markExported, saveApiKey, scheduleSave } from "./draft.js";
import { NO_FILE, configureEditor, fileField, replaceText } from "./editor.js";
import { closeIssue, openAdjacentIssue, renderExplanation, underlineHandlers } from "./explanation.js";
import { mergeResults, resultsField, setResults } from "./results.js";
import { renderCurrentSentence, renderSentenceList } from "./sentences.js";
import { initialiseSettings, isIssueHidden, renderLocales, settings, updateSettings } from "./settings.js";
import { renderStatus, showCheckError } from "./status.js";
import { EditorView, keymap, redo, redoDepth, runScopeHandlers, undo, undoDepth } from "./vendor/codemirror.js";

const EXAMPLE =
  "Our two dogs barks at night. Last week I have visited my aunt, and she gave me two old book.\n\n" +
  "We do not mind the noise. My brother can speaks three langauges.";
const TYPING_DELAY_MS = 500;
const UNFINISHED_SENTENCE_DELAY_MS = 2_000; // half a sentence usually looks ungrammatical

function getOptions() {
  const { locale, variety, strict, words } = settings;
  return { locale, variety, strict, words, markup: view.state.field(fileField).markup };
}

function getCheckDelay({ state, transactions }) {
  if (!transactions.some((transaction) => transaction.isUserEvent("input.type") || transaction.isUserEvent("delete"))) return 0;
  const { head } = state.selection.main, line = state.doc.lineAt(head);
  const isUnfinished = head === line.to && /[\p{L}\p{N},] ?$/u.test(line.text.slice(-3));
  return isUnfinished ? UNFINISHED_SENTENCE_DELAY_MS : TYPING_DELAY_MS;
}

function renderEditorState() {
  const { state } = view, hasIssues = state.field(resultsField).issues.length > 0;
  setEnabled("undo", undoDepth(state) > 0);
  setEnabled("redo", redoDepth(state) > 0);
  setEnabled("previous", hasIssues);
  setEnabled("next", hasIssues);
  setText("document-name", state.field(fileField).name);
  renderExplanation(view);
  renderCurrentSentence(state);
}

function handleEditorUpdate(update) {
  if (update.docChanged) {
    checker.scheduleCheck(getCheckDelay(update));
    scheduleSave();
    setText("action-error", "");
  }
  if (update.transactions.length) renderEditorState();
}

function handleCheckerUpdate(progress) {
  const results = mergeResults(view.state.field(resultsField), progress.paragraphs, isIssueHidden);
  view.dispatch({ effects: setResults.of(results) });
  renderStatus(results, progress);
  renderSentenceList(view);
  if (!hasModel && results.sentences.length && !progress.error && !progress.isBusy) loadModel();
}

// Also the first request, so a missing API key is reported before the user has written anything.
async function loadModel() {
  try {
    renderLocales((await fetchModel()).locales ?? ["en"]);
    hasModel = true;
    if (getElement("key-form").contains(document.activeElement)) view.focus();
    getElement("key-form").hidden = true;
    return true;
  } catch (error) {
    if (error.status === 401 || !view.state.field(resultsField).sentences.length) showCheckError(error);
    return false;
  }
}

async function verifyApiKey() {
  if (!(await loadModel())) return;
  checker.clearError();
  checker.checkNow();
}

const session = loadSession();
let hasModel = false;
const checker = new Checker(
  () => ({ text: view.state.doc.toString(), options: getOptions(), cursor: view.state.selection.main.head }),
  handleCheckerUpdate,
);
const shortcuts = [
  { key: "F8", run: () => openAdjacentIssue(view, 1), shift: () => openAdjacentIssue(view, -1) },
  { key: "Alt-ArrowDown", run: () => openAdjacentIssue(view, 1) },
  { key: "Alt-ArrowUp", run: () => openAdjacentIssue(view, -1) },
  { key: "Escape", run: closeIssue },
  { key: "Mod-Enter", run: () => Boolean(checker.checkNow()) },
].map((binding) => ({ ...binding, scope: "editor page" }));
const dropHandler = EditorView.domEventHandlers({
  drop: ({ dataTransfer: { files: [file] } }) => Boolean(file && openFile(view, file)),
});
const view = new EditorView({
  parent: getElement("editor"),
  ...configureEditor(session.draft ?? { text: "", file: NO_FILE }, [
    keymap.of(shortcuts), underlineHandlers, dropHandler, EditorView.updateListener.of(handleEditorUpdate),
  ]),
});

const clickHandlers = {
  open: () => getElement("file").click(),
  copy: () => copyText(view),
  download: () => downloadText(view),
  report: () => openReport(view, getOptions()),
  example() {
    replaceText(view, EXAMPLE);
    markExported(EXAMPLE);
  },
  clear() {
    replaceText(view, "");
    updateSettings({ dismissalKeys: [] });
    view.focus();
  },
  undo: () => undo(view),
  redo: () => redo(view),
  previous: () => openAdjacentIssue(view, -1),
  next: () => openAdjacentIssue(view, 1),
  close: () => closeIssue(view),
  retry: () => checker.checkNow(),
};
for (const [id, handler] of Object.entries(clickHandlers)) getElement(id).addEventListener("click", handler);
getElement("file").addEventListener("change", async ({ target }) => {
  if (target.files[0]) await openFile(view, target.files[0]);
  target.value = "";
});
getElement("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const apiKey = getElement("key").value.trim();
  setApiKey(apiKey);
  saveApiKey(apiKey);
  verifyApiKey();
});
getElement("all-sentences").addEventListener("toggle", () => renderSentenceList(view));
document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".cm-content, #key, select") && runScopeHandlers(view, event, "page")) event.preventDefault();
});
addEventListener("online", () => checker.checkNow());

setApiKey(session.apiKey);
initialiseSettings(session.draft?.settings, () => {
  scheduleSave();
  checker.checkNow();
});
initialiseDraft(() => ({ text: view.state.doc.toString(), file: view.state.field(fileField), settings }));
renderEditorState();
checker.checkNow();
loadModel();
