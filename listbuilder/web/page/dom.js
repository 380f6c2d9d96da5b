// Brings the page into line with a tree from Python. A node is a text, or [tag, attributes, nodes].
// Elements are kept where they can be, and with them the focus and whatever has been typed.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap(); // This holds the attributes that each element was last given.
const scrolled = new Map(); // This holds how far each pane was scrolled, by its key.

/** Returns the number of the handler that Python has for an element, if it has one. */
export function handlerOf(element) {
  return drawn.get(element)?.on;
}

/** Draws the nodes. `anchor` is kept where it is on the screen, as the player's finger may come down on it again. */
export function draw(parent, nodes, anchor) {
  const added = [];
  const top = anchor?.getBoundingClientRect().top;
  drawChildren(parent, nodes, added);
  const pane = anchor?.isConnected ? anchor.closest(".scroll, .dialog-body") : null;
  pane?.scrollBy(0, anchor.getBoundingClientRect().top - top);
  added.forEach(settle);
}

function identity(tag, attributes) {
  return `${tag} ${attributes.class?.split(" ")[0]} ${attributes.key}`;
}

function drawChildren(parent, nodes, added) {
  const old = new Map();
  for (const child of parent.childNodes) {
    const name = drawn.has(child) ? identity(child.localName, drawn.get(child)) : child.nodeName;
    old.has(name) ? old.get(name).push(child) : old.set(name, [child]);
  }
  const children = nodes.map((node) => {
    if (typeof node === "string") {
      const text = old.get("#text")?.shift() ?? new Text();
      if (text.data !== node) text.data = node;
      return text;
    }
    const [tag, attributes, inner] = node;
    let element = old.get(identity(tag, attributes))?.shift();
    if (!element) {
      element = tag === "svg" || tag === "path" ? document.createElementNS(SVG, tag) : document.createElement(tag);
      added.push(element);
    }
    if (attributes["data-reveal"] || attributes["data-rewind"]) added.push(element);
    setAttributes(element, attributes);
    drawChildren(element, inner, added);
    return element;
  });
  for (const unused of old.values()) unused.forEach((child) => child.remove());
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

function setAttributes(element, attributes) {
  const before = drawn.get(element) ?? {};
  drawn.set(element, attributes);
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (name === "css") {
      for (const variable in { ...before.css, ...value }) element.style.setProperty(variable, value?.[variable] ?? "");
    } else if (value !== before[name] && name !== "on" && name !== "key") {
      if (value === undefined) element.removeAttribute(name);
      else element.setAttribute(name, value === true ? "" : value);
      if (name === "value" && element !== document.activeElement) element.value = value ?? "";
    }
  }
}

/** Does what can be done only once an element is in the page. */
function settle(element) {
  if (element.matches("dialog")) element.showModal();
  if (element.matches(".dialog-body") && !document.querySelector("[autofocus]")) element.focus();
  if (element.matches("input[autofocus]")) element.select();
  if (element.matches("[data-rewind]")) element.scrollTop = 0;
  else if (element.matches(".scroll")) element.scrollTop = scrolled.get(drawn.get(element).key) ?? 0;
  if (element.matches("[data-reveal]")) element.scrollIntoView({ block: "nearest" });
  if (element.matches(".emblem")) {
    const { x, y, width, height } = element.getBBox();
    element.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  }
}

document.addEventListener("scroll", ({ target }) => scrolled.set(drawn.get(target)?.key, target.scrollTop), true);
