// Draws one message from Discord's JSON.

import { openSelect, press } from "./actions.js";
import { el } from "./dom.js";
import { KIND, labelOf } from "./fields.js";
import { inline, markdown } from "./markdown.js";
import { channelById, commandByName, playerById, state } from "./state.js";
import { localised, t } from "./text.js";
import { timestamp } from "./time.js";

const EPHEMERAL = 1 << 6;
const LOADING = 1 << 7;
const BUTTON_STYLES = [null, "primary", "secondary", "success", "danger", "link"];

export const isEphemeral = (message) => Boolean(message.flags & EPHEMERAL);

const prose = (text) => text && el(".markdown", {}, markdown(text));

// Pictures from anywhere else would be requests to the outside.
function picture(image, spec = "img.picture") {
  if (!image?.url.startsWith("/attachments/")) return null;
  const alt = image.description ?? "";
  return el("a", { href: image.url, target: "_blank" }, el(spec, { src: image.url, alt }));
}

function embed(data) {
  const fields = (data.fields ?? []).map((field) =>
    el(field.inline ? ".inline" : "div", {}, el("b", {}, inline(field.name)), prose(field.value)),
  );
  const node = el(
    ".embed",
    {},
    picture(data.thumbnail, "img.thumbnail"),
    data.author && el("b", {}, data.author.name),
    data.title && el("h3", {}, inline(data.title)),
    prose(data.description),
    fields.length > 0 && el(".fields", {}, fields),
    picture(data.image),
    data.footer && el("small", {}, data.footer.text),
  );
  if (data.color) node.style.borderLeftColor = `#${data.color.toString(16).padStart(6, "0")}`;
  return node;
}

function attachment(file) {
  if (file.content_type.startsWith("image/")) return picture(file);
  const size = el("small", {}, `${Math.ceil(file.size / 1024)} KB`);
  return el("a.file", { href: file.url, download: file.filename }, `📄 ${file.filename}`, size);
}

function control(message, data) {
  const common = { disabled: data.disabled, "data-id": data.custom_id };
  if (data.type !== KIND.button) {
    const chosen = data.options
      ?.filter((option) => option.default)
      .map(labelOf)
      .join(", ");
    const text = el(chosen ? "span" : "span.faint", {}, chosen || data.placeholder || t("choose"));
    return el("button.select", { ...common, onclick: () => openSelect(message, data) }, text);
  }
  const spec = `control.${BUTTON_STYLES[data.style]}`;
  if (data.url) {
    const href = /^https?:/.test(data.url) && data.url;
    return el(`a.${spec}`, { href, target: "_blank", rel: "noreferrer" }, `${labelOf(data)} ↗`);
  }
  const onclick = async ({ currentTarget: button }) => {
    button.setAttribute("aria-busy", "true");
    await press(message, data);
    button.removeAttribute("aria-busy");
  };
  return el(`button.${spec}`, { ...common, onclick }, labelOf(data));
}

function invocation({ user, name }) {
  const command = commandByName(name);
  const shown = el("span.mention", {}, `/${command ? localised(command, "name") : name}`);
  const [before, after] = t("used", playerById(user).name).split("<command>");
  return el(".invoked", {}, before, shown, after);
}

function ephemeralNote(message) {
  const onclick = (event) => {
    state.dismissed.add(message.id);
    event.target.closest(".message").remove();
  };
  return el(".note", {}, `${t("ephemeral")} · `, el("button", { onclick }, t("dismiss")));
}

export function drawMessage(message) {
  const player = playerById(message.author.id);
  const thread = channelById(message.id);
  const node = el(
    "article.message",
    { "data-id": message.id, "data-author": message.author.id },
    message.invoked && invocation(message.invoked),
    player ? el(".avatar", {}, player.face) : el("img.avatar", { src: "icon.svg", alt: "" }),
    el(
      ".byline",
      {},
      el("b", {}, player?.name ?? t("title")),
      !player && el("span.tag", {}, t("bot")),
      timestamp(Date.parse(message.timestamp) / 1000, "t"),
    ),
    el(
      ".parts",
      {},
      message.flags & LOADING ? el(".faint", {}, t("thinking")) : prose(message.content),
      message.attachments.map(attachment),
      message.embeds.map(embed),
      message.components.map((row) =>
        el(
          ".row",
          {},
          row.components.map((c) => control(message, c)),
        ),
      ),
      thread &&
        el(
          "button.file",
          { "data-open": thread.id },
          thread.name,
          el("small", {}, t("openThread")),
        ),
      isEphemeral(message) && ephemeralNote(message),
    ),
  );
  node.classList.toggle("ephemeral", isEphemeral(message));
  node.classList.toggle("pinged", message.pings);
  return node;
}
