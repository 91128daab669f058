// Draws the rack, and carries its tiles.

/** @import { Arranging } from "./arranging.js" */
/** @import { Piece, Place } from "./rack.js" */
/** @import { MahjongTable } from "./view.js" */

import { h, inline } from "../../../bot/web/page/dom.js";
import { drag, isOver } from "../../../bot/web/page/drag.js";
import { lineForm, sendButton } from "../../../bot/web/page/parts.js";
import { isBegun, spell } from "./rack.js";

const SCALES = [1, 0.88, 0.76, 0.66, 0.56, 0.48];
/** In tiles' widths, from middle to middle. Any further is a gap. */
const SNUG = 1.25;

/** @param {string} selector */
const rectsOf = (selector) =>
  [...document.querySelectorAll(selector)].map((each) => ({
    each,
    rect: each.getBoundingClientRect(),
  }));

/** Tiles shrink until every word is on the shelf. @param {HTMLElement} shelf */
function fit(shelf) {
  const last = /** @type {HTMLElement} */ (shelf.lastElementChild);
  for (const scale of SCALES) {
    shelf.style.setProperty("--scale", String(scale));
    if (last.offsetTop + last.offsetHeight <= shelf.clientHeight) return;
  }
}

/** @param {number} x @param {number} y @param {number} carried @returns {Place | null} */
function placeAt(x, y, carried) {
  /** @param {{ rect: DOMRect }} target */
  const distance = ({ rect }) =>
    Math.hypot(rect.x + rect.width / 2 - x, 1.4 * (rect.y + rect.height / 2 - y));
  /** @param {string} selector */
  const nearest = (selector) =>
    rectsOf(selector)
      .sort((one, other) => distance(one) - distance(other))
      .at(0);
  if (isOver(document.querySelector(".shelf"), x, y, 16)) {
    const tile = nearest(`.shelf .tile:not([data-id="${carried}"])`);
    if (tile && distance(tile) < SNUG * tile.rect.width) {
      return {
        beside: Number(tile.each.getAttribute("data-id")),
        isAfter: x > tile.rect.x + tile.rect.width / 2,
      };
    }
    const before = rectsOf(".shelf .word").filter(
      ({ rect }) => y > rect.bottom || (y > rect.top && x > rect.left),
    );
    return { newWord: before.length };
  }
  const slot = isOver(document.querySelector(".tray"), x, y, 24) && nearest(".tray .slot");
  return slot ? { slot: Number(slot.each.getAttribute("data-slot")) } : null;
}

export class Shelf {
  /** @type {{ id: number, place: Place | null, mayDiscard: boolean, isInWell: boolean } | null} */
  carrying = null;
  #table;
  #arranging;
  #discard;

  /** @param {MahjongTable} table @param {Arranging} arranging @param {(piece: Piece) => void} discard */
  constructor(table, arranging, discard) {
    this.#table = table;
    this.#arranging = arranging;
    this.#discard = discard;
  }

  /** @param {Piece | undefined} piece */
  mayDiscard(piece) {
    return Boolean(piece?.isHeld && this.#table.view.hand?.discards.includes(piece.kana));
  }

  /** @param {PointerEvent} press @param {Piece} piece */
  #carry(press, piece) {
    const [table, arranging, { id }] = [this.#table, this.#arranging, piece];
    // A turn that arrives in mid-drag must not turn arranging into a discard.
    const prompt = this.mayDiscard(piece) && table.frame.prompt;
    drag(press, {
      over: (x, y) => {
        const mayDiscard = prompt === table.frame.prompt;
        const isInWell = mayDiscard && isOver(document.querySelector(".well"), x, y);
        const carrying = { id, place: placeAt(x, y, id), mayDiscard, isInWell };
        if (JSON.stringify(carrying) === JSON.stringify(this.carrying)) return;
        this.carrying = carrying;
        table.redraw();
      },
      end: (isDropped) => {
        const [{ place, isInWell } = {}, held] = [
          this.carrying ?? undefined,
          arranging.rack.piece(id),
        ];
        this.carrying = null;
        if (isDropped && held && isInWell && prompt === table.frame.prompt) this.#discard(held);
        else if (isDropped && held && place) arranging.edit((rack) => rack.move(held, place));
        else table.redraw();
      },
    });
  }

  /** Shift and an arrow slide a tile along its word. @param {KeyboardEvent} event @param {Piece} piece */
  #slide({ key, shiftKey }, piece) {
    const word = this.#arranging.rack.wordOf(piece.id) ?? [];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const neighbour = step && shiftKey && word[word.indexOf(piece) + step];
    if (neighbour)
      this.#arranging.edit((rack) => rack.move(piece, { beside: neighbour.id, isAfter: step > 0 }));
  }

