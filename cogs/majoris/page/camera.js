// Which part of the board is in view. It shows the whole, and keeps still, until the player zooms.

import { beginTravel, endTravel } from "../../../bot/web/page/drag.js";

/** In cells. @typedef {{ left: number, top: number, right: number, bottom: number }} Bounds */

/** The size at which cells are laid out, as in board.css. */
const CELL = 48;
const SLOP = 8;
const LARGEST_IN_REM = 3.2;

export class Camera {
  /** The point at the middle of the window, and the pixels to a cell. */
  #at = { x: 0, y: 0, size: 0 };
  #whole = this.#at;
  /** @type {Bounds} */
  #bounds = { left: 0, top: 0, right: 0, bottom: 0 };
  /** @type {HTMLElement | undefined} */
  #window;
  #fitted = "";
  /** @type {Map<number, PointerEvent>} */
  #fingers = new Map();
  #travel = 0;
  #changed;

  /** @param {() => void} changed Told when zooming begins or ends. */
  constructor(changed) {
    this.#changed = changed;
  }

  get isZoomed() {
    return this.#at.size > this.#whole.size;
  }

  /** @param {HTMLElement} window @param {Bounds} bounds @param {number} game */
  fit(window, bounds, game) {
    const { clientWidth: width, clientHeight: height } = window;
    const [wasZoomed, { x, y, size }, fitted] = [
      this.isZoomed,
      this.#whole,
      `${width} ${height} ${game}`,
    ];
    const [across, down] = [width / size / 2 + 0.01, height / size / 2 + 0.01];
    const holds =
      x - across <= bounds.left &&
      x + across >= bounds.right &&
      y - down <= bounds.top &&
      y + down >= bounds.bottom;
    const isSame = window === this.#window && fitted === this.#fitted;
    [this.#window, this.#bounds, this.#fitted] = [window, bounds, fitted];
    if (holds && isSame) return;
    const { left, top, right, bottom } = bounds;
    const largest =
      LARGEST_IN_REM * parseFloat(getComputedStyle(document.documentElement).fontSize);
    const fitting = Math.min(width / (right - left), height / (bottom - top), largest);
    this.#whole = { x: (left + right) / 2, y: (top + bottom) / 2, size: fitting };
    this.#show(wasZoomed ? this.#at : this.#whole, isSame);
  }

  /** @param {{ x: number, y: number, size: number }} wanted @param {boolean} isSmooth */
  #show(wanted, isSmooth) {
    const [window, { left, top, right, bottom }] = [this.#window, this.#bounds];
    const size = Math.min(wanted.size, this.#whole.size * 4);
    const [x, y] = [
      Math.min(Math.max(wanted.x, left), right),
      Math.min(Math.max(wanted.y, top), bottom),
    ];
    this.#at = size > this.#whole.size ? { x, y, size } : this.#whole;
    if (!window) return;
    const at = this.#at;
    const shift = `${window.clientWidth / 2 - at.x * at.size}px, ${window.clientHeight / 2 - at.y * at.size}px`;
    window.style.setProperty("--glide", isSmooth ? "0.35s" : "0s");
    window.style.setProperty("--camera", `translate(${shift}) scale(${at.size / CELL})`);
  }

  /** In cells, with fractions. @param {number} x @param {number} y */
  pointAt(x, y) {
    const rect = this.#window?.getBoundingClientRect() ?? new DOMRect();
    const at = this.#at;
    return [
      at.x + (x - rect.x - rect.width / 2) / at.size,
      at.y + (y - rect.y - rect.height / 2) / at.size,
    ];
  }

  /** The point under the pointer stays there. @param {number} factor @param {number} x @param {number} y */
  #zoomAt(factor, x, y) {
    const [[fixedX, fixedY], at, wasZoomed] = [this.pointAt(x, y), this.#at, this.isZoomed];
    const size = Math.min(at.size * factor, this.#whole.size * 4);
    const shrink = at.size / size;
    this.#show(
      { x: fixedX + (at.x - fixedX) * shrink, y: fixedY + (at.y - fixedY) * shrink, size },
      false,
    );
    if (wasZoomed !== this.isZoomed) this.#changed();
  }

  toggle() {
    this.#show(
      this.isZoomed ? this.#whole : { ...this.#whole, size: this.#whole.size * 1.8 },
      true,
    );
    this.#changed();
  }

  /** For a cell that the keyboard has reached. @param {number[]} cell */
  reveal([x, y]) {
    this.#show({ ...this.#at, x: x + 0.5, y: y + 0.5 }, true);
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    this.#zoomAt(event.deltaY < 0 ? 1.12 : 1 / 1.12, event.clientX, event.clientY);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const last = this.#fingers.get(event.pointerId);
    if (!last) return;
    this.#fingers.set(event.pointerId, event);
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const other = [...this.#fingers.values()].find((finger) => finger !== event);
    this.#travel += other ? SLOP : Math.hypot(across, down);
    if (this.#travel > SLOP) beginTravel();
    if (other) {
      const spread = (/** @type {PointerEvent} */ finger) =>
        Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
      this.#zoomAt(spread(event) / spread(last), other.clientX, other.clientY);
    } else if (this.#travel > SLOP) {
      const { x, y, size } = this.#at;
      this.#show({ x: x - across / size, y: y - down / size, size }, false);
    }
  }

  /** @param {PointerEvent} press */
  press(press) {
    if (!this.#fingers.size) this.#travel = 0;
    this.#fingers.set(press.pointerId, press);
    const listening = new AbortController();
    const { signal } = listening;
    /** @param {PointerEvent} event */
    const lift = ({ pointerId }) => {
      if (pointerId !== press.pointerId) return;
      listening.abort();
      this.#fingers.delete(pointerId);
      if (this.#travel > SLOP) endTravel();
    };
    addEventListener(
      "pointermove",
      (event) => event.pointerId === press.pointerId && this.#move(event),
      { signal },
    );
    addEventListener("pointerup", lift, { signal });
    addEventListener("pointercancel", lift, { signal });
  }
}
