// Ties the page together: the frame around the two panes, and the live feed into them.

import { runCommand } from "./actions.js";
import { connect, look, setStatus } from "./api.js";
import { el, fill } from "./dom.js";
import { Pane } from "./pane.js";
import { channelById, choose, commandByName, playerById, state } from "./state.js";
import { localised, t } from "./text.js";

const GAMES = { tanen: "🎴", mahjong: "🀄", majoris: "🍄" };
const GUIDES = { rules: "🔰", help: "🍵" };
const CHIPS = [...Object.keys(GAMES), "rules", "help", "daily", "leaderboard"];
const panes = { channel: new Pane("channel"), dm: new Pane("dm") };
const all = (selector) => document.querySelectorAll(selector);
const home = () => state.stage.channels[0].id;

function open(channel) {
  const inDm = channel === state.stage.dm;
  if (!inDm && !channelById(channel)) return;
  document.body.dataset.tab = inDm ? "dm" : "channel";
  if (!inDm && channel !== panes.channel.channel) panes.channel.show(channel);
  drawMarks();
}

function switchTo(choices) {
  choose(choices);
  look();
}

function commandButtons(names, content) {
  return names
    .map(commandByName)
    .filter(Boolean)
    .map((command) => {
      const onclick = () => {
        open(home());
        runCommand(home(), command);
      };
      const attributes = { onclick, "data-command": command.name, disabled: !state.stage.ready };
      return el("button", attributes, content(command, `/${localised(command, "name")}`));
    });
}

function drawChannelFrame() {
  const { heading, intro, chips } = panes.channel;
  const places = state.stage.channels.map(({ id, name, parent_id: parent }) =>
    el("button", { "data-open": id, title: name }, `${parent ? "↳" : "#"} ${name}`),
  );
  fill(heading, el("nav", {}, places), places.length < 2 && el("small", {}, t("everyoneSees")));
  const games = commandButtons(Object.keys(GAMES), (command, name) => [
    el("span.face", {}, GAMES[command.name]),
    el("span", {}, el("b", {}, name), el("small", {}, localised(command, "description"))),
  ]);
  const guides = commandButtons(Object.keys(GUIDES), (command, name) =>
    el(
      "span",
      {},
      el("b", {}, `${GUIDES[command.name]} ${name}`),
      el("small", {}, t(command.name)),
    ),
  );
  const note = el("small", {}, t("welcomeNote"));
  fill(
    intro,
    el("h2", {}, t("welcome")),
    el("p", {}, t("welcomeText")),
    el(".games", {}, games, el(".guides", {}, guides)),
    note,
  );
  fill(
    chips,
    commandButtons(CHIPS, (_, name) => name),
  );
}

function drawDmFrame() {
  const { heading, intro } = panes.dm;
  const me = playerById(state.stage.me);
  const title = el("h2", {}, `${me.face} ${t("dmOf", me.name)}`);
  fill(heading, title, el("small", {}, t("onlySeenBy", me.name)));
  const icon = el("img", { src: "icon.svg", alt: "" });
  fill(intro, icon, el("h2", {}, t("emptyDm")), el("p", {}, t("emptyDmText")));
}

function drawPlayers() {
  const buttons = state.stage.players.map(({ id, name, face, manager }) =>
    el(
      "button",
      {
        "data-player": id,
        "aria-label": name,
        "aria-pressed": String(id === state.stage.me),
        title: manager ? `${name}: ${t("manager")}` : name,
        onclick: () => switchTo({ player: id }),
      },
      el("span.face", {}, face),
      el("span.name", {}, name, manager && " ★"),
    ),
  );
  fill(document.getElementById("players"), buttons);
}

function translate() {
  document.documentElement.lang = state.language;
  document.title = t("title");
  for (const node of all("[data-text]")) node.textContent = t(node.dataset.text);
  for (const node of all("[data-language]")) {
    node.ariaPressed = String(node.dataset.language === state.language);
  }
  for (const pane of Object.values(panes)) pane.composer.translate();
}

// Which tab and channel are open, and which have something unread.
function drawMarks() {
  const { unread, stage } = state;
  unread.delete(stage.me);
  for (const pane of Object.values(panes)) if (pane.isShown) unread.delete(pane.channel);
  const mark = (node, ids) =>
    node.classList.toggle(
      "unread",
      ids.some((id) => unread.has(id)),
    );
  for (const node of all("#tabs button")) {
    node.ariaCurrent = String(node.dataset.tab === document.body.dataset.tab);
    mark(node, node.dataset.tab === "dm" ? [stage.dm] : stage.channels.map(({ id }) => id));
  }
  for (const node of all("header [data-open]")) {
    const current = String(node.dataset.open === panes.channel.channel);
    if (current === "true" && node.ariaCurrent !== current)
      node.scrollIntoView({ block: "nearest" });
    node.ariaCurrent = current;
    mark(node, [node.dataset.open]);
  }
  for (const node of all("[data-player]")) mark(node, [node.dataset.player]);
}

const eachPane = (method, message) => Object.values(panes).forEach((pane) => pane[method](message));

const UPDATES = {
  stage(stage) {
    const known = new Set(state.stage.channels.map(({ id }) => id));
    state.stage = stage;
    stage.commands.sort((a, b) => (b.name in GAMES) - (a.name in GAMES));
    if (state.unread.has(stage.me)) state.unread.add(stage.dm);
    // Follow a table into its new thread.
    const fresh = stage.channels.findLast(({ id }) => !known.has(id));
    const here = panes.channel.channel;
    if (fresh && (!here || fresh.parent_id === here)) panes.channel.show(fresh.id);
    else if (!channelById(here)) panes.channel.show(home());
    translate();
    drawPlayers();
    drawChannelFrame();
    drawDmFrame();
    setStatus(stage.ready ? "" : t("starting"));
  },
  history({ messages }) {
    state.messages = new Map(messages.map((message) => [message.id, message]));
    panes.channel.show(panes.channel.channel);
    panes.dm.show(state.stage.dm);
    document.body.dataset.me = state.stage.me;
  },
  create({ message }) {
    state.messages.set(message.id, message);
    state.unread.add(message.channel_id);
    eachPane("add", message);
  },
  edit({ message }) {
    state.messages.set(message.id, message);
    eachPane("redraw", message);
  },
  delete({ message }) {
    state.messages.delete(message.id);
    eachPane("remove", message);
  },
  mail({ player }) {
    state.unread.add(player);
  },
};

document.addEventListener("click", ({ target }) => {
  const { open: channel, tab, language } = target.closest("button, a")?.dataset ?? {};
  if (channel) open(channel);
  if (tab) open(panes[tab].channel);
  if (language) switchTo({ language });
});

translate();
connect((update) => {
  UPDATES[update.type](update);
  drawMarks();
});
