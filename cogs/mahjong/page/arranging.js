// The player's rack as they change it. It moves at once, and the bot hears of it a moment later.

/** @import { Piece, Place, Saved } from "./rack.js" */
/** @import { MahjongTable } from "./view.js" */

import { Rack } from "./rack.js";

const PAUSE_MS = 450;
/** After this, a tap on a loose tile is for a discard again, and no longer goes on the word. */
const SPELLING_MS = 5000;

export class Arranging {
  rack = new Rack();
  /** The piece that is picked up. On the shelf, the next tile tapped goes after it. @type {number | null} */
  picked = null;
  /** Whether the next tile tapped starts a word. */
  isStarting = false;
  /** The piece that has just been drawn, or is being claimed. @type {number | null} */
  fresh = null;
  /** @type {Saved[]} */
  earlier = [];
  /** A tile that is shown as discarded before the bot has said so. */
  leaving = "";
  #deal = "";
  #isUnsent = false;
  #unanswered = 0;
  #timer = 0;
  #spellingTimer = 0;
  #table;

  /** @param {MahjongTable} table */
  constructor(table) {
    this.#table = table;
  }

  /** Whether the bot has the words as they lie. */
  get isSettled() {
    return !this.#isUnsent && !this.#unanswered;
  }

  get pickedPiece() {
    return this.rack.piece(this.picked);
  }

  /** Bring the rack into line with the latest frame. */
  update() {
    const { view, frame, pass } = this.#table;
    if (!view.hand || this.leaving) return;
    const deal = `${frame.table} ${view.deal}`;
    if (deal !== this.#deal) {
      const kept = /** @type {{ deal: string, rack: Saved, isUnsent: boolean } | null} */ (
        this.#table.recall(`rack-${pass}`)
      );
      this.rack = new Rack(kept?.deal === deal ? kept.rack : undefined);
      this.#isUnsent = kept?.deal === deal && kept.isUnsent;
      [this.#deal, this.earlier, this.picked, this.isStarting] = [deal, [], null, false];
      this.send();
    }
    const { tiles, words, fresh } = view.hand;
    const added = this.rack.hold(tiles);
    if (this.isSettled) this.rack.adopt(words);
    const likely = [...this.rack.pieces, this.rack.piece(this.fresh), ...added];
    this.fresh = likely.findLast((piece) => piece?.isHeld && piece.kana === fresh)?.id ?? null;
    this.#store();
  }

  #store() {
    const { frame, pass } = this.#table;
    const kept = { deal: this.#deal, rack: this.rack.saved, isUnsent: !this.isSettled };
    this.#table.remember(`rack-${pass}`, frame.leaving ? kept : null);
  }

  /** Now, as before any move that depends on the words. */
  send() {
    clearTimeout(this.#timer);
    if (!this.#isUnsent) return;
    this.#isUnsent = false;
    void this.ask({ type: "LayTiles", rows: this.rack.rows });
  }

  /** Have the bot change the words. @param {object} request */
  async ask(request) {
    this.#unanswered++;
    await this.#table.actAnyTime(request, ({ code }) => code === "not_now");
    this.#unanswered--;
    this.update();
    this.#table.redraw();
  }

  /** @param {() => void} change */
  #change(change) {
    const rows = String(this.rack.rows);
    change();
    if (rows !== String(this.rack.rows) || this.#isUnsent) {
      this.#isUnsent = true;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.send(), PAUSE_MS);
    }
    this.#store();
    this.#table.sound("clack");
    this.#table.redraw();
  }

  /** @param {(rack: Rack) => void} edit @param {number | null} [picked] What is picked up afterwards. */
  edit(edit, picked = null) {
    this.earlier.push(this.rack.saved);
    [this.picked, this.isStarting] = [picked, false];
    clearTimeout(this.#spellingTimer);
    this.#spellingTimer = setTimeout(() => this.#table.sheet || this.pick(null), SPELLING_MS);
    this.#change(() => edit(this.rack));
  }

  undo() {
    const tiles = this.rack.pieces.flatMap(({ kana, isHeld }) => (isHeld ? [kana] : [])).join("");
    this.picked = null;
    this.#change(() => {
      this.rack = new Rack(this.earlier.pop());
      this.rack.hold(tiles);
    });
  }

  /** @param {number | null} picked @param {boolean} [isStarting] */
  pick(picked, isStarting = false) {
    clearTimeout(this.#spellingTimer);
    [this.picked, this.isStarting] = [picked, isStarting];
    this.#table.redraw();
  }

  /** Where the next tile goes, if a word is being spelt. @returns {Place | null} */
  get #nextPlace() {
    if (this.picked !== null && this.rack.wordOf(this.picked))
      return { beside: this.picked, isAfter: true };
    return this.isStarting ? { newWord: this.rack.words.length } : null;
  }

  get #pickedLoose() {
    return this.rack.wordOf(this.picked) ? undefined : this.pickedPiece;
  }

  /** @param {Piece} piece @param {boolean} isAfter Which side of it was tapped. */
  tap(piece, isAfter) {
    const [place, loose, isLaid] = [this.#nextPlace, this.#pickedLoose, this.rack.wordOf(piece.id)];
    if (!isLaid && place) this.edit((rack) => rack.move(piece, place), piece.id);
    else if (isLaid && loose) this.edit((rack) => rack.move(loose, { beside: piece.id, isAfter }));
    else this.pick(piece.id === this.picked ? null : piece.id);
  }

  tapShelf() {
    const loose = this.#pickedLoose;
    if (loose) this.edit((rack) => rack.move(loose, { newWord: rack.words.length }), loose.id);
    else this.pick(null, !this.isStarting);
  }

  /** @param {number} slot */
  tapSlot(slot) {
    const loose = this.#pickedLoose;
    if (loose) this.edit((rack) => rack.move(loose, { slot }));
    else this.pick(null);
  }

  /** With no word picked, it ends the last one. @param {string} kana */
  want(kana) {
    const last = this.rack.words.at(-1)?.at(-1);
    const place = this.#nextPlace ?? (last ? { beside: last.id, isAfter: true } : { newWord: 0 });
    const piece = this.rack.tray.find((each) => each?.kana === kana) ?? this.rack.make(kana, false);
    this.edit((rack) => rack.move(piece, place), piece.id);
  }
}
