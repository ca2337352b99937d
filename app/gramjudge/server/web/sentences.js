// The verdict and evidence of the sentence at the cursor, and the list of all sentences.
import { drawContributions } from "./contributions.js";
import { createButton, createElement, getElement } from "./dom.js";
import { findSentence, resultsField } from "./results.js";
import { drawTree } from "./tree.js";
import { describeVerdict, truncateText } from "./wording.js";

let renderedInputs = [];

const createLabel = ({ label, className }) => createElement("strong", { class: `verdict ${className}` }, label);

function renderEvidence({ result, source }, targetIssue) {
  const sliceText = (start, end) => source.slice(start - result.start, end - result.start);
  const { svg, target, key } = drawTree(result, sliceText, targetIssue), container = getElement("tree");
  container.replaceChildren(svg);
  container.scrollLeft = target ? target.getAttribute("x") - container.clientWidth / 2 : 0;
  container.scrollTop = container.scrollHeight; // the words are in the bottom row
  getElement("tree-key").textContent = key;
  getElement("bars").tBodies[0].replaceChildren(...drawContributions(result, sliceText));
}

export function renderCurrentSentence(state) {
  const sentence = findSentence(state, state.selection.main.head), { activeIssue } = state.field(resultsField);
  const issues = sentence?.result.issues ?? [], targetIssue = issues.includes(activeIssue?.result) ? activeIssue.result : issues[0];
  const inputs = [sentence?.result, sentence?.isStale, sentence?.issueCount, targetIssue];
  if (renderedInputs.length && inputs.every((input, index) => input === renderedInputs[index])) return;
  renderedInputs = inputs;
  // Stale evidence keeps its space, so that the page does not jump while the user types.
  getElement("evidence").hidden = !sentence?.result.evidence;
  getElement("evidence").classList.toggle("stale", Boolean(sentence?.isStale));
  if (!sentence || sentence.isStale) {
    return getElement("verdict").replaceChildren(sentence ? "This sentence has changed since it was checked." : "No sentence has been checked yet.");
  }
  const verdict = describeVerdict(sentence);
  getElement("verdict").replaceChildren(createLabel(verdict), " “", createElement("bdi", {}, truncateText(sentence.source, 400)), `” ${verdict.reason}`);
  if (sentence.result.evidence) renderEvidence(sentence, targetIssue);
}

// The list is built only while it is open, since a long essay has hundreds of rows.
export function renderSentenceList(view) {
  const list = getElement("sentence-list");
  const sentences = getElement("all-sentences").open ? view.state.field(resultsField).sentences : [];
  const focusedIndex = [...list.children].indexOf(document.activeElement.parentElement);
  function selectSentence({ result, from }) {
    const current = view.state.field(resultsField).sentences.filter((sentence) => sentence.result === result);
    const sentence = current.find((candidate) => candidate.from === from) ?? current[0];
    if (sentence) view.dispatch({ selection: { anchor: sentence.from } });
    getElement("sentences").scrollIntoView({ block: "start" });
  }
  list.replaceChildren(...sentences.filter(({ isStale }) => !isStale).map((sentence) =>
    createElement("li", {}, createButton(() => selectSentence(sentence), {}, createLabel(describeVerdict(sentence)), " ", sentence.source)),
  ));
  list.children[focusedIndex]?.firstChild.focus({ preventScroll: true });
}
