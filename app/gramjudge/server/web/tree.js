// Draws a sentence's parse tree as SVG, with the fragments that contributed most.
import { createElement } from "./dom.js";

const ROW_HEIGHT = 38, CHARACTER_WIDTH = 9.2, WORD_GAP = 12;
const LABEL_NAMES = {
  S: "clause", SBAR: "subordinate clause", SBARQ: "wh- question", SQ: "question", SINV: "inverted clause", FRAG: "fragment",
  NP: "noun phrase", VP: "verb phrase", PP: "prepositional phrase", ADJP: "adjective phrase", ADVP: "adverb phrase",
  WHNP: "wh- noun phrase", WHADVP: "wh- adverb phrase", WHADJP: "wh- adjective phrase", WHPP: "wh- prepositional phrase",
  QP: "quantity", PRT: "particle", PRN: "aside", INTJ: "interjection", CONJP: "conjunction", UCP: "mixed list", NML: "noun group",
  CC: "conjunction", CD: "number", DT: "determiner", PDT: "determiner", EX: "existential there", FW: "foreign word",
  IN: "preposition or conjunction", JJ: "adjective", JJR: "comparative adjective", JJS: "superlative adjective", MD: "modal verb",
  NN: "singular noun", NNS: "plural noun", NNP: "name", NNPS: "plural name", POS: "possessive ending", PRP: "pronoun",
  PRP$: "possessive", RB: "adverb", RBR: "comparative adverb", RBS: "superlative adverb", RP: "particle", TO: "to",
  UH: "interjection", VB: "base verb", VBD: "past verb", VBG: "-ing verb", VBN: "past participle", VBP: "present verb",
  VBZ: "present verb with -s", WDT: "wh- determiner", WP: "wh- pronoun", WP$: "whose", WRB: "wh- adverb",
};

export const getSideClass = (contribution) => (contribution < 0 ? "against" : "for");

function parseBrackets(text) {
  const stack = [{ children: [] }];
  for (const token of text.match(/\([^\s()]+|\)|[^\s()]+/g)) {
    if (token === ")") {
      stack.pop();
      continue;
    }
    const node = { label: token.replace("(", ""), children: [] };
    stack.at(-1).children.push(node);
    if (token[0] === "(") stack.push(node);
  }
  return stack[0].children[0];
}

// Sets the character range and the coordinates of each node. The leaves form the bottom row.
function layOutTree(root, wordSpans, sliceText) {
  const nodes = [];
  let width = 0, wordIndex = 0;
  (function visitNode(node, parent, depth) {
    nodes.push(Object.assign(node, { parent, depth }));
    node.children.forEach((child) => visitNode(child, node, depth + 1));
    const first = node.children[0], last = node.children.at(-1);
    if (first) return Object.assign(node, { start: first.start, end: last.end, x: (first.x + last.x) / 2 });
    [node.start, node.end] = wordSpans[wordIndex++];
    node.word = sliceText(node.start, node.end);
    const wordWidth = Math.max(node.word.length, parent.label.length) * CHARACTER_WIDTH + WORD_GAP;
    node.x = width + wordWidth / 2;
    width += wordWidth;
  })(root, null, 0);
  const maxDepth = nodes.reduce((maximum, node) => Math.max(maximum, node.depth), 0);
  for (const node of nodes) {
    const row = node.word !== undefined ? maxDepth : node.children[0].word !== undefined ? maxDepth - 1 : node.depth;
    node.y = 18 + row * ROW_HEIGHT;
  }
  return { nodes, width, height: maxDepth * ROW_HEIGHT + 30 };
}

// The nodes under `node` that `pattern` covers, or null if it does not match there.
function matchPattern(pattern, node) {
  if (pattern.label.toLowerCase() !== node.label.toLowerCase()) return null;
  if (!pattern.children.length) return [];
  if (pattern.children.length !== node.children.length) return null;
  const descendants = pattern.children.map((child, index) => matchPattern(child, node.children[index]));
  return descendants.includes(null) ? null : [...node.children, ...descendants.flat()];
}

// Returns the SVG element, the leaf of the issue `targetIssue` (if any), and the key to the labels.
export function drawTree({ evidence, issues }, sliceText, targetIssue) {
  const { nodes, width, height } = layOutTree(parseBrackets(evidence.parse), evidence.word_spans, sliceText);
  const fragments = evidence.features.filter(({ kind }) => kind === "rule" || kind === "fragment");
  for (const { pattern, start, end, contribution } of fragments.toReversed()) {
    for (const root of nodes.filter((node) => node.start === start && node.end === end)) {
      for (const node of matchPattern(parseBrackets(pattern), root) ?? []) node.sideClass = getSideClass(contribution);
    }
  }
  const svg = createElement("svg", { width, height, role: "img", "aria-label": evidence.parse });
  let target;
  for (const { x, y, parent, word, label, sideClass = "", start, end } of nodes) {
    if (parent) svg.append(createElement("path", { d: `M${parent.x} ${parent.y + 5}v8H${x}V${y - 14}`, class: sideClass }));
    const hasIssue = issues.some((issue) => issue.start < end && start < issue.end);
    const text = createElement("text", { x, y, class: word === undefined ? "" : hasIssue ? "word against" : "word" }, word ?? label);
    svg.append(text);
    if (word !== undefined && targetIssue && start <= targetIssue.start + 1) target = text;
  }
  const labels = new Set(nodes.filter(({ word, label }) => word === undefined && Object.hasOwn(LABEL_NAMES, label)).map(({ label }) => label));
  return { svg, target, key: [...labels].sort().map((label) => `${label}:\u00a0${LABEL_NAMES[label]}`).join("; ") };
}
