// Saves the draft in sessionStorage and, only if the user asks, in localStorage.
import { getElement, setText } from "./dom.js";

const DRAFT_KEY = "gramjudge.draft", API_KEY_KEY = "gramjudge.apiKey", UNLOAD_TIME_KEY = "gramjudge.unloadTime";
const SAVE_DELAY_MS = 300;
const REOPEN_TIMEOUT_MS = 30_000;
const keepCheckbox = getElement("keep");
let getDraft, saveTimer = null, exportedText = "", hasSaveFailed = false;

// Access to a storage area throws if the browser blocks it, and a write throws if it is full.
function readItem(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

// A null `value` removes the item. Returns whether the write succeeded.
function writeItem(area, key, value) {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// "Reopen closed tab" restores sessionStorage, which would show the draft to the computer's next user.
function discardClosedSession() {
  const unloadTime = readItem("sessionStorage", UNLOAD_TIME_KEY);
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const isExpired = unloadTime && !isReload && Date.now() - unloadTime > REOPEN_TIMEOUT_MS;
  for (const key of [UNLOAD_TIME_KEY, ...(isExpired ? [DRAFT_KEY, API_KEY_KEY] : [])]) writeItem("sessionStorage", key, null);
}

export function loadSession() {
  discardClosedSession();
  const keptDraft = readItem("localStorage", DRAFT_KEY);
  keepCheckbox.checked = Boolean(keptDraft);
  return { draft: readItem("sessionStorage", DRAFT_KEY) ?? keptDraft, apiKey: readItem("sessionStorage", API_KEY_KEY) ?? "" };
}

export const saveApiKey = (apiKey) => writeItem("sessionStorage", API_KEY_KEY, apiKey);

// Records that the user has a copy of `text`, so closing the tab needs no warning.
export function markExported(text) {
  exportedText = text;
}

function renderPrivacyNote() {
  const retention = keepCheckbox.checked
    ? "Your draft stays in this browser only, also after you close the tab. Anyone who uses this computer can read it."
    : "Your draft stays in this browser only, until you close the tab.";
  const failure = "This browser cannot save your draft, so download it before you leave.";
  setText("privacy", `${hasSaveFailed ? failure : retention} The service checks the text and does not store it.`);
}

function saveDraft() {
  clearTimeout(saveTimer);
  saveTimer = null;
  const draft = getDraft(), areas = keepCheckbox.checked ? ["sessionStorage", "localStorage"] : ["sessionStorage"];
  hasSaveFailed = areas.map((area) => writeItem(area, DRAFT_KEY, draft)).includes(false);
  renderPrivacyNote();
}

export function scheduleSave() {
  saveTimer ??= setTimeout(saveDraft, SAVE_DELAY_MS);
}

const flushSave = () => saveTimer !== null && saveDraft();

export function initialiseDraft(getCurrentDraft) {
  getDraft = getCurrentDraft;
  renderPrivacyNote();
  keepCheckbox.addEventListener("change", () => {
    if (!keepCheckbox.checked) writeItem("localStorage", DRAFT_KEY, null);
    saveDraft();
  });
  addEventListener("storage", () => {
    // Another tab removed the kept draft, so this one must not write it again.
    keepCheckbox.checked &&= Boolean(readItem("localStorage", DRAFT_KEY));
    renderPrivacyNote();
  });
  addEventListener("beforeunload", (event) => {
    flushSave();
    const { text } = getDraft();
    if (text.trim() && text !== exportedText && text !== readItem("localStorage", DRAFT_KEY)?.text) event.preventDefault();
  });
  document.addEventListener("visibilitychange", flushSave);
  addEventListener("pagehide", ({ persisted }) => {
    flushSave();
    if (!persisted) writeItem("sessionStorage", UNLOAD_TIME_KEY, Date.now());
  });
}
