// What a player can do, and the dialogs that some of it takes.

import { post } from "./api.js";
import { el } from "./dom.js";
import { KIND, controlField, optionField, optionText, optionsOf } from "./fields.js";
import { markdown } from "./markdown.js";
import { localised, t } from "./text.js";

function openDialog(title, body, onSend) {
  const cancel = el(
    "button.control",
    { type: "button", onclick: () => dialog.close() },
    t("cancel"),
  );
  const send = onSend && el("button.control.primary", { type: "submit" }, t("send"));
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    onSend?.();
  };
  const form = el("form", { onsubmit }, el("h2", {}, title), el(".body", {}, body));
  form.append(el("footer", {}, cancel, send));
  const dialog = el("dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);
  dialog.onmousedown = (event) => event.target === dialog && dialog.close();
  document.body.append(dialog);
  dialog.showModal();
}

// Each part is a node to show, or a field with its name, label and description.
function openForm(title, parts, onAnswers) {
  const body = parts.map((part) => {
    if (part instanceof Node) return part;
    const caption = optionText(part);
    return el(part.node.matches(".choices") ? ".field" : "label.field", {}, caption, part.node);
  });
  openDialog(title, body, async () => {
    const fields = parts.filter((part) => part.read);
    const entries = await Promise.all(fields.map(async ({ name, read }) => [name, await read()]));
    onAnswers(Object.fromEntries(entries));
  });
}

function openModal(modal) {
  const parts = modal.components.map((part) => {
    if (part.type === KIND.display) return el(".markdown", {}, markdown(part.content));
    const control = part.component ?? part.components[0];
    const label = part.label ?? control.label;
    return {
      ...controlField(control),
      name: control.custom_id,
      label,
      description: part.description,
    };
  });
  openForm(modal.title, parts, (answers) => act({ do: "submit", text: modal.custom_id, answers }));
}

async function act(action) {
  const answer = await post(action);
  if (answer?.modal) openModal(answer.modal);
}

export const say = (channel, text) => act({ do: "type", channel, text });

export function runCommand(channel, command, answers = {}) {
  return act({ do: "slash", channel, text: command.name, answers });
}

export function askOptions(channel, command) {
  if (!command.options?.length) return runCommand(channel, command);
  const parts = command.options.map((option) => ({
    ...optionField(option),
    name: option.name,
    label: localised(option, "name"),
    description: localised(option, "description"),
  }));
  const title = `/${localised(command, "name")}`;
  return openForm(title, parts, (answers) => runCommand(channel, command, answers));
}

export function press(message, control, values) {
  const where = { channel: message.channel_id, message: message.id };
  return act({ do: "click", ...where, text: control.custom_id, kind: control.type, values });
}

// As on a phone: a sheet of options, where one tap is enough if only one may be picked.
export function openSelect(message, control) {
  const title = control.placeholder ?? t("choose");
  if (control.max_values > 1) {
    const { node, read } = controlField({ ...control, required: true });
    return openDialog(title, node, () => press(message, control, read()));
  }
  const rows = optionsOf(control).map((option) => {
    const values = option.default && control.min_values === 0 ? [] : [option.value];
    const onclick = () => press(message, control, values);
    return el("button", { onclick, "aria-current": String(!!option.default) }, optionText(option));
  });
  return openDialog(title, el(".choices", {}, rows));
}
