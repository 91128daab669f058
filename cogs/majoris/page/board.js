// Draws a position: its tiles, areas and markers, and the cells on offer.

/** @import { Bounds, Camera } from "./camera.js" */
/** @import { Area, Cell, MajorisTable, Position, Spot } from "./view.js" */

import { h } from "../../../bot/web/page/dom.js";

/** In the order of tiles.svg. */
const TILES = "MFOCXPKS";
/** With their colours, these match the seats' signs in the bot's text. */
const SIGNS = "●■★♥";
const SIDES = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/** @param {Cell | null | undefined} one @param {Cell | null | undefined} other */
export const isSameCell = (one, other) => Boolean(one) && String(one) === String(other);

/** @param {Cell} cell */
const at = ([x, y]) => ({ x, y });

/** @param {string} letter */
export const art = (letter) => ({ art: TILES.indexOf(letter), ground: `var(--ground-${letter})` });

/** @param {MajorisTable} table @param {string} letter */
export const tileName = (table, letter) =>
  letter === "S" ? "🧙" : table.text(`tile.${table.constants.names[letter]}`);

/** @param {number} seat */
export const seatSign = (seat) =>
  h("span.sign", { "data-seat": seat, "aria-hidden": true }, `${SIGNS[seat]}\ufe0e`);

/** @param {Position} position @returns {Map<string, { cell: Cell, letter: string }>} */
export function tilesOf({ board: { rows, left, top } }) {
  const cells = rows.flatMap((row, y) =>
    [...row].map((letter, x) => ({ cell: /** @type {Cell} */ ([x + left, y + top]), letter })),
  );
  return new Map(cells.flatMap((tile) => (tile.letter === "." ? [] : [[String(tile.cell), tile]])));
}

/** With room for the next tile, wherever the frame allows one. @param {MajorisTable} table @returns {Bounds} */
function boundsOf({ view: { position, frame } }) {
  const { rows, left, top } = position.board;
  const [width, height] = [rows[0].length, rows.length];
  const [across, down] = [width, height].map((side) => (frame && side >= frame ? 0.2 : 1.1));
  return {
    left: left - across,
    top: top - down,
    right: left + width + across,
    bottom: top + height + down,
  };
}

/** @param {Area} area @param {Set<string>} busy Cells that the plaque should keep clear of. */
function outline({ cells, owner, points, material }, busy) {
  const inside = new Set(cells.map(String));
  const owned = { "data-seat": owner ?? undefined, "data-material": material };
  const edges = cells.map(([x, y]) => {
    const is = Object.fromEntries(
      Object.entries(SIDES).map(([side, [dx, dy]]) => [
        side,
        !inside.has(String([x + dx, y + dy])),
      ]),
    );
    return h(".cell.edge", { key: `${x},${y}`, is, vars: { x, y }, ...owned });
  });
  const cell = cells.find((each) => !busy.has(String(each))) ?? cells[0];
  const plaque = h("b", { key: points }, owner !== null && `${SIGNS[owner]}\ufe0e`, points);
  return [edges, h(".cell.plaque", { key: String(cells[0]), vars: at(cell), ...owned }, plaque)];
}

/** @param {MajorisTable} table @param {Position} position @param {Cell} cell */
function cellName(table, { board }, [x, y]) {
  return table.text("touch.cell", { column: x - board.left + 2, row: y - board.top + 2 });
}

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {ReturnType<typeof tilesOf>} tiles With the move that is being tried.
 * @property {Cell[]} trying
 * @property {string} from Where a new tile flies in from.
 * @property {Spot[]} spots
 * @property {(cell: Cell) => void} choose
 */

