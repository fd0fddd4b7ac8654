// Building and updating the page. Strings only ever become text nodes, so names cannot be markup.

/** @typedef {Node | string | number | false | null | undefined} Part */
/** @typedef {Part | Part[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

const HANDLERS = /** @type {const} */ (["onclick", "onsubmit", "onchange", "oninput"]);

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat()
    .filter((child) => child !== false && child != null && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  // A button in a form would submit it, unless it says otherwise.
  const defaults = tag === "button" ? { type: "button" } : {};
  return fill(document.createElement(tag), { ...defaults, ...attributes }, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {string} [style] "primary", "quiet" or "danger"
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, style = "", attributes = {}) {
  return h("button", { class: `button ${style}`, onclick, ...attributes }, label);
}

/**
 * @param {"ul" | "ol"} tag
 * @param {Attributes} attributes
 * @param {Child[]} items The content of each `li`.
 */
export function list(tag, attributes, items) {
  return h(tag, attributes, ...items.map((item) => h("li", {}, item)));
}

/** @param {Record<string, unknown>} flags The class names whose value is true. */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/**
 * Diffs `parent` against these children, reusing its nodes. Focus, scrolling, typed text and a tap
 * in progress all survive a redraw.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const wanted = nodes(children);
  wanted.forEach((next, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(next);
    else if (old === next) return;
    else if (old.nodeName !== next.nodeName) old.replaceWith(next);
    else if (old instanceof Element && next instanceof Element) update(old, next);
    else if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * @param {Element} old
 * @param {Element} next
 */
function update(old, next) {
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const handler of HANDLERS) Reflect.set(old, handler, Reflect.get(next, handler));
  patch(old, [...next.childNodes]);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @param {URL} address */
export function loadStyle(address) {
  const link = h("link", { rel: "stylesheet", href: address.href });
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = reject;
  });
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Where an element lies, in the layer's own pixels: a big screen scales the whole page.
 * @param {Element} element
 * @param {Element} layer
 */
export function boxIn(element, layer) {
  const [box, frame] = [element.getBoundingClientRect(), layer.getBoundingClientRect()];
  const scale = frame.width / layer.clientWidth || 1;
  const sides = [box.x - frame.x, box.y - frame.y, box.width, box.height];
  return new DOMRect(...sides.map((side) => side / scale));
}
