// Mad Tanen: the seats and their piles, the chart of kana, and a line to type in.

/** @import { Done, Game } from "../../../bot/web/page/types.js" */
/** @import { TanenTable } from "./view.js" */

import { h, rich } from "../../../bot/web/page/dom.js";
import {
  action,
  appealButtons,
  argueButton,
  lineForm,
  seatsInOrder,
  sendButton,
} from "../../../bot/web/page/parts.js";
import { chain, seatCard } from "./seats.js";

const PAUSE_MS = 200;

/** @implements {Game} */
class Tanen {
  /** The cards picked to keep. @type {string[]} */
  #kept = [];
  #typed = "";
  /** The cards that the bot says the line names. It can read kanji and romaji. */
  #named = "";
  #timer = 0;
  /** A refusal that asks for a reading or an appeal. @type {Done | null} */
  #query = null;
  #moment = "";
  #table;

  /** @param {TanenTable} table */
  constructor(table) {
    this.#table = table;
  }

  update() {
    const { frame, view, visit } = this.#table;
    const moment = `${frame.prompt} ${visit}`;
    if (view.phase !== "keep" || !view.isAsked) this.#kept = [];
    if (moment !== this.#moment) {
      this.#query = null;
      if (this.#kept.length) this.#noteKept();
    }
    if (frame.results.length) this.#typed = this.#named = "";
    this.#moment = moment;
  }

  cancel() {
    this.#query = null;
    this.#table.redraw();
  }

  /** @param {unknown} answer */
  hint(answer) {
    return rich(String(answer));
  }

  get #isSpeaker() {
    return this.#table.view.phase === "speak" && this.#table.view.isAsked;
  }

  get #keeping() {
    return this.#kept.length === this.#table.view.keep
      ? { type: "Keep", cards: this.#kept.join("") }
      : null;
  }

