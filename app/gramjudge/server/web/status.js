// The message bar, which stays on screen, and the counts by issue type.
import { createElement, getElement, setText } from "./dom.js";
import { formatIssueType, summariseResults } from "./wording.js";

// The bar is sticky and grows with its message, so the workspace and scrolling must allow for its height.
new ResizeObserver(([{ target }]) => {
  requestAnimationFrame(() => document.documentElement.style.setProperty("--messages-height", `${target.offsetHeight}px`));
}).observe(getElement("messages"));

export function showNotice(message) {
  setText("status", message);
  setText("action-error", "");
}

export function requestApiKey() {
  getElement("key-form").hidden = false;
}

export function showActionError(prefix, error) {
  setText("action-error", `${prefix}: ${error.message}`);
  if (error.status === 401) requestApiKey();
}

export function showCheckError(error) {
  const consequence = error?.isTransient ? " Your text is still here, but is not fully checked." : "";
  const prefix = !error || error.isTransient || error.status === 401 ? "" : "Some text was not checked: ";
  setText("check-error", error ? prefix + error.message + consequence : "");
  getElement("retry").hidden = !error?.isTransient;
  if (error?.status === 401) requestApiKey();
}

// The summary is shown only when it covers the whole text.
export function renderStatus(results, { paragraphs, error, isBusy }) {
  showCheckError(error);
  getElement("progress").hidden = !isBusy || Boolean(error);
  if (!paragraphs.length) setText("status", "Errors are underlined as you write.");
  else if (error) setText("status", "");
  else if (paragraphs.every(({ entry }) => entry)) setText("status", summariseResults(results));
  else if (!results.sentences.length) setText("status", "");
  const groups = [...Map.groupBy(results.issues, ({ result }) => result.type)].sort((a, b) => b[1].length - a[1].length);
  getElement("counts").replaceChildren(...groups.map(([type, { length }]) => createElement("li", {}, `${formatIssueType(type)}: ${length}`)));
}
