// One conversation: a heading, its messages, and a composer.

import { Composer } from "./composer.js";
import { el, fill } from "./dom.js";
import { drawMessage, isEphemeral } from "./message.js";
import { state } from "./state.js";

export class Pane {
  constructor(id) {
    this.channel = null;
    this.heading = el("header");
    this.intro = el(".intro");
    this.list = el(".messages", { role: "log" });
    this.scroller = el(".scroller", {}, this.list, this.intro);
    this.chips = el(".chips");
    this.composer = new Composer(this);
    this.node = document.getElementById(id);
    fill(this.node, this.heading, this.scroller, this.chips, this.composer.node);
  }

  get isShown() {
    return this.node.offsetParent !== null;
  }

  show(channel) {
    this.channel = channel;
    const here = [...state.messages.values()].filter((message) => this.holds(message));
    fill(this.list, here.map(drawMessage));
    this.group();
    this.scrollToEnd();
  }

  holds(message) {
    return message.channel_id === this.channel && !state.dismissed.has(message.id);
  }

  find(id) {
    return this.list.querySelector(`.message[data-id="${id}"]`);
  }

  add(message) {
    if (!this.holds(message)) return;
    this.list.append(drawMessage(message));
    this.group();
    if (isEphemeral(message) || message.invoked?.user === state.stage.me) this.scrollToEnd();
  }

  async redraw(message) {
    if (!this.holds(message)) return;
    const node = drawMessage(message);
    // Swap only once its pictures are ready, or every move would make the pane jump.
    await Promise.allSettled([...node.querySelectorAll(".picture")].map((image) => image.decode()));
    if (state.messages.get(message.id) !== message) return;
    const old = this.find(message.id);
    const focused = old?.contains(document.activeElement) && document.activeElement.dataset.id;
    old?.replaceWith(node);
    this.group();
    if (focused) {
      node.querySelector(`[data-id="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    }
  }

  remove(message) {
    this.find(message.id)?.remove();
    this.group();
  }

  // A run of plain messages by one author shares a byline.
  group() {
    let author = null;
    for (const node of this.list.children) {
      const ephemeral = node.matches(".ephemeral");
      const apart = ephemeral || node.firstChild.matches(".invoked");
      node.classList.toggle("continued", !apart && node.dataset.author === author);
      author = ephemeral ? null : node.dataset.author;
    }
  }

  // The scroller runs from the bottom up, so that it stays at the end as messages arrive.
  scrollToEnd() {
    this.scroller.scrollTop = 0;
  }
}
