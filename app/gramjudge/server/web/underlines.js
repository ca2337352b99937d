// Draws the issues in the editor.
import { createElement } from "./dom.js";
import { resultsField } from "./results.js";
import { Decoration, EditorView, WidgetType } from "./vendor/codemirror.js";

// Marks the position of a missing word, which has no text to underline.
class GapWidget extends WidgetType {
  constructor(className) {
    super();
    this.className = className;
  }
  eq(other) {
    return other.className === this.className;
  }
  toDOM() {
    return createElement("mark", { class: `${this.className} gap`, role: "img", "aria-label": "something missing" });
  }
  ignoreEvent() {
    return false;
  }
}

function decorateIssue({ from, to, text }, isActive) {
  const className = isActive ? "issue active" : "issue";
  if (from === to) return Decoration.widget({ widget: new GapWidget(className), side: 1 }).range(from);
  const mark = Decoration.mark({ tagName: "mark", class: className, attributes: { "aria-invalid": "grammar" } });
  // The span of a deletion includes a space, which is not underlined.
  const start = from + Math.max(0, text.search(/\S/));
  return mark.range(start, start + (text.trim() || text).length);
}

export const underlines = EditorView.decorations.compute([resultsField], (state) => {
  const { issues, activeIssue } = state.field(resultsField), cause = activeIssue?.cause;
  const ranges = issues.map((issue) => decorateIssue(issue, issue === activeIssue));
  if (cause && cause.from < cause.to) ranges.push(Decoration.mark({ class: "cause" }).range(cause.from, cause.to));
  return Decoration.set(ranges, true);
});

// The issue whose underline contains `node`, if any.
export function findIssueAtNode(view, node) {
  const mark = node.closest?.(".issue");
  if (!mark) return undefined;
  const offset = view.posAtDOM(mark), isGap = mark.classList.contains("gap");
  return view.state.field(resultsField).issues.find(({ from, to }) => (isGap ? from === offset && to === offset : from <= offset && offset < to));
}
