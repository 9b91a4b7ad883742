// Making and updating elements. Text only ever becomes text nodes, never markup.

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, {inputs: string, make: () => Element}>} */
const factories = new WeakMap();
/** @type {WeakMap<Node, string | undefined>} */
const madeFrom = new WeakMap();
/** Each element that listens, or holds one that does. @type {WeakMap<Node, Record<string, Function>>} */
const listeners = new WeakMap();
/** @type {WeakMap<EventTarget, () => void>} */
const redraws = new WeakMap();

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
      listen(element, { ...listeners.get(element), [name.slice(2)]: value });
    } else if (name.startsWith("aria-") || typeof value !== "boolean") {
      element.setAttribute(name, String(value));
    } else if (value) {
      element.setAttribute(name, "");
    }
  }
  const content = nodes(children);
  if (!listeners.has(element) && content.some((child) => listeners.has(child))) listen(element, {});
  element.append(...content);
  return element;
}

/**
 * Keep an element as `draw` describes it. It is drawn again after each of its listeners has run, and once more when
 * an async one ends. Any other change of state calls `redraw`.
 * @param {() => HTMLElement} draw
 */
export function mount(draw) {
  const element = completed(draw());
  const redraw = () => updateElement(element, draw());
  redraws.set(element, redraw);
  return { element, redraw };
}

/**
 * @param {Element} element
 * @param {Record<string, Function>} byType in place of those that it had
 */
function listen(element, byType) {
  listeners.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, dispatch);
}

/** @param {Event} event */
function dispatch(event) {
  if (event.type === "submit") event.preventDefault();
  const root = event.composedPath().find((node) => redraws.has(node));
  const redraw = root && redraws.get(root);
  const result = listeners.get(/** @type {Node} */ (event.currentTarget))?.[event.type]?.(event);
  redraw?.();
  if (result instanceof Promise) result.finally(redraw);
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
 * @param {Element} parent
 * @param {Child} wanted
 */
export function update(parent, wanted) {
  const fresh = nodes(wanted);
  const keys = new Set(fresh.map(keyOf));
  for (const old of [...parent.childNodes]) if (keyOf(old) && !keys.has(keyOf(old))) old.remove();
  fresh.forEach((next, at) => {
    const old = parent.childNodes[at];
    const factory = factories.get(next);
    if (old && factory && madeFrom.get(old) === factory.inputs) return;
    const node = factory?.make() ?? next;
    if (!old || keyOf(old) !== keyOf(node)) parent.insertBefore(completed(node), old ?? null);
    else if (old.nodeName !== node.nodeName) old.replaceWith(completed(node));
    else if (old instanceof Element && node instanceof Element) updateElement(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    madeFrom.set(parent.childNodes[at], factory?.inputs);
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild?.remove();
}

/**
 * A placeholder for a part that `update` makes only if its inputs have changed.
 * @param {unknown[]} inputs all that the part depends on
 * @param {() => Element} make
 */
export function memoized(inputs, make) {
  const placeholder = document.createElement("template");
  factories.set(placeholder, { inputs: JSON.stringify(inputs), make });
  return placeholder;
}

/**
 * Fill in the placeholders of a new node.
 * @template {Node} T
 * @param {T} node
 */
function completed(node) {
  for (const placeholder of node instanceof Element ? node.querySelectorAll("template") : []) {
    const factory = factories.get(placeholder);
    if (!factory) continue;
    const made = factory.make();
    madeFrom.set(made, factory.inputs);
    placeholder.replaceWith(made);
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
  if (listeners.has(old) || listeners.has(fresh)) listen(old, listeners.get(fresh) ?? {});
  else if (old.isEqualNode(fresh)) return;
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's security policy forbids setting the style attribute, but not the style object.
    if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  update(old, [...fresh.childNodes]);
  // Once a control has been used, it no longer follows its attributes.
  if (old instanceof HTMLInputElement) old.checked = checked;
  const isControl =
    old instanceof HTMLInputElement || old instanceof HTMLSelectElement || old instanceof HTMLTextAreaElement;
  if (isControl && old.value !== value) old.value = value;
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
