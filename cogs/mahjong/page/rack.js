// Where a player's tiles lie: in words on the shelf, or loose in the tray. It knows no rules.

/** @typedef {{ id: number, kana: string, isHeld: boolean }} Piece A tile, or a wanted one. */
/** @typedef {{ slot: number } | { beside: number, isAfter: boolean } | { newWord: number }} Place */
/** @typedef {{ tiles: string, gaps: number[], spelling: string, mark: string }} LaidWord */
/** @typedef {{ words: Piece[][], tray: (Piece | null)[] }} Saved */

const SLOTS = 14;

/** @param {Piece[]} word */
export const spell = (word) => word.map(({ kana }) => kana).join("");

/** Whether the bot is told of it. A lone tile is only on its way to being a word. @param {Piece[]} word */
export const isBegun = (word) => word.length > 1 && word[0].kana !== "ー";

export class Rack {
  /** @type {Piece[][]} */
  words = [];
  /** @type {(Piece | null)[]} */
  tray = Array(SLOTS).fill(null);
  #lastId = 0;

  /** @param {Saved} [saved] */
  constructor(saved) {
    Object.assign(this, structuredClone(saved));
    this.#lastId = Math.max(0, ...this.pieces.map(({ id }) => id));
  }

  /** @returns {Saved} */
  get saved() {
    return structuredClone({ words: this.words, tray: this.tray });
  }

  get pieces() {
    return [...this.words.flat(), ...this.tray.filter((piece) => piece !== null)];
  }

  get rows() {
    return this.words.filter(isBegun).map(spell);
  }

  /** @param {number | null} id */
  piece(id) {
    return this.pieces.find((piece) => piece.id === id);
  }

  /** @param {number | null} id */
  wordOf(id) {
    return this.words.find((word) => word.some((piece) => piece.id === id));
  }

  /** @param {string} kana @param {boolean} isHeld @returns {Piece} */
  make(kana, isHeld) {
    return { id: ++this.#lastId, kana, isHeld };
  }

  /** It may leave a word empty. @param {Piece} piece */
  #lift(piece) {
    this.words = this.words.map((word) => word.filter((each) => each !== piece));
    this.tray = this.tray.map((each) => (each === piece ? null : each));
  }

  /** Its neighbours slide towards the nearest free slot. @param {Piece} piece @param {number} slot */
  #putInTray(piece, slot) {
    const free = this.tray.flatMap((each, place) => (each ? [] : [place]));
    const [nearest] = free.sort((one, other) => Math.abs(one - slot) - Math.abs(other - slot));
    if (nearest !== undefined) this.tray.splice(nearest, 1);
    this.tray.splice(slot, 0, piece);
  }

  /** A wanted tile that is put in the tray is gone. @param {Piece} piece @param {Place} place */
  move(piece, place) {
    if ("beside" in place && (place.beside === piece.id || !this.wordOf(place.beside))) return;
    this.#lift(piece);
    if ("newWord" in place) {
      this.words.splice(place.newWord, 0, [piece]);
    } else if ("beside" in place) {
      const word = this.wordOf(place.beside) ?? [];
      word.splice(
        word.findIndex(({ id }) => id === place.beside) + Number(place.isAfter),
        0,
        piece,
      );
    } else if (piece.isHeld) {
      this.#putInTray(piece, place.slot);
    }
    this.words = this.words.filter((word) => word.length);
  }

  /** @param {Piece} piece */
  takeOut(piece) {
    this.move(piece, { slot: Math.max(0, this.tray.indexOf(null)) });
  }

  /** @param {Piece} piece */
  splitAfter(piece) {
    this.words = this.words.flatMap((word) => {
      const end = word.indexOf(piece) + 1;
      return end && end < word.length ? [word.slice(0, end), word.slice(end)] : [word];
    });
  }

  /** A word keeps its place, as a wanted tile. @param {Piece} piece */
  lose(piece) {
    const word = this.wordOf(piece.id) ?? [];
    if (isBegun(word)) word[word.indexOf(piece)] = this.make(piece.kana, false);
    else this.#lift(piece);
    this.words = this.words.filter((each) => each.length);
  }

  /** Come to hold just these tiles, moving as little as may be. Gives the new ones. @param {string} tiles */
  hold(tiles) {
    const missing = [...tiles];
    for (const piece of this.pieces.filter(({ isHeld }) => isHeld)) {
      if (missing.includes(piece.kana)) missing.splice(missing.indexOf(piece.kana), 1);
      else this.lose(piece);
    }
    return missing.map((kana) => {
      const piece = this.make(kana, true);
      const word = this.words.find((each) => each.some((gap) => !gap.isHeld && gap.kana === kana));
      if (word) word[word.findIndex((gap) => !gap.isHeld && gap.kana === kana)] = piece;
      else
        this.#putInTray(
          piece,
          missing.length > 1 ? this.tray.indexOf(null) : this.tray.lastIndexOf(null),
        );
      return piece;
    });
  }

  /** Take the bot's words, where they were changed elsewhere. @param {LaidWord[]} all */
  adopt(all) {
    const laid = all.filter(({ tiles }) => tiles.length > 1);
    const ours = this.words
      .filter(isBegun)
      .map((word) => [spell(word), word.flatMap(({ isHeld }, place) => (isHeld ? [] : [place]))]);
    if (JSON.stringify(ours) === JSON.stringify(laid.map(({ tiles, gaps }) => [tiles, gaps])))
      return;
    const others = this.words.filter((word) => !isBegun(word));
    const spare = [...this.words.filter(isBegun).flat(), ...this.tray, ...others.flat()].filter(
      (piece) => piece !== null,
    );
    const words = laid.map(({ tiles, gaps }) =>
      [...tiles].map((kana, place) => {
        const isHeld = !gaps.includes(place);
        const found = spare.findIndex((piece) => piece.kana === kana && piece.isHeld === isHeld);
        return found < 0 ? this.make(kana, false) : spare.splice(found, 1)[0];
      }),
    );
    this.tray = this.tray.map((piece) => (piece && spare.includes(piece) ? piece : null));
    this.words = [...words, ...others.map((word) => word.filter((piece) => spare.includes(piece)))];
    this.words = this.words.filter((word) => word.length);
    for (const piece of spare) if (!this.pieces.includes(piece)) this.takeOut(piece);
  }
}
