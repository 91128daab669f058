// The box at the foot of a pane: plain text, or a slash command with its picker.

import { askOptions, runCommand, say } from "./actions.js";
import { el, fill } from "./dom.js";
import { state } from "./state.js";
import { localised, t } from "./text.js";

const STRING_OPTION = 3;
const namesOf = (command) => [command.name, ...Object.values(command.name_localizations ?? {})];

export class Composer {
  constructor(pane) {
    this.pane = pane;
    this.highlighted = 0;
    this.picker = el(".picker", { hidden: true, onmousedown: (event) => event.preventDefault() });
    this.input = el("input", {
      maxlength: 2000,
      autocomplete: "off",
      oninput: () => this.suggest(),
      onfocus: () => this.suggest(),
      onblur: () => (this.picker.hidden = true),
      onkeydown: (event) => this.navigate(event),
    });
    this.slash = el("button.round", { type: "button", onclick: () => this.setText("/") }, "/");
    this.send = el("button.round.send", { type: "submit" }, "↑");
    const onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    this.node = el("form.composer", { onsubmit }, this.picker, this.slash, this.input, this.send);
  }

  translate() {
    this.input.placeholder = this.input.ariaLabel = t("compose");
    this.slash.ariaLabel = t("commands");
    this.send.ariaLabel = t("send");
  }

  setText(text) {
    this.input.value = text;
    if (text) this.input.focus();
    this.suggest();
  }

  // Null for plain text. Otherwise the commands that fit, an exact match first.
  parse() {
    const typed = /^[/／](\S*)\s*(.*)$/.exec(this.input.value);
    if (!typed) return null;
    const name = typed[1].normalize("NFKC").toLowerCase();
    const inDm = this.pane.channel === state.stage.dm;
    const offered = state.stage.commands.filter((command) => command.in_dm || !inDm);
    const exact = offered.find((command) => namesOf(command).includes(name));
    const others = offered.filter((c) => c !== exact && namesOf(c).some((n) => n.includes(name)));
    return { exact, commands: exact ? [exact, ...others] : others, rest: typed[2].trim() };
  }

  suggest(highlighted = 0) {
    const commands = this.parse()?.commands;
    this.picker.hidden = !commands;
    if (!commands) return;
    this.highlighted = (highlighted + commands.length) % (commands.length || 1);
    const rows = commands.map((command, index) =>
      el(
        "button",
        {
          type: "button",
          "aria-current": String(index === this.highlighted),
          onclick: () => this.pick(command),
        },
        el("b", {}, `/${localised(command, "name")}`),
        command.options?.map((option) => el("code", {}, localised(option, "name"))),
        el("small", {}, localised(command, "description")),
      ),
    );
    fill(this.picker, rows.length ? rows : el("small", {}, t("noCommand")));
    rows[this.highlighted]?.scrollIntoView({ block: "nearest" });
  }

  navigate(event) {
    if (this.picker.hidden || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      this.suggest(this.highlighted + step);
    } else if (event.key === "Escape") this.setText("");
  }

  pick(command) {
    this.setText("");
    askOptions(this.pane.channel, command);
  }

  submit() {
    const { channel } = this.pane;
    const typed = this.parse();
    const command = typed?.commands[this.highlighted];
    if (typed && !command) return this.suggest();
    const text = this.input.value.trim();
    this.setText("");
    this.pane.scrollToEnd();
    if (!typed) return text && say(channel, text);
    // "/say ねこ" needs no form, and nor does a command typed in full that requires nothing.
    const [first, second] = command.options ?? [];
    if (
      typed.rest &&
      first?.type === STRING_OPTION &&
      !first.choices?.length &&
      !second?.required
    ) {
      return runCommand(channel, command, { [first.name]: typed.rest });
    }
    const complete = command === typed.exact && !typed.rest && !first?.required;
    return complete ? runCommand(channel, command) : askOptions(channel, command);
  }
}
