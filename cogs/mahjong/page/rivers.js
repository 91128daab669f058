// What everyone sees: the seats and their discards, a ballot, and the hands at the end.

/** @import { Ballot, MahjongTable } from "./view.js" */

import { h, inline, rich } from "../../../bot/web/page/dom.js";
import { seatName, seatsInOrder, tileRow } from "../../../bot/web/page/parts.js";

/** @typedef {{ kana: string, from: string, place: number }} Leaving The player's own discard, on its way. */

/** @param {MahjongTable} table @param {number} seat @param {Leaving | null} leaving */
function seatRow(table, seat, leaving) {
  const { seats, turn, dealer, discarder, hand } = table.view;
  const { points, discards, openWords, riichi } = seats[seat];
  const own = seat === table.frame.seat ? leaving : null;
  const tiles = own?.place === discards.length ? discards + own.kana : discards;
  const river = [...tiles].map((kana, place) => {
    const isLatest = place === tiles.length - 1 && (own ? true : !leaving && seat === discarder);
    const props = {
      key: place,
      "data-piece": `river-${seat}-${place}`,
      "data-from": own?.from ?? `seat-${seat}`,
    };
    return h(
      "span.tile",
      { ...props, is: { newest: isLatest, offered: isLatest && hand?.asked === "claim" } },
      kana,
    );
  });
  const label = table.text("touch.river", {
    name: table.frame.players[seat].name,
    tiles: [...discards].join(" "),
  });
  return h(
    ".seat",
    { key: seat, is: { turn: seat === turn } },
    h(
      ".who",
      {},
      seatName(table, seat),
      h(
        "span",
        {},
        points,
        seat === dealer && h("i", {}, table.text("touch.dealer")),
        riichi && h("i.riichi", {}, table.text("touch.riichi")),
      ),
    ),
    h(
      ".laid",
      { is: { crowded: tiles.length + openWords.join("").length > 19 } },
      openWords.map((word) => tileRow(word, { key: word, is: { open: true } })),
      h(".river", { role: "img", "aria-label": label }, river),
    ),
  );
}

/** @param {MahjongTable} table @param {Leaving | null} leaving */
export function rivers(table, leaving) {
  const { title, themes } = table.view;
  return [
    h(".heading", {}, h("p", {}, inline(themes)), h("p.small", { "data-anchor": "wall" }, title)),
    h(
      ".seats",
      {},
      seatsInOrder(table).map((seat) => seatRow(table, seat, leaving)),
    ),
  ];
}

/**
 * @param {MahjongTable} table
 * @param {Ballot} ballot
 * @param {Set<number> | null} rejected Null unless lines can be voted on one by one.
 */
export function ballotPanel(table, { title, words, lines, notes }, rejected) {
  const rows = lines.map((line, place) => {
    const click = () => {
      if (!rejected?.delete(place)) rejected?.add(place);
      table.redraw();
    };
    const isAccepted = !rejected?.has(place);
    const props = { key: place, "aria-pressed": isAccepted, on: { click } };
    return rejected
      ? h("button.asked-line", props, h("div", {}, rich(line)), isAccepted ? "⭕" : "❌")
      : rich(line);
  });
  return h(
    ".panel.ballot",
    {},
    h("h2", {}, title),
    h(
      ".shown",
      {},
      words.map((word) => tileRow(word)),
    ),
    h("p.small", {}, inline(table.view.themes)),
    rows,
    rich(notes),
  );
}

/** The winning hand, large, and then the others. @param {MahjongTable} table */
export function revealedHands(table) {
  const { winner = null, hands = [] } = table.view.revealed ?? {};
  const others = hands.map(
    (words, seat) =>
      seat !== winner &&
      h(
        ".other",
        {},
        seatName(table, seat),
        h(
          ".shown",
          {},
          words.map((word) => tileRow(word)),
        ),
      ),
  );
  const won = winner === null ? [] : hands[winner];
  const rows = won.map((word, place) =>
    tileRow(word, { vars: { before: won.slice(0, place).join("").length } }),
  );
  return [rows.length > 0 && h(".shown.winning", {}, rows), h(".others", {}, others)];
}
