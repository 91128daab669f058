// Describes elements as values, and changes the page to match. Text only ever becomes text nodes.

/**
 * Beside attributes: `key` tells siblings apart, `vars` sets CSS variables, `on` holds handlers,
 * and `after` is given the element once the whole page has been changed.
 * @typedef {object} Special
 * @property {string | number} [key]
 * @property {Record<string, unknown>} [is] Class names, each with whether it applies.
 * @property {Record<string, string | number>} [vars]
 * @property {{ [Name in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Name]) => void }} [on]
 * @property {(element: HTMLElement) => void} [after]
 */
/** @typedef {Special & Record<string, unknown>} Props */
/** @typedef {{ spec: string, props: Props, children: (Plan | string)[] }} Plan */
/** @typedef {Plan | string | number | false | null | undefined | { [index: number]: Child, length: number }} Child */

const SPECIAL = new Set(["key", "is", "vars", "on", "after"]);

/** @type {WeakMap<Node, Plan>} */
const drawn = new WeakMap();

/** @param {Child} child @returns {(Plan | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === "number") return [String(child)];
  return child ? [/** @type {Plan | string} */ (child)] : [];
}

/**
 * @param {string} spec A tag and its classes, such as "span.tile".
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {Plan}
 */
export function h(spec, props = {}, ...children) {
  return { spec, props, children: flatten(children) };
}

/** @param {HTMLElement} element @param {Plan} plan */
function setProps(element, { spec, props }) {
  const old = drawn.get(element)?.props ?? {};
  const flags = Object.entries(props.is ?? {}).flatMap(([name, on]) => (on ? [name] : []));
  const className = [...spec.split(".").slice(1), ...flags].join(" ");
  if (element.className !== className) element.className = className;
  for (const name of new Set([...Object.keys(old), ...Object.keys(props)])) {
    const value = props[name];
    if (SPECIAL.has(name) || value === old[name]) continue;
    if (value === undefined || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  for (const [name, value] of Object.entries(props.vars ?? {})) {
    element.style.setProperty(`--${name}`, String(value));
  }
  for (const name of Object.keys(props.on ?? {})) element.addEventListener(name, dispatch);
}

/** @param {Event} event */
function dispatch(event) {
  const on = drawn.get(/** @type {Node} */ (event.currentTarget))?.props.on;
  /** @type {Record<string, (event: Event) => void> | undefined} */ (on)?.[event.type]?.(event);
}

/** @param {Plan | string | undefined} plan */
const identity = (plan) => (typeof plan === "object" ? `${plan.spec} ${plan.props.key}` : "text");

/** @param {Element} parent @param {(Plan | string)[]} plans @param {(() => void)[]} later */
function patchChildren(parent, plans, later) {
  const spare = [...parent.childNodes];
  const nodes = plans.map((plan) => {
    const place = spare.findIndex((node) => identity(drawn.get(node)) === identity(plan));
    const [found] = place < 0 ? [] : spare.splice(place, 1);
    if (typeof plan === "string") {
      const text = found ?? document.createTextNode(plan);
      if (text.nodeValue !== plan) text.nodeValue = plan;
      return text;
    }
    const tag = plan.spec.split(".")[0] || "div";
    const element = /** @type {HTMLElement} */ (found ?? document.createElement(tag));
    setProps(element, plan);
    drawn.set(element, plan);
    patchChildren(element, plan.children, later);
    const { after } = plan.props;
    if (after) later.push(() => after(element));
    return element;
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node)
      parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}

/** Elements that stay are kept, and with them focus and typing. @param {Element} root @param {Child} child */
export function patch(root, child) {
  /** @type {(() => void)[]} */
  const later = [];
  patchChildren(root, flatten(child), later);
  for (const call of later) call();
}

/** @param {string} selector */
export function find(selector) {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return element;
}

const BOLD = "\x02";
const SMALL = "\x03";

/** @param {string} text */
const withTiles = (text) =>
  text.split(/［([ぁ-ゖー])］/).map((part, place) => (place % 2 ? h("span.kana", {}, part) : part));

/** One line of the bot's text. @param {string} line */
export function inline(line) {
  const parts = line.replaceAll(SMALL, "").split(BOLD);
  return parts.map((part, place) => (place % 2 ? h("b", {}, withTiles(part)) : withTiles(part)));
}

/** @param {string} text */
export function rich(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  return lines.map((line) =>
    h("p", { is: { small: line.startsWith(SMALL), leading: line.startsWith(BOLD) } }, inline(line)),
  );
}

/** @param {string} text */
export const plain = (text) => text.replaceAll(BOLD, "").replaceAll(SMALL, "");
