// The request options, the user's words and the dismissed issues, with their controls.
import { createButton, createElement, getElement, setEnabled, setText } from "./dom.js";
import { formatCount } from "./wording.js";

export const settings = { locale: "en", variety: "any", strict: false, words: [], dismissalKeys: [] };
let notifyChange;

export function updateSettings(changes) {
  Object.assign(settings, changes);
  renderSettings();
  notifyChange();
}

export const addWord = (word) => updateSettings({ words: [...new Set([...settings.words, word])] });
export const dismissIssue = ({ dismissalKey }) => updateSettings({ dismissalKeys: [...settings.dismissalKeys, dismissalKey] });

// The service applies `words` too, but this hides the underline before the recheck returns.
export const isIssueHidden = ({ dismissalKey, result, text }) =>
  settings.dismissalKeys.includes(dismissalKey) || (result.type === "spelling" && settings.words.includes(text.trim()));

export function renderLocales(locales) {
  const getNativeName = (locale) => new Intl.DisplayNames(locale, { type: "language" }).of(locale);
  getElement("locale").replaceChildren(...locales.map((locale) => createElement("option", { value: locale, lang: locale }, getNativeName(locale))));
  getElement("locale").value = settings.locale;
}

function renderSettings() {
  const { variety, strict, words, dismissalKeys } = settings;
  getElement("variety").value = variety;
  getElement("strict").checked = strict;
  function removeWord(word) {
    getElement("restore").focus();
    updateSettings({ words: words.filter((other) => other !== word) });
  }
  getElement("words").replaceChildren(
    words.length ? "Accepted as correctly spelt:" : "You have added no words.",
    ...words.map((word) => createButton(() => removeWord(word), { "aria-label": `Remove ${word}` }, `${word} ×`)),
  );
  setText("restore", `Restore ${formatCount(dismissalKeys.length, "ignored error")}`);
  setEnabled("restore", dismissalKeys.length > 0);
}

export function initialiseSettings(savedSettings, onChange) {
  Object.assign(settings, savedSettings);
  notifyChange = onChange;
  renderLocales([settings.locale]);
  renderSettings();
  getElement("locale").addEventListener("change", ({ target }) => updateSettings({ locale: target.value }));
  getElement("variety").addEventListener("change", ({ target }) => updateSettings({ variety: target.value }));
  getElement("strict").addEventListener("change", ({ target }) => updateSettings({ strict: target.checked }));
  getElement("restore").addEventListener("click", () => updateSettings({ dismissalKeys: [] }));
}