  #noteKept() {
    void this.#table.ask(this.#keeping);
  }

  /** One card too many puts back the one that was picked first. @param {string} kana */
  #pick(kana) {
    const others = this.#kept.filter((card) => card !== kana);
    const wasWhole = this.#keeping;
    this.#kept =
      others.length < this.#kept.length ? others : [...others, kana].slice(-this.#table.view.keep);
    if (wasWhole || this.#keeping) this.#noteKept();
    this.#table.sound("clack");
    this.#table.redraw();
  }

  /** @param {string} text */
  #type(text) {
    this.#named = text.startsWith(this.#typed) ? this.#named : "";
    this.#typed = text;
    this.#query = null;
    clearTimeout(this.#timer);
    if (text) {
      this.#timer = setTimeout(async () => {
        const { answer } = await this.#table.ask({ type: "Typing", text });
        if (text === this.#typed) this.#named = String(answer ?? "");
        this.#table.redraw();
      }, PAUSE_MS);
    }
    this.#table.redraw();
  }

  /** @param {{ text: string, reading?: string, appeal?: string }} word */
  async #say(word) {
    const table = this.#table;
    if (!word.text || !this.#isSpeaker || table.isBusy) return;
    clearTimeout(this.#timer);
    const isQuery = (/** @type {Done} */ { code = "" }) => /^(which_reading|unvouched)/.test(code);
    const done = await table.act({ type: "SayWord", ...word }, isQuery);
    const box = document.querySelector(".own input");
    if (!done.why && box instanceof HTMLInputElement) this.#type((box.value = ""));
    this.#query = isQuery(done) ? done : null;
    table.redraw();
  }

  #chart() {
    const { view, constants } = this.#table;
    const lit = [...this.#typed].map((kana) => constants.cardOf[kana] ?? "").join("") + this.#named;
    const cells = [...constants.chart.join("")].map((kana) => {
      const [unsaid, said] = [view.unsaid.includes(kana), view.speakerOnly.includes(kana)];
      const is = { unsaid, said, lit: lit.includes(kana) };
      return h("span", { is }, kana, (unsaid || said) && h("sub", {}, constants.values[kana]));
    });
    const label = this.#table.text("touch.chart", { kana: [...view.unsaid].join(" ") });
    return h(".chart", { role: "img", "aria-label": label }, cells);
  }

  #hand() {
    const table = this.#table;
    const { hand, phase, isAsked } = table.view;
    const isPicking = phase === "keep" && isAsked;
    const cards = [...hand].map((kana) => {
      const value = table.constants.values[kana];
      const props = {
        key: kana,
        "data-piece": `card-${kana}`,
        "aria-label": table.text("touch.card", { kana, value }),
      };
      const face = [h("small", {}, value), kana];
      if (!isPicking) return h(".card", { ...props, role: "img" }, face);
      const on = { click: () => this.#pick(kana) };
      return h("button.card", { ...props, "aria-pressed": this.#kept.includes(kana), on }, face);
    });
    const counted = isPicking ? this.#kept : [...hand];
    const points = counted.reduce((sum, kana) => sum + table.constants.values[kana], 0);
    return h(
      ".hand",
      { is: { picking: isPicking } },
      h("p.small", {}, table.text("touch.hand", { points })),
      h(".cards", {}, cards),
    );
  }

  #form() {
    const table = this.#table;
    const input = (/** @type {Event} */ { target }) =>
      this.#type(/** @type {HTMLInputElement} */ (target).value.trim());
    return lineForm({
      label: this.#isSpeaker
        ? table.text("touch.word", { kana: table.view.kana })
        : table.text("touch.ahead"),
      submit: (text) => void this.#say({ text }),
      button: sendButton(table.text("touch.say"), this.#isSpeaker && !table.isBusy),
      box: { on: { input } },
    });
  }

  /** @param {Done} query */
  #answersTo({ details = {} }) {
    const [table, text] = [this.#table, String(details.word)];
    if (!details.readings) {
      const reading = String(details.reading);
      return appealButtons(table, table.view.countLabel, (appeal) =>
        this.#say({ text, reading, appeal }),
      );
    }
    const readings = String(details.readings).split(" ").slice(0, 4);
    return readings.map((reading) =>
      action(table, reading, () => this.#say({ text, reading }), "main"),
    );
  }

  #actions() {
    const table = this.#table;
    const { phase, isAsked, mayArgue, keep, turn } = table.view;
    /** @param {string} name @param {object} request @param {"" | "go"} [tone] */
    const answer = (name, request, tone) =>
      action(table, table.text(`button.${name}`), () => table.act(request), tone);
    if (phase === "vote" && turn === table.frame.seat) {
      return [mayArgue && argueButton(table), isAsked && answer("withdraw", { type: "Abstain" })];
    }
    if (!isAsked || !table.may("vote")) return [];
    if (this.#query) return this.#answersTo(this.#query);
    const keeping = this.#keeping;
    switch (phase) {
      case "keep": {
        const count = keeping ? keep : keep - this.#kept.length;
        const label = table.text(keeping ? "touch.keep" : "touch.keep_more", { count });
        return action(table, label, keeping !== null && (() => table.act(keeping)), "main");
      }
      case "speak":
        return h(".passing", {}, answer("pass", { type: "Pass" }));
      case "object":
        return [answer("object", { type: "Object" }), answer("allow", { type: "Allow" }, "go")];
      case "vote":
        return [
          answer("no", { type: "Vote", yes: false }),
          answer("yes", { type: "Vote", yes: true }),
        ];
      default:
        return [
          answer("stop", { type: "Next", stop: true }),
          answer("next_game", { type: "Next" }, "go"),
        ];
    }
  }

  draw() {
    const table = this.#table;
    const { phase, question, isAsked, seats } = table.view;
    const isInDoubt = phase === "object" || phase === "vote";
    const isInPlay = isInDoubt || phase === "speak";
    return {
      stage: [
        h(
          ".seats",
          { vars: { count: seats.length } },
          seatsInOrder(table).map((seat) => seatCard(table, seat)),
        ),
        chain(table),
        isInDoubt ? h(".doubt", {}, rich(question)) : this.#chart(),
      ],
      own: [this.#hand(), isInPlay && this.#form()],
      question: this.#query?.why ?? (isInDoubt ? question.split("\n")[0] : question),
      isAsked,
      actions: this.#actions(),
    };
  }
}

/** @param {TanenTable} table */
export const open = (table) => new Tanen(table);
