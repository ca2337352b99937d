// Opening, copying and downloading the text, and the printable report.
import { extractDocument, fetchReport } from "./api.js";
import { createElement, setText } from "./dom.js";
import { markExported } from "./draft.js";
import { fileField, replaceText } from "./editor.js";
import { resultsField } from "./results.js";
import { updateSettings } from "./settings.js";
import { showActionError, showNotice } from "./status.js";

const EXTENSIONS = { plain: ".txt", markdown: ".md", html: ".html" };
const OBJECT_URL_LIFETIME_MS = 600_000;

const getFileStem = (state) => state.field(fileField).name.replace(/\.[^.]*$/, "") || "essay";

function createObjectUrl(content, type) {
  const url = URL.createObjectURL(new Blob([content], { type: `${type};charset=utf-8` }));
  setTimeout(() => URL.revokeObjectURL(url), OBJECT_URL_LIFETIME_MS);
  return url;
}

const downloadUrl = (href, download) => createElement("a", { href, download }).click();

// Wraps an action that needs text.
const requireText = (action) => (view, ...rest) =>
  view.state.doc.toString().trim() ? action(view, ...rest) : showNotice("Write or paste some text first.");

export async function openFile(view, file) {
  setText("action-error", "");
  try {
    const { text, markup } = await extractDocument(file);
    if (!text.trim()) throw new Error("it has no text.");
    replaceText(view, text, { name: file.name, markup });
    markExported(view.state.doc.toString());
    updateSettings({ dismissalKeys: [] });
  } catch (error) {
    showActionError(`Could not open ${file.name}`, error);
  }
}

export const copyText = requireText(async (view) => {
  const text = view.state.doc.toString();
  try {
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else copyWithCommand(text);
    markExported(text);
    showNotice("Copied the text.");
  } catch {
    showActionError("Could not copy", new Error("the browser did not allow it. Select the text and copy it yourself."));
  }
});

// `navigator.clipboard` is undefined over plain HTTP, which a school's network often uses.
function copyWithCommand(text) {
  const previousFocus = document.activeElement, field = createElement("textarea", { class: "offscreen", readonly: "" }, text);
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  previousFocus.focus();
  if (!isCopied) throw new Error("execCommand(\"copy\") returned false");
}

export const downloadText = requireText(({ state }) => {
  const text = state.doc.toString();
  downloadUrl(createObjectUrl(text, "application/octet-stream"), getFileStem(state) + EXTENSIONS[state.field(fileField).markup]);
  markExported(text);
});

export const openReport = requireText(async ({ state }, options) => {
  const { sentences } = state.field(resultsField), name = getFileStem(state);
  const dismissed = sentences.flatMap((sentence) => (sentence.isStale ? [] : sentence.dismissedSpans.map(
    ({ start, end }) => [sentence.from + start, sentence.from + end],
  )));
  // A browser allows a new tab only during the click, so it is opened before the request.
  const tab = window.open();
  tab?.document.body.append("Preparing the report…");
  setText("action-error", "");
  try {
    const url = createObjectUrl(await fetchReport(state.doc.toString(), { ...options, name, dismissed }), "text/html");
    if (tab) tab.location.replace(url);
    else downloadUrl(url, `${name}-report.html`);
  } catch (error) {
    tab?.close();
    showActionError("Could not make the report", error);
  }
});
