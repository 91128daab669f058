// The controls and pieces that the games share.

/** @import { Child, Props } from "./dom.js" */
/** @import { Table } from "./table.js" */

import { h, inline } from "./dom.js";

/**
 * One that has just appeared, or just become usable, ignores a finger for a moment.
 * @param {Table} table
 * @param {string} label
 * @param {(() => unknown) | false} press False while it cannot be used.
 * @param {"" | "main" | "go" | "danger"} [tone]
 */
export function action(table, label, press, tone = "") {
  const props = { key: `${label} ${Boolean(press)}`, type: "button", disabled: !press };
  const click = () => press && !table.isBusy && press();
  return h(
    "button.action",
    { ...props, is: { [tone || "quiet"]: true }, on: { click } },
    inline(label),
  );
}

/** Tiles that nobody can move. @param {string} tiles @param {Props} [props] */
export function tileRow(tiles, props = {}) {
  const row = [...tiles].map((tile, place) => h("span.tile", { vars: { place } }, tile));
  return h(".tiles", { role: "img", "aria-label": tiles, ...props }, row);
}

/** @param {Table} table @param {number} seat */
export function seatName(table, seat) {
  const { name, isCpu, regular } = table.frame.players[seat];
  const is = { mine: seat === table.frame.seat };
  // A regular's mark moves onto its face, as a long name is cut short.
  const face = h("span.face", {}, h("img", { src: `faces/${regular}.png`, alt: "CPU" }));
  const parts = regular ? [face, name.replace("🤖", "")] : [isCpu && "🤖", name];
  return h("span.name", { is, "data-anchor": `seat-${seat}` }, parts);
}

/** The other seats in turn order, and then the player's own. @param {Table} table */
export function seatsInOrder({ frame: { players, seat } }) {
  return players.map((_, place) => (place + 1 + (seat ?? -1)) % players.length);
}

/**
 * A line to type and send.
 * @param {object} form
 * @param {string} form.label
 * @param {(text: string, box: HTMLInputElement) => void} form.submit
 * @param {Child} form.button
 * @param {Props} [form.box] More for its input.
 */
export function lineForm({ label, submit, button, box = {} }) {
  /** @param {SubmitEvent} event */
  const send = (event) => {
    event.preventDefault();
    const input = /** @type {HTMLElement} */ (event.currentTarget).querySelector("input");
    if (input) submit(input.value.trim(), input);
  };
  /** A Japanese keyboard sends Enter to finish a conversion. @param {KeyboardEvent} event */
  const keydown = (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229))
      event.preventDefault();
  };
  const input = h("input", {
    ...{ "aria-label": label, placeholder: label, maxlength: 80, enterkeyhint: "send" },
    ...{ autocomplete: "off", autocapitalize: "off", spellcheck: "false", lang: "ja" },
    ...box,
    on: { keydown, ...box.on },
  });
  return h("form.line", { on: { submit: send } }, input, button);
}

/** It leaves the keyboard open. @param {string} label @param {boolean} [isUsable] */
export function sendButton(label, isUsable = true) {
  const on = { mousedown: (/** @type {Event} */ event) => event.preventDefault() };
  return h("button.send", { type: "submit", disabled: !isUsable, on }, label);
}

/** The claimant's one line during a vote. @param {Table} table */
export function argueButton(table) {
  /** @param {string} argument */
  const submit = (argument) => {
    table.open(null);
    if (argument) void table.actAnyTime({ type: "Argue", argument });
  };
  const sheet = () => [
    h("h2", {}, table.text("vote.argue")),
    lineForm({
      label: table.text("vote.argument"),
      submit,
      button: sendButton(table.text("touch.send")),
    }),
  ];
  return action(table, `💬 ${table.text("vote.argue")}`, () => table.open(sheet));
}

/**
 * A lone player's ways on, with a word that nothing vouches for.
 * @param {Table} table
 * @param {string} countLabel
 * @param {(appeal: string) => unknown} retry
 */
export function appealButtons(table, countLabel, retry) {
  return [
    action(table, countLabel, () => retry("count"), "main"),
    table.may("ask") && action(table, table.text("vote.ask"), () => retry("ask")),
  ];
}
