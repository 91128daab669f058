// Signs in, loads the table's game, and hands it each frame.

/** @import { Frame, Game, Goodbye, Welcome } from "./types.js" */

import { find, h, patch, plain, rich } from "./dom.js";
import { Link, signIn } from "./link.js";
import { guideSheet } from "./menu.js";
import { bubble, confetti } from "./motion.js";
import { fitToScreen, moveFocus, watchPresence } from "./screen.js";
import { draw, drawCountdown } from "./shell.js";
import { Table } from "./table.js";

/** @typedef {{ open: (table: Table) => Game }} GameModule */

const LAST_MOVE_MS = 1100;

/** @type {{ welcome: Welcome, module: GameModule } | undefined} */
let loaded;
/** @type {{ table: Table, game: Game } | undefined} */
let current;
let last = { isAsked: false, hasWon: false };
let hasSaidGoodbye = false;

function tick() {
  if (current && link.offset !== undefined) {
    drawCountdown(current.table, performance.now() / 1000 + link.offset);
  }
}

function redraw() {
  if (!current) return;
  const { table, game } = current;
  const { ending, seat } = table.frame;
  const { isAsked, hasWon: hasWonAGame = false } = draw(table, game);
  const isWinner = ending?.winners.length
    ? ending.winners.includes(seat ?? ending.winners[0])
    : hasWonAGame;
  const hasWon = isWinner && (last.hasWon || !table.isResultHidden);
  if (hasWon && !last.hasWon) {
    confetti();
    table.sound("win");
  } else if (isAsked && !last.isAsked) {
    table.sound("turn");
  }
  last = { isAsked, hasWon };
  document.title = `${isAsked ? "🔔 " : ""}${table.text("game.title")} · ${table.frame.name}`;
  tick();
}

/** @param {string} game @returns {Promise<GameModule>} */
async function load(game) {
  const folder = new URL(`../../../cogs/${game}/page/`, import.meta.url);
  const style = document.head.appendChild(document.createElement("link"));
  const styled = new Promise((resolve, reject) =>
    Object.assign(style, { onload: resolve, onerror: reject }),
  );
  Object.assign(style, { rel: "stylesheet", href: `${folder}table.css` });
  const [module] = await Promise.all([import(`${folder}table.js`), styled]);
  return module;
}

/** @param {Welcome} welcome */
async function greet(welcome) {
  loaded = { welcome, module: loaded?.module ?? (await load(welcome.game)) };
  document.documentElement.lang = welcome.language;
  if (current) {
    current.table.welcome = welcome;
    current.table.visit++;
  }
}

/** @param {Table} table @param {Frame} before */
function announce(table, before) {
  const fresh = table.frame.news.filter(({ id }) => !before.news.some((old) => old.id === id));
  for (const { text, stampFrom } of fresh) if (stampFrom !== undefined) bubble(text, stampFrom);
  if (!fresh.length) return;
  patch(
    find("#spoken"),
    fresh.map(({ id, text }) => h("p", { key: id }, plain(text))),
  );
  table.sound("move");
}

/** The move that ended a game is seen before its result. @param {Table} table */
function holdResultBack(table) {
  [table.isResultHidden, table.note] = [true, null];
  setTimeout(() => {
    table.isResultHidden = false;
    redraw();
  }, LAST_MOVE_MS);
}

/** @param {Frame} frame */
function show(frame) {
  if (!loaded) return;
  const before = current?.table.frame;
  if (!current || before?.table !== frame.table || before.seat !== frame.seat) {
    const table = new Table(pass, link, loaded.welcome, frame, redraw);
    patch(find("#app"), []);
    current = { table, game: loaded.module.open(table) };
    const seen = `seen-${loaded.welcome.game}`;
    if (frame.seat !== null && !table.recall(seen)) {
      table.sheet = guideSheet(table);
      table.remember(seen, true);
    }
  }
  const { table, game } = current;
  table.frame = frame;
  if (before?.prompt && frame.prompt !== before.prompt && last.isAsked) table.note = null;
  if (frame.results.length && before?.table === frame.table && !before.results.length)
    holdResultBack(table);
  hasSaidGoodbye = false;
  find("#door").hidden = true;
  patch(find("#offline"), []);
  game.update();
  redraw();
  if (before?.table === frame.table) announce(table, before);
}

/** @param {Goodbye} goodbye */
function shutDoor({ code, why }) {
  hasSaidGoodbye = true;
  if (current && code !== "signed_out") {
    patch(find("#offline"), rich(why));
    return;
  }
  current?.table.open(null);
  current?.table.remember(`rack-${pass}`, null);
  current = undefined;
  patch(find("#app"), []);
  patch(find("#offline"), []);
  find("#door p").replaceChildren(plain(why));
  find("#door").hidden = false;
}

/** @param {Welcome | Frame | Goodbye | { type: "Lost" }} message */
async function hear(message) {
  if (message.type === "Welcome") await greet(message);
  else if (message.type === "Frame") show(message);
  else if (message.type === "Goodbye") shutDoor(message);
  else if (current && !hasSaidGoodbye)
    patch(find("#offline"), current.table.text("touch.reconnecting"));
}

/** @param {unknown} error */
function recover(error) {
  reportError(error);
  // A browser does not try again for a module that it once failed to fetch.
  if (!loaded) setTimeout(() => location.reload(), 3000);
}

const pass = await signIn();
let inTurn = Promise.resolve();
const link = new Link(pass, (message) => {
  inTurn = inTurn.then(() => hear(message)).catch(recover);
});

fitToScreen(redraw);
watchPresence((on) => link.look(on));
setInterval(tick, 100);
addEventListener("hashchange", () => location.reload());
addEventListener("keydown", (event) => {
  moveFocus(event);
  if (event.key === "Escape" && !event.isComposing && !current?.table.sheet) current?.game.cancel();
});
const dialog = find("dialog");
dialog.addEventListener("cancel", () => current?.table.open(null));
dialog.addEventListener("click", ({ target }) => target === dialog && current?.table.open(null));
