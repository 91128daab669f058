// Hiragana mahjong: what the player is asked, and their answers.

/** @import { Done, Game } from "../../../bot/web/page/types.js" */
/** @import { Piece } from "./rack.js" */
/** @import { Leaving } from "./rivers.js" */
/** @import { Ballot, Hand, MahjongTable } from "./view.js" */

import { h, rich } from "../../../bot/web/page/dom.js";
import { bubble } from "../../../bot/web/page/motion.js";
import { action, appealButtons, argueButton } from "../../../bot/web/page/parts.js";
import { Arranging } from "./arranging.js";
import { Check } from "./check.js";
import { ballotPanel, revealedHands, rivers } from "./rivers.js";
import { Shelf } from "./shelf.js";

const UNVOUCHED = ["nobody_to_vote", "rare_short_word"];

/** @implements {Game} */
class Mahjong {
  /** @type {Check | null} */
  #check = null;
  /** @type {Leaving | null} */
  #leaving = null;
  /** A call that was refused only for want of voters. @type {{ text: string, why: string } | null} */
  #unvouched = null;
  /** @type {Set<number>} */
  #rejected = new Set();
  #prompt = 0;
  #table;
  #arranging;
  #shelf;
  #seats;

  /** @param {MahjongTable} table */
  constructor(table) {
    this.#table = table;
    this.#seats = table.view.seats;
    this.#arranging = new Arranging(table);
    this.#shelf = new Shelf(table, this.#arranging, (piece) => void this.#discard(piece));
  }

  update() {
    const table = this.#table;
    const { frame, view } = table;
    if (frame.prompt !== this.#prompt) {
      this.#unvouched = null;
      this.#rejected.clear();
    }
    this.#prompt = frame.prompt;
    this.#arranging.update();
    const aims = view.hand?.aims ?? [];
    if (this.#check && !aims.includes(this.#check.aim)) this.#setCheck("");
    if (aims.includes("ron") && !this.#check) this.#setCheck("ron");
    if (!frame.halt) void this.#check?.refresh();
    view.seats.forEach(({ riichi, openWords }, seat) => {
      const before = this.#seats[seat];
      if (riichi && !before.riichi) bubble(`${table.text("touch.riichi")}!`, seat);
      if (openWords.length > before.openWords.length) bubble(`${table.text("button.call")}!`, seat);
    });
    this.#seats = view.seats;
  }

  cancel() {
    this.#arranging.pick(null);
  }

  /** @param {unknown} answer */
  hint(answer) {
    const table = this.#table;
    const { text, request } = /** @type {{ text: string, request: object | null }} */ (answer);
    const use = () => {
      table.note = null;
      this.#arranging.send();
      if (request) void this.#arranging.ask(request);
      table.redraw();
    };
    return [rich(text), request && action(table, table.text("button.use"), use)];
  }

  /** @param {string} aim Empty for none. */
  #setCheck(aim) {
    this.#check?.close();
    this.#check = aim ? new Check(this.#table, this.#arranging, aim) : null;
  }

  /** @param {object} request @param {(done: Done) => boolean} [isHandled] */
  #act(request, isHandled) {
    this.#arranging.send();
    return this.#table.act(request, isHandled);
  }

  /** The tile goes at once, and comes back if the bot refuses. @param {Piece} piece */
  async #discard(piece) {
    const [table, arranging] = [this.#table, this.#arranging];
    if (table.isBusy) return table.redraw();
    const place = table.view.seats[table.frame.seat ?? 0].discards.length;
    this.#leaving = { kana: piece.kana, from: `tile-${piece.id}`, place };
    [arranging.leaving, arranging.picked, arranging.isStarting] = [piece.kana, null, false];
    arranging.rack.lose(piece);
    table.sound("clack");
    await this.#act({ type: "DiscardTile", tile: piece.kana });
    [this.#leaving, arranging.leaving] = [null, ""];
    arranging.update();
    table.redraw();
  }

  /** A declaration has a clock of its own. @param {Hand} hand @param {string} aim */
  #beginCheck(hand, aim) {
    this.#arranging.send();
    if (hand.asked === "turn" && !hand.isDeclaring)
      void this.#act({ type: "Reserve", purpose: aim });
    this.#setCheck(aim);
    void this.#check?.refresh();
    this.#table.redraw();
  }

