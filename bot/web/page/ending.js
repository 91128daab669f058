// The result of a game, and the end of a match.

/** @import { Table } from "./table.js" */
/** @import { Drawing, Ending, Result } from "./types.js" */

import { h, inline, rich } from "./dom.js";
import { action } from "./parts.js";
import { isWide } from "./screen.js";

/** @param {Result} result */
const card = ({ title, text, footer }) =>
  h(
    "section.result",
    {},
    title && h("h3", {}, inline(title)),
    rich(text),
    footer && h("p.small", {}, inline(footer)),
  );

/** @param {Table} table @param {Ending} ending */
function headline(table, { winners }) {
  const { seat, players } = table.frame;
  if (seat !== null && winners.includes(seat)) return table.text("touch.you_win");
  const names = winners.map((winner) => players[winner].name).join(table.text("comma"));
  return names ? table.text("touch.wins", { names }) : table.text("touch.over");
}

/** @param {Table} table @param {string} alt */
function keepsake(table, alt) {
  // The query only keeps a browser from showing an earlier picture.
  const src = `pass/${table.pass}/picture?${table.frame.table}-${table.welcome.language}`;
  const link = { href: src, download: `chabudai-${table.frame.table}.png` };
  return h("a.keepsake", link, h("img", { src, alt }), h("span", {}, table.text("touch.save")));
}

/** @param {Table} table @param {Drawing} drawing */
export function resultsPanel(table, { trophy }) {
  const { ending, results } = table.frame;
  return h(
    ".results",
    { tabindex: 0 },
    ending &&
      h(
        "h2.headline",
        {},
        ending.winners.length > 0 && !ending.picture && h("span", {}, "🏆"),
        headline(table, ending),
      ),
    ending?.picture && keepsake(table, ending.picture),
    ending && card({ ...ending.standings, title: "" }),
    trophy,
    !isWide() && results.map(card),
  );
}

/** On a wide screen the details stand beside the winner, as nobody scrolls a television. @param {Table} table */
export const resultDetails = ({ frame }) =>
  isWide() && h(".results.details", { tabindex: 0 }, frame.results.map(card));

/** @param {Table} table */
export function resultSwitch(table) {
  const label = table.text(table.isResultHidden ? "touch.last_result" : "touch.see_table");
  return action(table, label, () => {
    table.isResultHidden = !table.isResultHidden;
    table.redraw();
  });
}

/** @param {Table} table @param {Ending} ending */
export function afterTheMatch(
  table,
  { isInANight, mayRematch, ready, awaited, hasAsked, challenge },
) {
  const comma = table.text("comma");
  if (hasAsked) {
    return {
      question: awaited.length
        ? table.text("touch.rematch_waits", { names: awaited.join(comma) })
        : "",
      actions: [
        // Not where Rematch was, or a second tap on that would leave friends out.
        action(table, table.text("touch.start_now"), () => table.command("start")),
        action(table, table.text("touch.cancel"), () => table.command("no_rematch")),
      ],
    };
  }
  const wanted = ready.length
    ? table.text("touch.rematch_wanted", { names: ready.join(comma) })
    : "";
  const rematch = action(table, table.text("button.rematch"), () => table.command("rematch"), "go");
  return {
    question: isInANight ? table.text("touch.next_round") : wanted || table.text("touch.over"),
    actions: [
      resultSwitch(table),
      challenge && action(table, challenge, () => table.command("challenge")),
      mayRematch && rematch,
    ],
  };
}
