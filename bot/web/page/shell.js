// Puts a game's drawing into the frame that all games share.

/** @import { Table } from "./table.js" */
/** @import { Drawing, Game } from "./types.js" */

import { find, h, inline, patch, rich } from "./dom.js";
import { afterTheMatch, resultDetails, resultsPanel, resultSwitch } from "./ending.js";
import { header, newsLines, newsSheet } from "./menu.js";
import { animated } from "./motion.js";
import { action } from "./parts.js";
import { isWide } from "./screen.js";

const URGENT_SECONDS = 10;

/** @param {Table} table @param {Drawing} drawing @returns {Drawing} */
function withSharedSteps(table, drawing) {
  const { ending, halt, results } = table.frame;
  const resting = { ...drawing, isAsked: false, aside: "" };
  if (ending) return { ...resting, ...afterTheMatch(table, ending) };
  if (halt) {
    const key = table.may("come_back") ? "button.come_back" : table.may("wake") && "button.wake";
    const back = key && action(table, table.text(key), () => table.command("back"), "go");
    return { ...resting, question: halt, actions: back };
  }
  return results.length ? { ...drawing, actions: [resultSwitch(table), drawing.actions] } : drawing;
}

/** @param {Table} table @param {Drawing} drawing */
function promptBar(table, { question, aside, isAsked }) {
  const { news, countdown } = table.frame;
  const latest = news.findLast(({ stampFrom }) => stampFrom === undefined)?.text ?? "";
  const on = { click: () => table.open(newsSheet(table)) };
  return h(
    ".prompt",
    { is: { asked: isAsked } },
    h(
      ".words",
      {},
      h(
        "button.latest",
        { on, title: table.text("touch.log") },
        inline(aside || latest.replaceAll("\n", " ")),
      ),
      h(".question", { role: "status" }, rich(question)),
    ),
    countdown && h(".clock", { role: "timer", is: { mine: countdown.isMine } }),
  );
}

/** @param {Table} table */
function note(table) {
  const close = () => {
    table.note = null;
    table.redraw();
  };
  const cross = h(
    "button.icon.close",
    { "aria-label": table.text("touch.close"), on: { click: close } },
    "✕",
  );
  return h(".note", { role: "status" }, cross, table.note);
}

/** @param {Table} table @param {Drawing} drawing */
function main(table, drawing) {
  const { seat, results, ending, halt } = table.frame;
  const hasResult = Boolean(ending || results.length) && !table.isResultHidden;
  const news = (seat === null || isWide()) && h("ol.news", {}, newsLines(table));
  const own = [news, seat !== null && drawing.own];
  return h(
    "main",
    { is: { watching: seat === null, over: hasResult, busy: table.isBusy, halted: halt } },
    h(
      ".stage",
      {},
      hasResult ? resultsPanel(table, drawing) : drawing.stage,
      table.note && note(table),
    ),
    promptBar(table, drawing),
    h(".own", { inert: Boolean(halt) }, hasResult ? resultDetails(table) : own),
    h(".actions", {}, drawing.actions),
  );
}

/** @param {Table} table */
function drawSheet(table) {
  const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
  const on = { click: () => table.open(null) };
  const cross = h("button.icon.close", { "aria-label": table.text("touch.close"), on }, "✕");
  patch(dialog, table.sheet && h(".sheet", {}, table.sheet(), cross));
  if (table.sheet && !dialog.open) dialog.showModal();
  if (!table.sheet && dialog.open) dialog.close();
}

/** Focus follows a piece that has moved to another row. @param {() => void} redraw */
function keepingFocus(redraw) {
  const focused = document.activeElement;
  redraw();
  if (!(focused instanceof HTMLElement) || document.activeElement !== document.body) return;
  if (focused.isConnected) return focused.focus({ preventScroll: true });
  const places = [
    `button[data-piece="${focused.dataset.piece}"]`,
    "dialog button",
    ".own button",
    ".latest",
  ];
  const heir = places.map((place) => document.querySelector(place)).find(Boolean);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @param {Table} table @param {Game} game */
export function draw(table, game) {
  const drawing = withSharedSteps(table, game.draw());
  keepingFocus(() => {
    animated(() => patch(find("#app"), [header(table, game), main(table, drawing)]));
    drawSheet(table);
  });
  return drawing;
}

/** @param {Table} table @param {number} now The bot's time. */
export function drawCountdown(table, now) {
  const [clock, { countdown }] = [document.querySelector(".clock"), table.frame];
  if (!(clock instanceof HTMLElement) || !countdown) return;
  const left = Math.max(0, countdown.endsAt - now);
  const seconds = Math.ceil(Math.min(left, countdown.seconds));
  const [key, unit] = seconds >= 5400 ? ["touch.hours", 3600] : ["touch.minutes", 60];
  const shown =
    seconds < 100 ? String(seconds) : table.text(key, { count: Math.round(seconds / unit) });
  const isUrgent = countdown.isMine && seconds <= Math.min(URGENT_SECONDS, countdown.seconds / 3);
  if (isUrgent && seconds && shown !== clock.dataset.left) table.sound("tick");
  clock.dataset.left = shown;
  clock.ariaLabel = table.text("touch.seconds_left", { count: seconds });
  clock.toggleAttribute("data-urgent", isUrgent);
  clock.style.setProperty("--share", String(left / countdown.seconds));
}
