// Carries a copy of a piece under one finger. A press that does not travel stays a click.

import { released } from "./motion.js";

const SLOP = 6;
let isCarrying = false;

let isTravelling = false;

// Otherwise Chrome takes a quick drag for a fling, and the next tap only for stopping that.
addEventListener("touchmove", (event) => isTravelling && event.preventDefault(), {
  passive: false,
});

/** A press has become a drag. */
export function beginTravel() {
  isTravelling = true;
}

/** It swallows the click that a browser sends at the end of a drag. */
export function endTravel() {
  isTravelling = false;
  /** @param {Event} event */
  const swallow = (event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}

/** @param {HTMLElement} piece */
function copyOf(piece) {
  const copy = /** @type {HTMLElement} */ (piece.cloneNode(true));
  const { width, height } = piece.getBoundingClientRect();
  delete copy.dataset.piece;
  copy.ariaHidden = "true";
  copy.classList.add("carried");
  const { fontSize } = getComputedStyle(piece);
  Object.assign(copy.style, { width: `${width}px`, height: `${height}px`, fontSize });
  return document.body.appendChild(copy);
}

/**
 * @typedef {object} Carrying
 * @property {(x: number, y: number) => void} over Where the piece's middle is.
 * @property {(isDropped: boolean) => void} end
 */

/** @param {PointerEvent} press @param {Carrying} carrying */
export function drag(press, { over, end }) {
  if (isCarrying || press.button) return;
  isCarrying = true;
  const piece = /** @type {HTMLElement} */ (press.currentTarget);
  const listening = new AbortController();
  const { height } = piece.getBoundingClientRect();
  // A finger would hide the piece.
  const lift = press.pointerType === "touch" ? height * 0.35 : 0;
  /** @type {HTMLElement | undefined} */
  let copy;

  /** @param {PointerEvent} event */
  const move = ({ pointerId, clientX, clientY }) => {
    const travel = Math.hypot(clientX - press.clientX, clientY - press.clientY);
    if (pointerId !== press.pointerId || (!copy && travel < SLOP)) return;
    beginTravel();
    copy ??= copyOf(piece);
    Object.assign(copy.style, { left: `${clientX}px`, top: `${clientY - lift}px` });
    over(clientX, clientY - lift);
  };

  /** @param {Event} event */
  const finish = (event) => {
    if (event instanceof PointerEvent && event.pointerId !== press.pointerId) return;
    listening.abort();
    isCarrying = false;
    if (!copy) return;
    released.set(piece.dataset.piece ?? "", copy.getBoundingClientRect());
    copy.remove();
    endTravel();
    end(event.type === "pointerup");
  };

  const { signal } = listening;
  addEventListener("pointermove", move, { signal });
  for (const name of ["pointerup", "pointercancel", "blur"])
    addEventListener(name, finish, { signal });
}

/** @param {Element | null} element @param {number} x @param {number} y @param {number} [margin] */
export function isOver(element, x, y, margin = 0) {
  if (!element) return false;
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x > left - margin && x < right + margin && y > top - margin && y < bottom + margin;
}
