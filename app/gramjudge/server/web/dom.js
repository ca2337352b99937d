const SVG_ELEMENTS = ["svg", "path", "text"];

// Children are nodes or strings, so the user's text is never parsed as markup.
export function createElement(name, attributes = {}, ...children) {
  const node = SVG_ELEMENTS.includes(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

export function createButton(onClick, attributes, ...children) {
  const node = createElement("button", attributes, ...children);
  node.addEventListener("click", onClick);
  return node;
}

export const getElement = (id) => document.getElementById(id);

// Skips an unchanged value, which a screen reader would announce again in a live region.
export function setText(id, text) {
  if (getElement(id).textContent !== text) getElement(id).textContent = text;
}

// Unlike `disabled`, this keeps the focus on the button.
export function setEnabled(id, isEnabled) {
  getElement(id).ariaDisabled = !isEnabled;
}
