// Majoris: pick a tile, tap a cell to see what that does, and confirm.

/** @import { Game } from "../../../bot/web/page/types.js" */
/** @import { Cell, Choice, Draft, Effect, MajorisTable, Spot } from "./view.js" */

import { h, rich } from "../../../bot/web/page/dom.js";
import { drag, isOver } from "../../../bot/web/page/drag.js";
import { action } from "../../../bot/web/page/parts.js";
import { toast } from "../../../bot/web/page/table.js";
import { art, board, isSameCell, spotNear, tileName, tilesOf } from "./board.js";
import { Camera } from "./camera.js";
import { seats, supply } from "./seats.js";

const SKULL = "K";

/** @implements {Game} */
class Majoris {
  /** @type {Draft | null} */
  #draft = null;
  /** Which of the hand's tiles the draft is for. */
  #place = 0;
  /** The bot's answer about the draft. @type {Effect | null} */
  #effect = null;
  /** Where a skull's material may go. @type {Spot[]} */
  #destinations = [];
  /** @type {Cell | undefined} */
  #aimedAt;
  #seen = { prompt: 0, visit: 0, tiles: 0, game: 0 };
  #table;
  #camera;

  /** @param {MajorisTable} table */
  constructor(table) {
    this.#table = table;
    this.#camera = new Camera(() => table.redraw());
  }

