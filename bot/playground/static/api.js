// The two ways to the server: a socket that tells what the player sees, and posts that act.

import { state } from "./state.js";
import { t } from "./text.js";

const RETRY_MS = 1500;
const NOTICE_MS = 5000;
const statusLine = document.getElementById("status");
let socket;
let standing = "";
let noticeTimer;

function showStatus(text) {
  statusLine.textContent = text;
  statusLine.hidden = !text;
}

export function setStatus(text) {
  standing = text;
  showStatus(text);
}

function notify(text) {
  showStatus(text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => showStatus(standing), NOTICE_MS);
}

const viewpoint = () => ({ player: state.player, language: state.language });

export function look() {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(viewpoint()));
}

export function connect(onUpdate) {
  socket = new WebSocket(`ws://${location.host}/live`);
  socket.onopen = look;
  socket.onmessage = (event) => onUpdate(JSON.parse(event.data));
  socket.onclose = () => {
    setStatus(t("offline"));
    setTimeout(() => connect(onUpdate), RETRY_MS);
  };
}

// Resolves to the bot's answer, or to null once the failure has been shown.
export async function post(action) {
  try {
    const body = JSON.stringify({ ...viewpoint(), ...action });
    const response = await fetch("/act", { method: "POST", body });
    const answer = await response.json();
    if (response.ok) return answer;
    notify(t(answer.error, answer.detail));
  } catch {
    notify(t("offline"));
  }
  return null;
}
