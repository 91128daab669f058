// The header, and the sheets that open from it.

/** @import { Table } from "./table.js" */
/** @import { Game } from "./types.js" */

import { h, inline, rich } from "./dom.js";
import { action } from "./parts.js";

const STAMPS = ["clap", "wow", "laugh"];

/** @param {Table} table */
export const guideSheet = (table) => () => [
  h("h2", {}, table.text("touch.gestures")),
  h(".guide", {}, rich(table.text("touch.guide"))),
  h(
    ".row",
    {},
    action(table, table.text("touch.got_it"), () => table.open(null), "main"),
  ),
];

/** @param {Table} table */
function rulesSheet(table) {
  const titles = Object.keys(table.welcome.texts).filter((key) => /^rules\.\d+\.title$/.test(key));
  return titles.map((key) => [
    h("h2", {}, table.text(key)),
    h(".prose", {}, rich(table.text(key.replace("title", "text")))),
  ]);
}

/** @param {Table} table */
export const newsLines = ({ frame }) =>
  frame.news.flatMap(({ id, text, stampFrom }) =>
    stampFrom === undefined ? [h("li", { key: id }, rich(text))] : [],
  );

/** @param {Table} table */
export const newsSheet = (table) => () => [
  h("h2", {}, table.text("touch.log")),
  h("ol.news", {}, newsLines(table)),
];

/**
 * @param {Table} table
 * @param {string} question
 * @param {string} label
 * @param {"main" | "danger"} tone
 * @param {() => unknown} agree
 */
function confirm(table, question, label, tone, agree) {
  const close = () => table.open(null);
  const yes = action(table, label, () => [close(), agree()], tone);
  const no = action(table, table.text("touch.cancel"), close);
  table.open(() => [h(".prose.asking", {}, rich(question)), h(".row", {}, no, yes)]);
}

/** @param {Table} table @param {Game} game */
function askForHint(table, game) {
  const take = async () => {
    const { prompt } = table.frame;
    const { answer } = await table.send({ type: "Hint", prompt });
    if (answer) table.note = game.hint(answer);
    table.redraw();
  };
  if (table.may("free_hint")) void take();
  else confirm(table, table.text("touch.hint_costs"), table.text("button.hint"), "main", take);
}

/** @param {Table} table */
function stampSheet(table) {
  const buttons = STAMPS.map((name) => {
    const press = () => [table.open(null), table.send({ type: "Stamp", name })];
    return action(table, table.text(`stamp.${name}`), press);
  });
  return [h("h2", {}, table.text("touch.stamps")), h(".row.stamps", {}, buttons)];
}

/** @param {Table} table */
function menuSheet(table) {
  const isLoud = Boolean(table.recall("sound"));
  const switchSound = () => {
    table.remember("sound", !isLoud);
    table.sound("turn");
    table.redraw();
  };
  const language = table.welcome.language === "ja" ? "en" : "ja";
  const pause = () => [table.open(null), table.command("pause")];
  const leaveLabel = table.text("button.leave");
  const leave = () =>
    confirm(table, table.frame.leaving, leaveLabel, "danger", () => table.command("leave"));
  return [
    h("h2", {}, table.text("touch.menu")),
    h(
      ".list",
      {},
      table.may("pause") && action(table, `⏸️ ${table.text("button.pause")}`, pause),
      action(table, table.text("button.rules"), () => table.open(() => rulesSheet(table))),
      action(table, table.text("touch.gestures"), () => table.open(guideSheet(table))),
      action(table, table.text("touch.log"), () => table.open(newsSheet(table))),
      action(table, table.text(isLoud ? "touch.sound_on" : "touch.sound_off"), switchSound),
      action(table, table.text("button.other_language"), () =>
        table.send({ type: "Speak", language }),
      ),
      table.frame.leaving && action(table, leaveLabel, leave, "danger"),
    ),
  ];
}

/** @param {string} sign @param {string} label @param {(() => void) | false} press */
function icon(sign, label, press) {
  const on = { click: () => press && press() };
  return h(
    "button.icon",
    { key: sign, "aria-label": label, title: label, disabled: !press, on },
    sign,
  );
}

/** @param {Table} table @param {Game} game */
export function header(table, game) {
  const { name, seat } = table.frame;
  const about = seat === null ? `${name} · ${table.text("touch.watching")}` : name;
  return h(
    "header",
    {},
    h("h1", {}, inline(table.text("game.title")), h("small", {}, about)),
    table.may("stamp") &&
      icon("👏", table.text("touch.stamps"), () => table.open(() => stampSheet(table))),
    seat !== null &&
      icon("💡", table.text("button.hint"), table.may("hint") && (() => askForHint(table, game))),
    icon("☰", table.text("touch.menu"), () => table.open(() => menuSheet(table))),
  );
}
