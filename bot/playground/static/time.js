// Timestamps in the reader's language. Relative ones keep counting.

import { el } from "./dom.js";
import { state } from "./state.js";

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };

function relative(seconds) {
  const ahead = seconds - Date.now() / 1000;
  const unit = Object.keys(UNITS).find((name) => Math.abs(ahead) >= UNITS[name]) ?? "second";
  return new Intl.RelativeTimeFormat(state.language).format(Math.round(ahead / UNITS[unit]), unit);
}

export function timestamp(seconds, style = "f") {
  if (style === "R") return el("time", { "data-until": seconds }, relative(seconds));
  return el("time", {}, new Date(seconds * 1000).toLocaleString(state.language, STYLES[style]));
}

setInterval(() => {
  for (const node of document.querySelectorAll("time[data-until]")) {
    const text = relative(Number(node.dataset.until));
    if (node.textContent !== text) node.textContent = text;
  }
}, 1000);
