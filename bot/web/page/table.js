// What a game's module is given: the latest frame, and every way to act on it.

/** @import { Child } from "./dom.js" */
/** @import { Link } from "./link.js" */
/** @import { Done, Frame, Welcome } from "./types.js" */

import { find, patch, rich } from "./dom.js";
import { play } from "./sound.js";

const TOAST_MS = 4500;
let toastTimer = 0;

/** @param {string} text Empty to take it away. */
export function toast(text) {
  patch(find("#toast"), rich(text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => patch(find("#toast"), []), TOAST_MS);
}

/**
 * @template [View=unknown]
 * @template [Constants=unknown]
 */
export class Table {
  #link;
  /** Whether a move is on its way, so that no second one is offered. */
  isBusy = false;
  /** Counts reconnections. The bot may have forgotten a move in the making. */
  visit = 0;
  /** What is in the dialog. @type {(() => Child) | null} */
  sheet = null;
  /** A hint, which lies on the table until the prompt changes. @type {Child} */
  note = null;
  isResultHidden = false;

  /**
   * @param {string} pass
   * @param {Link} link
   * @param {Welcome} welcome
   * @param {Frame<View>} frame
   * @param {() => void} redraw
   */
  constructor(pass, link, welcome, frame, redraw) {
    this.pass = pass;
    this.#link = link;
    this.welcome = welcome;
    this.frame = frame;
    this.redraw = redraw;
  }

  get view() {
    return this.frame.view;
  }

  get constants() {
    return /** @type {Constants} */ (this.welcome.constants);
  }

  /** @param {string} name */
  may(name) {
    return this.frame.may.includes(name);
  }

  /** @param {string} key @param {Record<string, string | number>} [values] */
  text(key, values = {}) {
    return this.welcome.texts[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  }

  /** @param {object} message @param {(done: Done) => boolean} [isHandled] */
  async send(message, isHandled = () => false) {
    const done = await this.#link.request({ ...message, table: this.frame.table });
    if (done.why && !isHandled(done)) {
      toast(done.why);
      this.sound("refused");
    }
    return done;
  }

  /** @param {object} message @param {(done: Done) => boolean} [isHandled] */
  async #sendAlone(message, isHandled) {
    this.isBusy = true;
    toast("");
    this.redraw();
    const done = await this.send(message, isHandled);
    this.isBusy = false;
    this.redraw();
    return done;
  }

  /** Answer the prompt. @param {object} request @param {(done: Done) => boolean} [isHandled] */
  act(request, isHandled) {
    return this.#sendAlone({ type: "Act", prompt: this.frame.prompt, request }, isHandled);
  }

  /** @param {object} request @param {(done: Done) => boolean} [isHandled] */
  actAnyTime(request, isHandled) {
    return this.send({ type: "Act", prompt: 0, request }, isHandled);
  }

  /** About a move in the making. Null gives it up. @param {object | null} question */
  ask(question) {
    const isOvertaken = (/** @type {Done} */ { code }) => !question || code === "stale";
    return this.send({ type: "Ask", prompt: this.frame.prompt, question }, isOvertaken);
  }

  /** @param {string} name */
  command(name) {
    return this.#sendAlone({ type: "Command", name });
  }

  /** @param {(() => Child) | null} sheet */
  open(sheet) {
    this.sheet = sheet;
    this.redraw();
  }

  /** @param {string} name */
  sound(name) {
    if (this.recall("sound")) play(name);
  }

  /** From this browser's storage, which may be shut. @param {string} key @returns {unknown} */
  recall(key) {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value Null to forget it. */
  remember(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Then it lasts only until a reload.
    }
  }
}
