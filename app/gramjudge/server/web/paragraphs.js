// Splits a text into the units that are checked and cached independently. No sentence spans two.

const MAX_WRAP_WIDTH = 130; // as in text/segmenter.py: a longer line is not hard-wrapped
const SENTENCE_END = /[.!?…]["'”’)\]]*\s*$/;
const POSSIBLE_ABBREVIATION = /(?:\b\p{Lu}\p{L}{0,3}|\.\p{L}|\b(?:etc|vs|approx))\.\s*$/u;

// A blank line always ends a paragraph. A single line break does so only where it cannot be hard wrapping.
function isParagraphEnd(line, nextLine, isFirstLine) {
  if (!nextLine?.trim()) return true;
  const lineEnd = line.trimEnd().slice(-20);
  if (!SENTENCE_END.test(lineEnd)) return false;
  return line.length > MAX_WRAP_WIDTH || (isFirstLine && !POSSIBLE_ABBREVIATION.test(lineEnd) && !/^\s*\p{Ll}/u.test(nextLine));
}

// Markdown and HTML are one unit, because a code block or an element may span blank lines.
export function splitParagraphs(text, markup) {
  if (markup !== "plain") return text.trim() ? [{ from: 0, to: text.length, text }] : [];
  const paragraphs = [], lines = text.split("\n");
  let from = 0, lineStart = 0;
  for (const [index, line] of lines.entries()) {
    const to = lineStart + line.length;
    if (!line.trim()) {
      from = to + 1;
    } else if (isParagraphEnd(line, lines[index + 1], from === lineStart)) {
      paragraphs.push({ from, to, text: text.slice(from, to) });
      from = to + 1;
    }
    lineStart = to + 1;
  }
  return paragraphs;
}
