// Every node on the page is made here. Strings become text nodes, so text can never turn into markup.

export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(key, value === true ? "" : value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const byId = (id) => document.getElementById(id);

const drawn = new WeakMap();

// Keeps the node of each item that has not changed, and with it any open menu or half-typed text.
export function drawEach(parent, items, draw) {
  const before = drawn.get(parent) ?? new Map();
  const after = new Map(items.map((item) => {
    const key = JSON.stringify(item);
    return [key, before.get(key) ?? draw(item)];
  }));
  for (const [key, node] of before) if (!after.has(key)) node.remove();
  [...after.values()].forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
  drawn.set(parent, after);
}

export function onEnter(textarea, send) {
  textarea.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  });
}
