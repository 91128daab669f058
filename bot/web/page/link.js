// The socket to the bot. It comes back by itself, and sends again what was never answered.

/** @import { Done, Frame, Goodbye, Pong, Welcome } from "./types.js" */

/** How long a silence is let pass, by itself and while an answer is due, before a ping. */
const [QUIET_MS, UNANSWERED_MS] = [7000, 1500];
const PONG_MS = 5000;
const LONGEST_WAIT_MS = 4000;
// What a message is told if its first sending did arrive.
const OVERTAKEN = ["repeated", "stale", "not_your_turn"];

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Spends the link, if the address has one, and gives the id of this browser's pass. */
export async function signIn() {
  const [id = "", secret] = location.hash.slice(1).split(".");
  const pass = /^[0-9a-f]{16}$/.test(id) ? id : "0".repeat(16);
  history.replaceState(null, "", `#${id}`);
  while (secret) {
    const reply = await fetch(`pass/${pass}/sign-in`, { method: "POST", body: secret }).catch(
      () => null,
    );
    // Where the link is spent, this browser may be the one that spent it.
    if (reply && reply.status < 500) break;
    await sleep(LONGEST_WAIT_MS / 2);
  }
  return pass;
}

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, { message: object, resolve: (done: Done) => void, sendings: number }>} */
  #unanswered = new Map();
  #mark = Math.random().toString(36).slice(2, 10);
  #count = 0;
  #failures = 0;
  #heardAt = 0;
  #pingedAt = 0;
  #isLooking = true;
  #address;
  #listener;
  isUp = false;
  /** The bot's time in seconds, less this page's. @type {number | undefined} */
  offset;

  /**
   * @param {string} pass
   * @param {(message: Welcome | Frame | Goodbye | { type: "Lost" }) => void} listener
   */
  constructor(pass, listener) {
    this.#address = new URL(`pass/${pass}/socket`, location.href.replace(/^http/, "ws"));
    this.#listener = listener;
    this.#connect();
    setInterval(() => this.#watch(), 500);
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(this.#address));
    this.#heardAt = performance.now();
    socket.onopen = () => {
      this.#ping();
      this.#send({ type: "Looking", on: this.#isLooking });
    };
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#reconnect();
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    this.isUp = false;
  }

  #reconnect() {
    this.#drop();
    this.#listener({ type: "Lost" });
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT_MS);
    setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
  }

  #watch() {
    const now = performance.now();
    if (!this.#socket || document.hidden) {
      // A hidden page's timers are slowed, so it is asked afresh when it is shown.
      this.#pingedAt = Math.min(this.#pingedAt, this.#heardAt);
    } else if (this.#pingedAt > this.#heardAt) {
      if (now - this.#pingedAt > PONG_MS) this.#reconnect();
    } else if (now - this.#heardAt > (this.#unanswered.size ? UNANSWERED_MS : QUIET_MS)) {
      this.#ping();
    }
  }

  #ping() {
    this.#pingedAt = performance.now();
    this.#send({ type: "Ping" });
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {Welcome | Frame | Goodbye | Pong | Done} message */
  #hear(message) {
    this.#heardAt = performance.now();
    if (message.type === "Pong") {
      // A slow answer says little about the time.
      const trip = this.#heardAt - this.#pingedAt;
      if (trip < UNANSWERED_MS || this.offset === undefined) {
        this.offset = message.now - (this.#heardAt - trip / 2) / 1000;
      }
    } else if (message.type === "Done") {
      const waiting = this.#unanswered.get(message.id);
      this.#unanswered.delete(message.id);
      const isOvertaken = waiting?.sendings !== 1 && OVERTAKEN.includes(message.code ?? "");
      waiting?.resolve(isOvertaken ? { ...message, why: "" } : message);
    } else {
      if (message.type === "Frame" && !this.isUp) this.#resume();
      if (message.type === "Goodbye" && message.code === "signed_out") this.#drop();
      this.#listener(message);
    }
  }

  #resume() {
    this.isUp = true;
    this.#failures = 0;
    for (const waiting of this.#unanswered.values()) {
      waiting.sendings++;
      this.#send(waiting.message);
    }
  }

  /** @param {boolean} on */
  look(on) {
    if (on !== this.#isLooking) this.#send({ type: "Looking", on });
    this.#isLooking = on;
  }

  /** @param {object} content @returns {Promise<Done>} */
  request(content) {
    const id = `${this.#mark}${this.#count++}`;
    const message = { ...content, id };
    if (this.isUp) this.#send(message);
    return new Promise((resolve) => {
      this.#unanswered.set(id, { message, resolve, sendings: Number(this.isUp) });
    });
  }
}
