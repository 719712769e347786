// Makes and finds elements. Text only ever goes in as text, never as markup.
export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) node.append(child);
  return node;
}

export const html = (tag, attributes = {}, children = []) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, children = []) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Unlike `disabled`, this leaves the keyboard's focus where it is.
export const enable = (button, enabled) => button.setAttribute("aria-disabled", !enabled);

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
