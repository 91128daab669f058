// The inputs of forms. Each field has a node, and a `read` that gives its value for the server.

import { el } from "./dom.js";
import { state } from "./state.js";
import { localised, t } from "./text.js";

export const KIND = {
  button: 2,
  select: 3,
  text: 4,
  users: 5,
  channels: 8,
  display: 10,
  label: 18,
  upload: 19,
  radios: 21,
  checkboxes: 22,
  checkbox: 23,
};
const OPTION = { integer: 4, boolean: 5, user: 6, channel: 7, number: 10, attachment: 11 };
const FILE_BYTES = 10 * 2 ** 20;

export const labelOf = (item) => [item.emoji?.name, item.label].filter(Boolean).join(" ");

export function optionsOf(control) {
  const { players, channels } = state.stage;
  if (control.type === KIND.users) {
    return players.map(({ id, face, name }) => ({ label: `${face} ${name}`, value: { user: id } }));
  }
  if (control.type === KIND.channels) {
    return channels
      .filter(({ type }) => control.channel_types?.includes(type) ?? true)
      .map(({ id, name }) => ({ label: `# ${name}`, value: { channel: id } }));
  }
  return control.options;
}

export function optionText(option) {
  return el("span", {}, labelOf(option), option.description && el("small", {}, option.description));
}

function textField(control) {
  const node = el(control.style === 2 ? "textarea" : "input", {
    required: control.required ?? true,
    minlength: control.min_length,
    maxlength: control.max_length ?? 4000,
    placeholder: control.placeholder,
    autocomplete: "off",
  });
  node.value = control.value ?? "";
  return { node, read: () => node.value };
}

function dropdown(options, required) {
  const blank = !(required && options.some((option) => option.default));
  const entries = options.map((option, index) => {
    const text = [labelOf(option), option.description].filter(Boolean).join(" — ");
    return el("option", { value: index, selected: option.default }, text);
  });
  const node = el("select", { required }, blank && el("option", { value: "" }, "—"), entries);
  return { node, read: () => (node.value ? [options[node.value].value] : []) };
}

function checklist(control, type, most) {
  const options = optionsOf(control);
  const least = control.required === false ? 0 : (control.min_values ?? 1);
  const name = control.custom_id;
  const boxes = options.map((option) => el("input", { type, name, checked: option.default }));
  const read = () => options.filter((_, index) => boxes[index].checked).map(({ value }) => value);
  const check = () => {
    const fits = read().length >= least && read().length <= most;
    const range = least === most ? least : `${least}–${most}`;
    boxes[0].setCustomValidity(fits ? "" : t("pickRange", range));
  };
  check();
  const rows = options.map((option, index) => el("label", {}, boxes[index], optionText(option)));
  return { node: el(".choices", { onchange: check }, rows), read };
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ filename: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

function upload(required, multiple) {
  const node = el("input", { type: "file", required, multiple });
  node.onchange = () => {
    const tooLarge = [...node.files].some((file) => file.size > FILE_BYTES);
    node.setCustomValidity(tooLarge ? t("tooLarge") : "");
  };
  return { node, read: () => Promise.all([...node.files].map(encoded)) };
}

// For a component of a modal or a message.
export function controlField(control) {
  const required = control.required ?? true;
  switch (control.type) {
    case KIND.text:
      return textField(control);
    case KIND.upload:
      return upload(required, control.max_values > 1);
    case KIND.radios:
      return checklist(control, "radio", 1);
    case KIND.checkboxes:
      return checklist(control, "checkbox", control.max_values ?? control.options.length);
    case KIND.checkbox: {
      const node = el("input", { type: "checkbox", checked: control.default });
      return { node, read: () => node.checked };
    }
    default:
      return control.max_values > 1
        ? checklist(control, "checkbox", control.max_values)
        : dropdown(optionsOf(control), required);
  }
}

function choicesOf(option) {
  if (option.choices?.length) {
    return option.choices.map((entry) => ({ label: localised(entry, "name"), value: entry.value }));
  }
  return {
    [OPTION.boolean]: [
      { label: t("yes"), value: true },
      { label: t("no"), value: false },
    ],
    [OPTION.user]: optionsOf({ type: KIND.users }),
    [OPTION.channel]: optionsOf({ type: KIND.channels }),
  }[option.type];
}

// For an option of a slash command. One that is left empty reads as undefined.
export function optionField(option) {
  const required = Boolean(option.required);
  const choices = choicesOf(option);
  if (choices || option.type === OPTION.attachment) {
    const { node, read } = choices ? dropdown(choices, required) : upload(required, false);
    return { node, read: async () => (await read())[0] };
  }
  if (option.type === OPTION.integer || option.type === OPTION.number) {
    const step = option.type === OPTION.integer ? 1 : "any";
    const limits = { min: option.min_value, max: option.max_value };
    const node = el("input", { type: "number", required, step, ...limits });
    return { node, read: () => (node.value ? Number(node.value) : undefined) };
  }
  const { node } = textField({ ...option, required });
  return { node, read: () => node.value || undefined };
}
