// The summary of a text and the verdict of a sentence, in plain English.

export const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const formatIssueType = (type) => type[0].toUpperCase() + type.slice(1).replace("_", " ");
export const truncateText = (text, maxLength) =>
  text.length > maxLength ? `${text.slice(0, maxLength - 1).toWellFormed()}…` : text;

const formatPercent = (probability) => `${Math.min(99, Math.max(1, Math.round(100 * probability)))}%`;

// The threshold is below 0.5 to avoid false positives, so a sentence that passes may still be improbable.
const isUncertain = ({ grammatical, probability }) => grammatical && probability < 0.5;

// Returns a short label, its CSS class, and a reason that agrees with the label.
export function describeVerdict({ result, threshold, issueCount }) {
  const build = (label, className, reason) => ({ label, className, reason });
  if (result.status === "not_english") return build("Not checked", "", "It does not seem to be in English.");
  if (result.status !== "judged") return build("Not checked", "", "It has no words.");
  const estimate = `The probability that it is correct is about ${formatPercent(result.probability)}.`;
  if (isUncertain(result)) {
    const limit = `Errors are underlined only below ${formatPercent(threshold)}, so read it again yourself.`;
    return build("? Uncertain", "uncertain", `${estimate} ${limit}`);
  }
  if (result.grammatical) return build("✓ No error found", "for", estimate);
  if (!issueCount) return build("Ignored", "", "You chose to ignore what was marked in it.");
  return build("✗ Has errors", "against", result.probability < 0.5 ? estimate : "It breaks a rule: see the underline.");
}

export function summariseResults({ sentences, issues }) {
  const countSentences = (predicate) => sentences.filter(({ result }) => predicate(result)).length;
  const judgedCount = countSentences(({ status }) => status === "judged");
  const foreignCount = countSentences(({ status }) => status === "not_english");
  const uncertainCount = countSentences(isUncertain);
  if (!judgedCount) {
    return `Nothing was checked: the text ${foreignCount ? "does not seem to be in English" : "has no sentence with words"}.`;
  }
  return [
    `${issues.length ? formatCount(issues.length, "error") : "No errors"} found in ${formatCount(judgedCount, "sentence")}.`,
    uncertainCount && `${uncertainCount} ${uncertainCount === 1 ? "sentence is" : "sentences are"} uncertain.`,
    foreignCount && `Skipped ${formatCount(foreignCount, "sentence")} not in English.`,
  ].filter(Boolean).join(" ");
}
