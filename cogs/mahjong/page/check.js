// The private check before a win, a riichi or a proof of tenpai. The rack stays usable below it.

/** @import { Arranging } from "./arranging.js" */
/** @import { Checked, MahjongTable } from "./view.js" */

import { h, inline, rich } from "../../../bot/web/page/dom.js";
import { action, appealButtons, lineForm } from "../../../bot/web/page/parts.js";

export class Check {
  /** The ticks that the player has changed, by reading. @type {Record<"themed" | "conversation", Record<string, boolean>>} */
  #ticks = { themed: {}, conversation: {} };
  /** @type {string | null} */
  #connection = null;
  /** @type {Checked | null} */
  #checked = null;
  #asked = "";
  #answered = "";
  #timer = 0;
  #table;
  #arranging;

  /** @param {MahjongTable} table @param {Arranging} arranging @param {string} aim */
  constructor(table, arranging, aim) {
    this.#table = table;
    this.#arranging = arranging;
    this.aim = aim;
  }

  get heading() {
    return this.#table.text(`touch.check_${this.aim}`);
  }

  get #question() {
    return { type: "Check", aim: this.aim, ...this.#ticks, connection: this.#connection };
  }

  get #state() {
    const { view, visit, frame } = this.#table;
    return JSON.stringify([this.#question, view.hand?.words, visit, frame.prompt]);
  }

  /** Ask again if anything has changed. */
  async refresh() {
    const state = this.#state;
    if (state === this.#asked) return;
    this.#asked = state;
    const { answer } = await this.#table.ask(this.#question);
    if (state === this.#asked && answer)
      [this.#checked, this.#answered] = [/** @type {Checked} */ (answer), state];
    this.#table.redraw();
  }

  close() {
    clearTimeout(this.#timer);
  }

  /** @param {Checked["words"][number]} word @param {"themed" | "conversation"} kind @param {string} sign */
  #tick(word, kind, sign) {
    const isOn = this.#ticks[kind][word.reading] ?? word[kind];
    const click = () => {
      this.#ticks[kind][word.reading] = !isOn;
      void this.refresh();
      this.#table.redraw();
    };
    const label = this.#table.text(`touch.${kind}`, { word: word.spelling });
    return h(
      "button",
      { key: kind, "aria-label": label, title: label, "aria-pressed": isOn, on: { click } },
      sign,
    );
  }

  /** @param {Checked} checked */
  #connectionForm(checked) {
    /** @param {Event} event */
    const input = ({ target }) => {
      this.#connection = /** @type {HTMLInputElement} */ (target).value.trim();
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.refresh(), 400);
      this.#table.redraw();
    };
    const box = { value: checked.connection, on: { input } };
    return lineForm({
      label: this.#table.text("touch.connection"),
      submit: (_, field) => field.blur(),
      button: null,
      box,
    });
  }

  panel() {
    const [table, checked] = [this.#table, this.#checked];
    if (!checked) return h(".panel", {}, table.text("touch.checking"));
    const areSeveral = checked.words.length > 1;
    const words = checked.words.map((word) =>
      h(
        ".ticks",
        { key: word.reading },
        word.spelling,
        this.#tick(word, "themed", "⭐"),
        areSeveral && this.#tick(word, "conversation", "💬"),
      ),
    );
    return h(
      ".panel.check",
      { is: { sound: checked.isSound } },
      h("p.small", {}, inline(table.view.themes), "　", table.text("touch.ticks")),
      h(".ticked", {}, words),
      h(".verdict", { role: "status" }, rich(checked.verdict)),
      areSeveral && this.#connectionForm(checked),
    );
  }

  actions() {
    const table = this.#table;
    // Nobody should declare what they have not seen checked.
    const checked =
      this.#answered === this.#state && this.#arranging.isSettled ? this.#checked : null;
    const declare = (appeal = "") => table.act({ ...checked?.request, appeal });
    const anyway =
      !checked?.isSound &&
      action(table, table.text("button.riichi_anyway"), () => declare("count"));
    return [
      checked?.mayAppeal &&
        (this.aim === "riichi" ? anyway : appealButtons(table, table.view.countLabel, declare)),
      (checked?.isSound || !checked?.mayAppeal) &&
        action(
          table,
          table.text(`declare.${this.aim}`),
          Boolean(checked?.isSound) && (() => declare()),
          "go",
        ),
    ];
  }
}