/** @param {MajorisTable} table @param {Scene} scene */
function pieces(table, { position, tiles, trying, from }) {
  const { areas, markers, trails, latest } = position;
  const { players } = table.frame;
  const laid = [...tiles].map(([key, { cell, letter }]) => {
    const area = areas.find(({ cells }) => cells.some((each) => isSameCell(each, cell)));
    const about = area && [
      table.text("touch.area", { size: area.cells.length, points: area.points }),
      players[area.owner ?? -1]?.name,
    ];
    const label = [tileName(table, letter), cellName(table, table.view.position, cell), about]
      .flat()
      .filter(Boolean)
      .join(", ");
    const is = {
      trying: trying.some((each) => isSameCell(each, cell)),
      newest: !trying.length && latest.some((each) => isSameCell(each, cell)),
    };
    const props = {
      key: key + letter,
      "data-piece": key + letter,
      "data-from": from,
      role: "img",
      "aria-label": label,
    };
    return h(".cell.piece", { ...props, is, vars: { ...at(cell), ...art(letter) } });
  });
  const busy = new Set([...markers.map(({ cell }) => cell), ...trying, ...latest].map(String));
  return [
    laid,
    h("div", { "aria-hidden": true }, [
      trails.map(([seat, cell]) =>
        h(".cell.trail", { key: `${seat} ${cell}`, "data-seat": seat, vars: at(cell) }),
      ),
      areas.map((area) => outline(area, busy)),
      markers.map(({ seat, cell, face_up }) =>
        h(
          ".cell.marker",
          { key: String(cell), is: { flipped: !face_up }, vars: at(cell) },
          seatSign(seat),
        ),
      ),
    ]),
  ];
}

/** The cell on offer that is nearest to a point of the screen. @param {Camera} camera @param {Spot[]} spots @param {number} x @param {number} y */
export function spotNear(camera, spots, x, y) {
  const [column, row] = camera.pointAt(x, y);
  const distance = (/** @type {Spot} */ { cell }) =>
    Math.hypot(cell[0] + 0.5 - column, cell[1] + 0.5 - row);
  return spots
    .filter((spot) => distance(spot) < 0.95)
    .sort((one, other) => distance(one) - distance(other))
    .at(0);
}

/** @param {MajorisTable} table @param {Camera} camera @param {Scene} scene @param {Cell | undefined} aimedAt @param {number} game */
export function board(table, camera, scene, aimedAt, game) {
  const { spots, choose, trying, tiles } = scene;
  const { frame, position } = table.view;
  const buttons = spots.map(({ cell, effect = "", owner }) => {
    const isChosen = trying.some((each) => isSameCell(each, cell));
    const letter = tiles.get(String(cell))?.letter;
    const label = [cellName(table, position, cell), letter && tileName(table, letter), effect]
      .filter(Boolean)
      .join(", ");
    /** @param {MouseEvent} event */
    const click = (event) => [event.stopPropagation(), choose(cell)];
    const focus = (/** @type {FocusEvent} */ { target }) =>
      /** @type {Element} */ (target).matches(":focus-visible") && camera.reveal(cell);
    const is = {
      loss: effect.startsWith("−"),
      gain: effect.startsWith("+"),
      aimed: isSameCell(cell, aimedAt),
    };
    const props = {
      key: String(cell),
      "data-cell": String(cell),
      "aria-label": label,
      "aria-pressed": isChosen,
      is,
      vars: at(cell),
    };
    const sign = owner !== undefined && table.frame.players.length > 1 && seatSign(owner);
    return h(
      "button.cell.spot",
      { ...props, on: { click, focus } },
      effect && !isChosen && h("span", {}, sign, effect),
    );
  });
  const { rows, left, top } = position.board;
  const is = { upright: frame && rows[0].length >= frame, level: frame && rows.length >= frame };
  const fence = h(".cell.fence", {
    is,
    vars: { x: left, y: top, columns: rows[0].length, rows: rows.length },
  });
  /** @param {MouseEvent} event */
  const click = ({ clientX, clientY }) => {
    const spot = spotNear(camera, spots, clientX, clientY);
    if (spot) choose(spot.cell);
  };
  const zoom = table.text(camera.isZoomed ? "touch.whole" : "touch.zoom_in");
  return h(
    ".forest",
    { is: { taking: !trying.length && spots.some(({ cell }) => tiles.has(String(cell))) } },
    h(
      ".window",
      {
        ...{ role: "group", "aria-label": table.text("touch.board") },
        after: (window) => camera.fit(window, boundsOf(table), game),
        on: {
          click,
          pointerdown: (event) => camera.press(event),
          wheel: (event) => camera.wheel(event),
        },
      },
      h(".ground", {}, fence, pieces(table, scene), buttons),
    ),
    h(
      "button.zoom",
      { "aria-label": zoom, title: zoom, on: { click: () => camera.toggle() } },
      camera.isZoomed ? "−" : "＋",
    ),
  );
}
