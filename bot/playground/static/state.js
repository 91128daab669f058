// What the page knows. The server sends the stage; the rest is this tab's own.

const preferred = navigator.language.startsWith("ja") ? "ja" : "en";

export const state = {
  language: sessionStorage.getItem("language") ?? preferred,
  player: sessionStorage.getItem("player") ?? "0",
  stage: { ready: false, players: [], channels: [], commands: [] },
  messages: new Map(),
  dismissed: new Set(),
  // Ids of the channels and players that have something new.
  unread: new Set(),
};

export function choose(choices) {
  Object.assign(state, choices);
  for (const [key, value] of Object.entries(choices)) sessionStorage.setItem(key, value);
}

export const playerById = (id) => state.stage.players.find((player) => player.id === id);
export const channelById = (id) => state.stage.channels.find((channel) => channel.id === id);
export const commandByName = (name) => state.stage.commands.find((entry) => entry.name === name);
