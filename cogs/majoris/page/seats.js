// Above and below the board: the seats, and the tiles that are still to come.

/** @import { MajorisTable } from "./view.js" */

import { h, inline, plain } from "../../../bot/web/page/dom.js";
import { seatName } from "../../../bot/web/page/parts.js";
import { art, seatSign, tileName } from "./board.js";

/** @param {MajorisTable} table @param {string} tile */
function icon(table, tile) {
  return h("span.piece", {
    role: "img",
    "aria-label": tileName(table, tile),
    vars: art(tile),
  });
}

/** @param {MajorisTable} table  */
export function seats(table) {
  const { seats, turn } = table.view;
  const chips = seats.map(({ seat, points, markers, known, standing }) => {
    const dots =
      markers !== null &&
      h(
        "span",
        { role: "img", "aria-label": table.text("touch.markers", { count: markers }) },
        "●".repeat(markers) || "○",
      );
    const details = [
      points !== null && h("b", {}, points),
      dots,
      known.map((tile) => icon(table, tile)),
    ];
    return h(
      ".seat",
      { key: seat, is: { turn: seat === turn } },
      h(".who", {}, seatSign(seat), seatName(table, seat)),
      h(".has", {}, details),
      standing && h(".standing", { title: plain(standing) }, inline(standing)),
    );
  });
  return h(".seats", {}, chips);
}

/** @param {MajorisTable} table  */
export function supply(table) {
  const counts = Object.entries(table.view.unseen).map(([tile, count]) =>
    h("span", { key: tile }, icon(table, tile), count),
  );
  const unseen = h(
    ".unseen-tiles",
    { role: "group", "aria-label": table.text("touch.unseen") },
    counts.length > 0 && h("small", {}, table.text("touch.unseen_short")),
    counts,
  );
  return h(".supply", {}, h("p", {}, inline(table.view.status)), unseen);
}
