// Making and updating elements. Text only ever becomes text nodes, never markup.

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, {inputs: string, make: () => Element}>} */
const factories = new WeakMap();
/** @type {WeakMap<Node, string | undefined>} */
const madeFrom = new WeakMap();

/**
 * `h("button.gold", {type: "button"}, "Play")`. `vars` sets CSS variables, and `onclick` and its like listen.
 * @param {string} selector
 * @param {Record<string, unknown>} [attributes]
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const className = [...classes, attributes.class].flat().filter(Boolean).join(" ");
  if (className) element.className = className;
  if (tag === "button") element.setAttribute("type", "button");
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "class" || value === undefined || value === null) continue;
    if (name === "vars") {
      for (const [key, size] of Object.entries(value)) element.style.setProperty(`--${key}`, String(size));
    } else if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name.startsWith("aria-") || typeof value !== "boolean") {
      element.setAttribute(name, String(value));
    } else if (value) {
      element.setAttribute(name, "");
    }
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Element} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {Child} child
 * @returns {Node[]}
 */
export function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined || child === "") return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/**
 * Make an element's children match these, keeping the nodes that are there, and with them focus and animations.
 * Listeners are not carried over, so what is drawn like this is handled by delegation.
 * @param {Element} parent
 * @param {Child} wanted
 */
export function update(parent, wanted) {
  const fresh = nodes(wanted);
  const keys = new Set(fresh.map(keyOf));
  for (const old of [...parent.childNodes]) if (keyOf(old) && !keys.has(keyOf(old))) old.remove();
  fresh.forEach((wish, at) => {
    const old = parent.childNodes[at];
    const factory = factories.get(wish);
    if (old && factory && madeFrom.get(old) === factory.inputs) return;
    const node = factory?.make() ?? wish;
    if (!old || keyOf(old) !== keyOf(node)) parent.insertBefore(completed(node), old ?? null);
    else if (old.nodeName !== node.nodeName) old.replaceWith(completed(node));
    else if (old instanceof Element && node instanceof Element) updateElement(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    madeFrom.set(parent.childNodes[at], factory?.inputs);
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild?.remove();
}

/**
 * Stands for a large part that `update` then makes only if its inputs have changed.
 * @param {unknown[]} inputs all that the part depends on
 * @param {() => Element} make
 */
export function memoized(inputs, make) {
  const placeholder = document.createElement("template");
  factories.set(placeholder, { inputs: JSON.stringify(inputs), make });
  return placeholder;
}

/** @param {Node} node a new one, which may still hold placeholders */
function completed(node) {
  if (node instanceof Element) {
    for (const placeholder of node.querySelectorAll("template"))
      placeholder.replaceWith(factories.get(placeholder)?.make() ?? "");
  }
  return node;
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? node.getAttribute("data-key") : null;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function updateElement(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's security policy forbids setting the style attribute, but not the style object.
    if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  update(old, [...fresh.childNodes]);
}

/**
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function find(selector) {
  return document.querySelector(selector);
}

/** @param {number} count */
export function range(count) {
  return Array.from({ length: count }, (_, at) => at);
}
