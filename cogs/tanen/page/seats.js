// The seats with their piles, and the words so far.

/** @import { TanenTable } from "./view.js" */

import { h } from "../../../bot/web/page/dom.js";
import { seatName } from "../../../bot/web/page/parts.js";

/** @param {TanenTable} table @param {number} seat */
export function seatCard(table, seat) {
  const { seats, dealer, turn } = table.view;
  const { cards, pile, won, total } = seats[seat];
  const faceUp = [...won].map((kana) => {
    const loser = seats.findIndex(({ lost }) => lost.includes(kana));
    return h(
      "span.chip.won",
      { key: kana, "data-piece": `card-${kana}`, "data-from": `seat-${loser}` },
      kana,
    );
  });
  const slots = Array.from(
    { length: Math.max(pile, table.constants.fullPile) - won.length },
    (_, place) =>
      h("span.chip", {
        key: `${place} ${place < pile - won.length}`,
        is: { bonus: place < pile - won.length },
      }),
  );
  const label = table.text("touch.seat", {
    name: table.frame.players[seat].name,
    cards,
    pile,
    total,
  });
  return h(
    ".seat",
    { key: seat, role: "img", "aria-label": label, is: { turn: seat === turn } },
    h(
      ".who",
      {},
      seat === dealer && "👑",
      seatName(table, seat),
      seats.some((each) => each.total) && h("b", {}, total),
    ),
    h(".has", {}, h("span.held", {}, cards), h(".pile", {}, faceUp, slots)),
  );
}

/** @param {TanenTable} table  */
export function chain(table) {
  const { words, kana, game, target } = table.view;
  const said = words.map((word, key) => h("span", { key }, word));
  const progress = target > 0 && h("small", {}, table.text("touch.progress", { game, target }));
  return h(".chain", {}, words.length ? said : progress, kana && h("b.tile", { key: kana }, kana));
}