  /** @param {Piece} piece */
  #tile(piece) {
    const [table, { picked, fresh }, { id, kana, isHeld }] = [this.#table, this.#arranging, piece];
    const place = this.carrying?.place;
    const side =
      place && "beside" in place && place.beside === id
        ? place.isAfter
          ? "after"
          : "before"
        : "alone";
    const key = isHeld ? id === fresh && "touch.fresh_tile" : "touch.wanted_tile";
    const { discarder, hand } = table.view;
    /** @param {MouseEvent} event */
    const click = (event) => {
      event.stopPropagation();
      const { x, width } = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
      this.#arranging.tap(piece, !event.detail || event.clientX > x + width * 0.4);
    };
    const props = {
      ...{ key: id, "data-id": id, "data-piece": `tile-${id}`, "aria-pressed": id === picked },
      "data-from":
        id === fresh ? (hand?.asked === "typing" ? `seat-${discarder}` : "wall") : undefined,
      "aria-label": key ? table.text(key, { tile: kana }) : kana,
      is: { wanted: !isHeld, fresh: id === fresh, lifted: id === this.carrying?.id, [side]: true },
    };
    const pointerdown = (/** @type {PointerEvent} */ press) => this.#carry(press, piece);
    return h(
      "button.tile",
      { ...props, on: { click, pointerdown, keydown: (event) => this.#slide(event, piece) } },
      kana,
    );
  }

  /** @param {Piece[]} word @param {number} place */
  #word(word, place) {
    const tiles = spell(word);
    const laid = isBegun(word)
      ? this.#table.view.hand?.words.find((each) => each.tiles === tiles)
      : undefined;
    const mark = laid?.mark ?? (word.length > 1 && !isBegun(word) ? "reject" : "");
    const spelling = laid && laid.spelling !== tiles ? ` ${laid.spelling}` : "";
    const label = mark ? this.#table.text(`touch.mark_${mark}`) + spelling : "";
    const target = this.carrying?.place;
    const is = {
      [mark || "unmarked"]: true,
      parted: target && "newWord" in target && target.newWord === place,
    };
    return h(
      ".word",
      { key: place, is, role: "group", "aria-label": `${tiles} ${label}` },
      h(
        ".tiles",
        {},
        word.map((piece) => this.#tile(piece)),
      ),
      h("span.mark", { key: label }, label),
    );
  }

  #wantedSheet() {
    const [table, arranging] = [this.#table, this.#arranging];
    const kinds = [...table.constants.chart.join("")].map((kana) => {
      if (kana === " ") return h("span");
      const click = () => [table.open(null), arranging.want(kana)];
      return h("button.tile", { on: { click } }, kana);
    });
    /** @param {string} text */
    const submit = (text) => {
      table.open(null);
      arranging.send();
      if (text) void arranging.ask({ type: "TypeWords", text, replaces: false });
    };
    return [
      h("h2", {}, table.text("touch.pick_wanted")),
      h(".kinds", {}, kinds),
      lineForm({
        label: table.text("touch.type_word"),
        submit,
        button: sendButton(table.text("touch.send")),
      }),
    ];
  }

  #tools() {
    const [table, arranging] = [this.#table, this.#arranging];
    const [piece, word] = [arranging.pickedPiece, arranging.rack.wordOf(arranging.picked)];
    /** @param {string} name @param {unknown} isUsable @param {() => void} click */
    const tool = (name, isUsable, click) =>
      h("button", { disabled: !isUsable, on: { click } }, table.text(`touch.${name}`));
    return h(
      ".tools",
      {},
      tool("wanted", true, () => table.open(() => this.#wantedSheet())),
      tool("split", word && word.at(-1) !== piece, () =>
        arranging.edit((rack) => piece && rack.splitAfter(piece)),
      ),
      tool("take_out", word, () => arranging.edit((rack) => piece && rack.takeOut(piece))),
      tool("undo", arranging.earlier.length, () => arranging.undo()),
    );
  }

  draw() {
    const [table, arranging] = [this.#table, this.#arranging];
    const { words, tray } = arranging.rack;
    const place = this.carrying?.place;
    const isAimedAt = place && "newWord" in place && place.newWord === words.length;
    const spot = {
      "aria-label": table.text("touch.new_word"),
      "aria-pressed": arranging.isStarting,
      is: { aimed: isAimedAt },
    };
    const slots = tray.map((piece, slot) => {
      const is = { aimed: place && "slot" in place && place.slot === slot };
      return h(
        ".slot",
        { key: slot, "data-slot": slot, is, on: { click: () => arranging.tapSlot(slot) } },
        piece && this.#tile(piece),
      );
    });
    return [
      h(
        ".shelf",
        {
          role: "group",
          "aria-label": table.text("touch.shelf"),
          after: fit,
          on: { click: () => arranging.tapShelf() },
        },
        words.map((word, number) => this.#word(word, number)),
        !words.length && h("p.empty", {}, table.text("touch.shelf_empty")),
        table.view.wordLimit && h("p.limit", {}, inline(table.view.wordLimit)),
        h("button.spot", spot, "＋"),
      ),
      this.#tools(),
      h(".tray", { role: "group", "aria-label": table.text("touch.tray") }, slots),
    ];
  }
}