  update() {
    const { frame, visit, view } = this.#table;
    const [seen, tiles] = [this.#seen, tilesOf(view.position).size];
    if (frame.prompt !== seen.prompt) this.#draft = this.#effect = null;
    else if (visit !== seen.visit && this.#draft?.cell && !this.#table.isBusy)
      void this.#try(this.#draft);
    this.#seen = {
      prompt: frame.prompt,
      visit,
      tiles,
      game: seen.game + Number(tiles < seen.tiles),
    };
  }

  cancel() {
    void this.#try(null);
  }

  /** @param {unknown} answer */
  hint(answer) {
    const table = this.#table;
    return /** @type {{ text: string, draft: Draft | null }[]} */ (answer).map(
      ({ text, draft }) => {
        if (!draft) return rich(text);
        return action(table, text, () => {
          table.note = null;
          this.#place = table.view.hand.indexOf(draft.tile);
          this.#destinations = table.view.openCells.map((cell) => ({ cell }));
          void this.#try({ tile: draft.tile, cell: draft.cell, destination: draft.destination });
        });
      },
    );
  }

  /** @param {Draft | null} draft */
  async #try(draft) {
    const [table, hadACell] = [this.#table, this.#draft?.cell];
    [this.#draft, this.#effect] = [draft, null];
    table.sound("clack");
    table.redraw();
    if (!draft?.cell) {
      if (hadACell) void table.ask(null);
      return;
    }
    const { answer } = await table.ask({ type: "Draft", ...draft });
    if (draft !== this.#draft) return;
    this.#effect = /** @type {Effect | undefined} */ (answer) ?? null;
    if (this.#effect?.spots.length) this.#destinations = this.#effect.spots;
    table.redraw();
  }

  /** The material that a skull has taken, and must put somewhere. */
  get #moving() {
    const { view, constants } = this.#table;
    const taken =
      this.#draft?.tile === SKULL
        ? tilesOf(view.position).get(String(this.#draft.cell))
        : undefined;
    return taken && constants.materials.includes(taken.letter) ? taken.letter : "";
  }

  get #spots() {
    return this.#moving
      ? this.#destinations
      : (this.#table.view.options[this.#draft?.tile ?? ""]?.spots ?? []);
  }

  /** @param {Cell} cell */
  #choose(cell) {
    const draft = this.#draft;
    if (
      !draft ||
      this.#table.isBusy ||
      isSameCell(cell, this.#moving ? draft.destination : draft.cell)
    )
      return;
    if (!this.#moving)
      this.#destinations = this.#table.view.openCells.map((open) => ({ cell: open }));
    void this.#try(this.#moving ? { ...draft, destination: cell } : { tile: draft.tile, cell });
  }

  /** @param {number} place */
  #pick(place) {
    const { hand, options, mustScrap } = this.#table.view;
    const [tile, isPicked] = [hand[place], this.#draft && place === this.#place];
    if (!options[tile] || this.#table.isBusy) return;
    if (options[tile].whyNot && !mustScrap) return toast(options[tile].whyNot);
    this.#place = place;
    void this.#try(isPicked ? null : { tile });
  }

  /** @param {PointerEvent} press @param {number} place */
  #carry(press, place) {
    const table = this.#table;
    const [tile, { prompt }] = [table.view.hand[place], table.frame];
    if (!table.view.options[tile]?.spots.length || table.isBusy) return;
    drag(press, {
      over: (x, y) => {
        if (prompt !== table.frame.prompt) return;
        if (!this.#draft || this.#draft.cell || place !== this.#place) {
          this.#place = place;
          void this.#try({ tile });
        }
        const cell = isOver(document.querySelector(".window"), x, y)
          ? spotNear(this.#camera, this.#spots, x, y)?.cell
          : undefined;
        if (cell === this.#aimedAt) return;
        this.#aimedAt = cell;
        table.redraw();
      },
      end: (isDropped) => {
        const cell = this.#aimedAt;
        this.#aimedAt = undefined;
        if (isDropped && cell) this.#choose(cell);
        else table.redraw();
      },
    });
  }

  #board() {
    const [table, draft] = [this.#table, this.#draft];
    const position = this.#effect?.after ?? table.view.position;
    const tiles = tilesOf(position);
    const trying = [draft?.cell, draft?.destination].filter(
      (cell) => cell !== undefined && cell !== null,
    );
    const letters = [draft?.tile ?? "", this.#moving];
    trying.forEach((cell, step) => tiles.set(String(cell), { cell, letter: letters[step] }));
    const taken = draft?.destination ? `${draft.cell}${SKULL}` : `hand-${this.#place}`;
    const from = draft ? (draft.cell ? taken : "") : `seat-${position.trails.at(-1)?.[0]}`;
    const scene = {
      position,
      tiles,
      trying,
      from,
      spots: this.#spots,
      choose: (/** @type {Cell} */ cell) => this.#choose(cell),
    };
    return board(table, this.#camera, scene, this.#aimedAt, this.#seen.game);
  }

  #hand() {
    const table = this.#table;
    const { hand, options, mustScrap } = table.view;
    const tiles = hand.map((tile, place) => {
      const isPicked = Boolean(this.#draft) && place === this.#place;
      const is = {
        barred: options[tile]?.whyNot && !mustScrap,
        out: isPicked && this.#draft?.cell,
      };
      const props = {
        key: `${place}${tile}`,
        "data-piece": `hand-${place}`,
        "aria-label": tileName(table, tile),
        "aria-pressed": isPicked,
      };
      const pointerdown = (/** @type {PointerEvent} */ press) => this.#carry(press, place);
      return h("button.piece", {
        ...props,
        is,
        vars: art(tile),
        on: { click: () => this.#pick(place), pointerdown },
      });
    });
    return h(".hand", { role: "group", "aria-label": table.text("touch.hand") }, tiles);
  }

  #warnings() {
    const choices = this.#effect?.choices ?? [];
    const table = this.#table;
    const lines = choices.map((choice) => choice.text.split("\n"));
    const isShared = (/** @type {string} */ line) => lines.every((each) => each.includes(line));
    const own = choices.flatMap(({ payment }, place) =>
      lines[place].flatMap((line) =>
        isShared(line) ? [] : [`${tileName(table, payment ?? "")}: ${line}`],
      ),
    );
    return h(
      ".effect",
      { role: "status" },
      rich([...(lines[0] ?? []).filter(isShared), ...own].join("\n")),
    );
  }

  /** @param {Choice} choice */
  #confirm({ request, payment, isRisky }) {
    const table = this.#table;
    const plainLabel = table.text(isRisky ? "button.confirm_anyway" : "button.confirm");
    const label = payment
      ? `${isRisky ? "⚠️ " : ""}${table.text("touch.pay", { tile: tileName(table, payment) })}`
      : plainLabel;
    return action(table, label, () => table.act(request), isRisky ? "main" : "go");
  }

  #actions() {
    const [table, draft] = [this.#table, this.#draft];
    const { isReading, mustScrap, options } = table.view;
    if (isReading)
      return action(
        table,
        table.text("button.next_game"),
        () => table.act({ type: "Ready" }),
        "go",
      );
    if (!Object.keys(options).length) return [];
    if (mustScrap && draft) {
      const label = table.text("touch.scrap", { tile: tileName(table, draft.tile) });
      return action(table, label, () => table.act({ type: "Scrap", tile: draft.tile }), "main");
    }
    const back = () => this.#try(draft?.cell ? { tile: draft.tile } : null);
    const choices = this.#effect?.choices.map((choice) => this.#confirm(choice)) ?? [];
    return [
      action(table, table.text("button.back"), draft !== null && back),
      choices.length ? choices : action(table, table.text("button.confirm"), false, "go"),
    ];
  }

  draw() {
    const [table, draft] = [this.#table, this.#draft];
    const { question, options, mustScrap, isReading } = table.view;
    const step = this.#moving ? "destination" : draft?.tile === SKULL ? "target" : "where";
    return {
      stage: [seats(table), this.#board(), supply(table)],
      own: h(".holding", {}, this.#hand(), this.#warnings()),
      question:
        this.#effect?.text || (draft && !mustScrap ? table.text(`touch.${step}`) : question),
      aside: this.#effect?.text ? table.text("touch.like_this") : "",
      isAsked: isReading || Object.keys(options).length > 0,
      actions: this.#actions(),
    };
  }
}

/** @param {MajorisTable} table */
export const open = (table) => new Majoris(table);
