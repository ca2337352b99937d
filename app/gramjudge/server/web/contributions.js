// Draws a sentence's feature contributions as bars, under names that a teacher can read.
import { createElement } from "./dom.js";
import { getSideClass } from "./tree.js";
import { truncateText } from "./wording.js";

const MIN_CONTRIBUTION = 0.05; // a smaller one is added to the remainder
const LENGTH = "The length of the sentence", REMAINDER = "Everything else";

function nameFeature({ kind, pattern, start, end }, sentence, sliceText) {
  const words = truncateText(sliceText(start, end).trim(), 50), quotation = `“${words}”`;
  if (pattern.endsWith("number of words")) return LENGTH;
  if (kind === "parse_probability") return "How usual the structure of the sentence is";
  if (kind === "ngram") {
    if (pattern.startsWith("<s>")) return `Starting with ${quotation}`;
    if (pattern.endsWith("</s>")) return `Ending with ${quotation}`;
    return `The use of ${quotation}`;
  }
  if (kind !== "detector") {
    return start === sentence.start && end === sentence.end ? "The main parts of the sentence" : `The structure of ${quotation}`;
  }
  const location = words && `: ${quotation}`;
  return {
    "strongest error": sentence.grammatical ? "How likely any single word is to be wrong" : `The most likely error${location}`,
    "exact error": `An error that a fixed rule finds${location}`,
    "whole sentence": "How the sentence reads as a whole",
    "word salad": "Whether the words belong together",
  }[pattern] ?? REMAINDER;
}

// Returns table rows, largest first. Features with the same name are summed, so the rows still add up to the log-odds.
export function drawContributions(sentence, sliceText) {
  const { features, remainder } = sentence.evidence, rows = [];
  let remainderTotal = remainder;
  for (const [name, group] of Map.groupBy(features, (feature) => nameFeature(feature, sentence, sliceText))) {
    const total = group.reduce((sum, { contribution }) => sum + contribution, 0);
    if (name === REMAINDER || Math.abs(total) < MIN_CONTRIBUTION) remainderTotal += total;
    else rows.push([name, total]);
  }
  rows.sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
  if (Math.abs(remainderTotal) >= 0.005) rows.push([REMAINDER, remainderTotal]);
  const maximum = Math.max(...rows.map(([, value]) => Math.abs(value)));
  return rows.map(([name, value]) => {
    const bar = createElement("div", { class: `bar ${getSideClass(value)}` });
    bar.style.width = `${(50 * Math.abs(value)) / maximum}%`;
    const weight = `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
    return createElement("tr", {}, ...[name, bar, weight].map((cell) => createElement("td", {}, cell)));
  });
}