  /** @param {string} text @param {string} [appeal] */
  async #call(text, appeal = "") {
    const isUnvouched = (/** @type {Done} */ { code = "" }) => UNVOUCHED.includes(code);
    const done = await this.#act({ type: "CallWith", text, appeal }, isUnvouched);
    this.#unvouched = isUnvouched(done) ? { text, why: done.why ?? "" } : null;
    this.#table.redraw();
  }

  /** @param {string} name @param {object | false} request @param {"" | "main" | "go"} [tone] */
  #button(name, request, tone) {
    return action(
      this.#table,
      this.#table.text(`button.${name}`),
      request && (() => this.#act(request)),
      tone,
    );
  }

  /** @param {Hand} hand */
  #onATurn(hand) {
    const table = this.#table;
    const aims = hand.aims.map((aim) =>
      action(table, table.text(`button.${aim}`), () => this.#beginCheck(hand, aim)),
    );
    if (hand.asked === "tenpai") return [this.#button("noten", { type: "Decline" }), aims];
    const picked = this.#arranging.pickedPiece;
    const piece = this.#shelf.mayDiscard(picked) ? picked : undefined;
    const label = piece
      ? table.text("touch.discard", { tile: piece.kana })
      : table.text("touch.discard_which");
    return [
      hand.mayWait && this.#button("wait", { type: "Reserve", purpose: "tsumo" }),
      aims,
      action(table, label, piece !== undefined && (() => this.#discard(piece)), "main"),
    ];
  }

  /** @param {Hand} hand */
  #onADiscard(hand) {
    const table = this.#table;
    const decline = this.#button(hand.asked === "claim" ? "pass" : "back_out", { type: "Decline" });
    const unvouched = this.#unvouched;
    if (unvouched)
      return [
        decline,
        appealButtons(table, table.view.countLabel, (appeal) => this.#call(unvouched.text, appeal)),
      ];
    const ron = this.#button(
      "ron",
      hand.mayRon && { type: "Reserve", purpose: "ron" },
      hand.standing === "held" ? "go" : "",
    );
    const words = this.#arranging.isSettled ? hand.calls : [];
    const calls = words.map((word) =>
      action(table, table.text("button.call_with", { word }), () => this.#call(word), "main"),
    );
    if (hand.asked === "typing")
      return [decline, calls.length ? calls.slice(0, 2) : this.#button("call", false, "main")];
    const isPlain = hand.standing === "held" && calls.length === 1;
    return [
      decline,
      isPlain ? calls : this.#button("call", hand.mayCall && { type: "Reserve", purpose: "call" }),
      ron,
    ];
  }

  /** @param {Ballot} ballot */
  #onABallot({ role, mayArgue, lines }) {
    const table = this.#table;
    if (role === "claimant") {
      const count = action(
        table,
        table.view.countLabel,
        () => this.#act({ type: "CountIt" }),
        "main",
      );
      return [
        mayArgue && argueButton(table),
        table.view.hand?.asked === "appeal" && [
          this.#button("stop_waiting", { type: "Decline" }),
          count,
        ],
      ];
    }
    if (role !== "voter" || !table.may("vote")) return [];
    const [rejected, isOne] = [[...this.#rejected], lines.length === 1];
    const label = table.text(
      rejected.length ? "touch.send_vote" : isOne ? "button.accept_one" : "button.accept",
    );
    return [
      this.#button(isOne ? "reject" : "refuse", { type: "Vote", rejected: [...lines.keys()] }),
      action(table, label, () => this.#act({ type: "Vote", rejected }), "go"),
    ];
  }

  /** @param {Hand} hand @param {Check} check */
  #onTheCheck(hand, check) {
    const table = this.#table;
    const back = () => {
      this.#setCheck("");
      void table.ask(null);
      table.redraw();
    };
    if (check.aim !== "ron")
      return [action(table, table.text("button.back"), back), check.actions()];
    const call = hand.mayCall && this.#button("call", { type: "Reserve", purpose: "call" });
    return [this.#button("back_out", { type: "Decline" }), call, check.actions()];
  }

  #actions() {
    const table = this.#table;
    const { hand, ballot, revealed } = table.view;
    if (ballot) return this.#onABallot(ballot);
    if (!hand) return [];
    if (revealed) return hand.asked && this.#button("next_hand", { type: "Next" }, "go");
    if (this.#check) return this.#onTheCheck(hand, this.#check);
    if (hand.asked === "turn" || hand.asked === "tenpai") return this.#onATurn(hand);
    if (hand.asked) return this.#onADiscard(hand);
    const label = table.text(hand.wantedOnly ? "button.ask_all" : "button.wanted_only");
    const change = () => table.actAnyTime({ type: "SetWantedOnly", on: !hand.wantedOnly });
    // Pass stands at the other end, so that a late tap on that does not land here.
    return h(".idle", {}, action(table, label, change));
  }

  draw() {
    const table = this.#table;
    const { hand, ballot, revealed, question } = table.view;
    const { mayDiscard, isInWell } = this.#shelf.carrying ?? {};
    const mayPickLines = ballot?.role === "voter" && ballot.lines.length > 1 && table.may("vote");
    const isTimed = hand?.going && table.frame.countdown && !this.#check;
    return {
      stage: [
        rivers(table, this.#leaving),
        ballot && ballotPanel(table, ballot, mayPickLines ? this.#rejected : null),
        this.#check?.panel(),
        mayDiscard &&
          !this.#check &&
          h(".well", { is: { aimed: isInWell } }, table.text("touch.well")),
      ],
      own: hand && !revealed && this.#shelf.draw(),
      question: this.#unvouched?.why ?? this.#check?.heading ?? question,
      aside: isTimed ? table.text("touch.going", { tile: hand.going }) : "",
      isAsked: Boolean(hand?.asked) && hand?.standing !== "asked",
      actions: this.#actions(),
      trophy: revealed && revealedHands(table),
      hasWon: hand !== null && revealed?.winner === table.frame.seat,
    };
  }
}

/** @param {MahjongTable} table */
export const open = (table) => new Mahjong(table);
