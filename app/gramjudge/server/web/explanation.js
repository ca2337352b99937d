// The panel that explains the active issue, and the commands that open and close it.
import { fetchRules } from "./api.js";
import { createButton, createElement, getElement, setText } from "./dom.js";
import { applySuggestion, revealIssue } from "./editor.js";
import { resultsField, setActiveIssue } from "./results.js";
import { addWord, dismissIssue, settings } from "./settings.js";
import { findIssueAtNode } from "./underlines.js";
import { EditorView } from "./vendor/codemirror.js";
import { formatIssueType, truncateText } from "./wording.js";

const WORD = /^[\p{L}\p{M}\p{N}'’-]{1,100}$/u; // the API limits a word to 100 characters
const panel = getElement("explanation");
const rulesByLocale = new Map(); // values are promises
let renderedKey = null, isTouchInput = false;

addEventListener("pointerdown", ({ pointerType }) => (isTouchInput = pointerType === "touch"), true);
addEventListener("keydown", () => (isTouchInput = false), true);

const getDirection = (locale) => (new Intl.Locale(locale).maximize().script === "Arab" ? "rtl" : "ltr");
const getActiveIssue = (view) => view.state.field(resultsField).activeIssue;

function openIssue(view, issue, shouldTakeFocus) {
  view.dispatch({ effects: setActiveIssue.of(issue), ...(shouldTakeFocus && { selection: { anchor: issue.from } }) });
  if (shouldTakeFocus) {
    panel.blur(); // a screen reader announces the panel only when the focus enters it
    panel.focus({ preventScroll: true });
  }
  getElement("workspace").scrollIntoView({ block: "nearest" });
  revealIssue(view, issue);
}

// `direction` is 1 or -1. Starts from the active issue, or else from the cursor, and wraps around.
export function openAdjacentIssue(view, direction) {
  const { issues, activeIssue } = view.state.field(resultsField), cursor = view.state.selection.main.head;
  if (!issues.length) return false;
  const followingIndex = issues.filter(({ from }) => from < cursor).length;
  const index = activeIssue ? issues.indexOf(activeIssue) + direction : followingIndex + Math.min(direction, 0);
  openIssue(view, issues.at(index % issues.length), true);
  return true;
}

// On a touch screen, focusing the editor would open the virtual keyboard.
const restoreFocus = (view) => (isTouchInput ? getElement("next").focus({ preventScroll: true }) : view.focus());

export function closeIssue(view) {
  if (!getActiveIssue(view)) return false;
  view.dispatch({ effects: setActiveIssue.of(null) });
  restoreFocus(view);
  return true;
}

export const underlineHandlers = EditorView.domEventHandlers({
  // The first tap only opens the explanation. A second tap places the cursor.
  mousedown(event, view) {
    const issue = findIssueAtNode(view, event.target);
    if (!isTouchInput || !issue || issue === getActiveIssue(view)) return false;
    openIssue(view, issue, true);
    return true;
  },
  click(event, view) {
    const issue = findIssueAtNode(view, event.target);
    if (issue && view.state.selection.main.empty) openIssue(view, issue, false);
  },
});

function labelSuggestion({ text }, suggestion) {
  if (!suggestion.trim()) return text.trim() ? `Remove “${truncateText(text.trim(), 30)}”` : "Correct the spacing";
  return `${text ? "Change to" : "Add"} “${suggestion.trim()}”`;
}

function createActionButtons(view, issue) {
  // A keyboard user continues with the next issue. After a click, a double click would apply its fix unseen.
  const createAction = (label, resolveIssue, attributes = {}) =>
    createButton((event) => {
      resolveIssue();
      if (event.detail || !openAdjacentIssue(view, 1)) restoreFocus(view);
    }, attributes, label);
  const word = issue.text.trim(), canAddWord = issue.result.type === "spelling" && WORD.test(word);
  return [
    ...issue.result.suggestions.map((suggestion, index) =>
      createAction(labelSuggestion(issue, suggestion), () => applySuggestion(view, suggestion), index ? {} : { class: "primary" }),
    ),
    ...(canAddWord ? [createAction("Add to my words", () => addWord(word))] : []),
    createAction("Ignore", () => dismissIssue(issue)),
  ];
}

function createNote({ title, level, explanation, examples }, locale) {
  const translated = { lang: locale, dir: getDirection(locale) };
  return [
    createElement("h3", translated, title, " ", createElement("bdi", { class: "level", lang: "en" }, level)),
    createElement("p", translated, explanation),
    createElement("ul", {}, ...examples.map(({ wrong, right }) =>
      createElement("li", {}, createElement("div", { class: "against" }, `✗ ${wrong}`), createElement("div", { class: "for" }, `✓ ${right}`)),
    )),
  ];
}

async function renderNote(ruleId, locale) {
  const key = renderedKey;
  getElement("note").replaceChildren();
  if (!ruleId) return;
  if (!rulesByLocale.has(locale)) rulesByLocale.set(locale, fetchRules(locale));
  let children;
  try {
    const rule = (await rulesByLocale.get(locale))[ruleId];
    children = rule ? createNote(rule, locale) : [];
  } catch (error) {
    rulesByLocale.delete(locale);
    children = [createElement("p", { class: "hint" }, `The grammar note did not load. ${error.message}`)];
  }
  if (key === renderedKey) getElement("note").replaceChildren(...children);
}

// Keeps the DOM while the content is unchanged, so that a recheck neither moves the focus nor swallows a click.
export function renderExplanation(view) {
  const issue = getActiveIssue(view), { type, message, suggestions, rule } = issue?.result ?? {};
  const key = issue && JSON.stringify([issue.dismissalKey, type, message, suggestions, rule, settings.locale]);
  if (key === renderedKey) return;
  renderedKey = key;
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = !issue;
  getElement("overview").hidden = Boolean(issue);
  if (issue) {
    setText("issue-type", formatIssueType(type) + (issue.text.trim() && `: “${truncateText(issue.text.trim(), 40)}”`));
    setText("issue-message", message);
    Object.assign(getElement("issue-message"), { lang: settings.locale, dir: getDirection(settings.locale) });
    getElement("issue-actions").replaceChildren(...createActionButtons(view, issue));
    getElement("panel").scrollTop = 0;
    renderNote(rule, settings.locale);
  }
  if (hadFocus) (issue ? panel : getElement("next")).focus({ preventScroll: true });
}
