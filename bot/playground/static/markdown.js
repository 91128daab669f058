// Discord's flavour of markdown, as DOM nodes.

import { el } from "./dom.js";
import { channelById, playerById, state } from "./state.js";
import { t } from "./text.js";
import { timestamp } from "./time.js";

const wrap = (spec) => (match) => el(spec, {}, inline(match[1]));
const link = (href, label) => el("a", { href, target: "_blank", rel: "noreferrer" }, label);
const mention = (text) => el("span.mention", {}, text);

function userMention(id) {
  const name = id === state.stage.bot.id ? state.stage.bot.username : playerById(id)?.name;
  return mention(`@${name ?? t("unknown")}`);
}

function channelLink(id, label) {
  const name = id === state.stage.dm ? t("dm") : (channelById(id)?.name ?? t("unknown"));
  return el(label ? "a" : "button.mention", { "data-open": id }, label ?? `#${name}`);
}

// A link into Discord means a place on this page.
function anyLink(href, label) {
  const place = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)/.exec(href);
  return place ? channelLink(place[1], label) : link(href, label ?? href);
}

function spoiler(match) {
  const onclick = (event) => event.currentTarget.classList.add("revealed");
  return el("span.spoiler", { onclick }, inline(match[1]));
}

// The first rule that matches at a position wins.
const INLINE = [
  [/\\([^0-9A-Za-z\s])/y, (match) => match[1]],
  [/(``?)(.*?[^`])\1(?!`)/sy, (match) => el("code", {}, match[2])],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrap("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrap("u")],
  [/\*(?!\s)((?:\*\*|\\.|[^\\*])+?)(?<!\s)\*(?!\*)/sy, wrap("em")],
  [/\b_((?:\\.|[^\\_])+?)_\b/sy, wrap("em")],
  [/~~((?:\\.|[^\\])+?)~~/sy, wrap("s")],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, spoiler],
  [/<@!?(\d+)>/y, (match) => userMention(match[1])],
  [/<#(\d+)>/y, (match) => channelLink(match[1])],
  [/<(\/[^:<>]+):\d+>/y, (match) => mention(match[1])],
  [/@(?:everyone|here)/y, (match) => mention(match[0])],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, (match) => timestamp(Number(match[1]), match[2])],
  [/\[([^[\]\n]+)\]\(<?(https?:\/\/[^\s<>)]+)>?\)/y, (m) => anyLink(m[2], inline(m[1]))],
  [/<(https?:\/\/[^\s>]+)>/y, (match) => anyLink(match[1])],
  [/https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (match) => anyLink(match[0])],
  [/.[^\\`*_~|<@[h]*/sy, (match) => match[0]],
];

const lines = (text, marker) =>
  text
    .replace(/\n$/, "")
    .split("\n")
    .map((s) => s.replace(marker, ""));
const quote = (text) => el("blockquote", {}, markdown(text));
const items = (text) => lines(text, /^ *\S+ +/).map((item) => el("li", {}, inline(item)));

const BLOCKS = [
  [/```(?:[\w+-]*\n)?(.+?)\n?```\n?/sy, (match) => el("pre", {}, match[1])],
  [/>>> (.*)/sy, (match) => quote(match[1])],
  [/(?:> .*\n?)+/y, (match) => quote(lines(match[0], /^> /).join("\n"))],
  [/(#{1,3}) +(.+)\n?/y, (match) => el(`.heading.h${match[1].length}`, {}, inline(match[2]))],
  [/-# +(.+)\n?/y, wrap(".subtext")],
  [/(?: *[-*] +.+\n?)+/y, (match) => el("ul", {}, items(match[0]))],
  [/(?: *\d+\. +.+\n?)+/y, (match) => el("ol", { start: parseInt(match[0]) }, items(match[0]))],
  // Running text, up to a code block or the next line that may start another block.
  [
    /(.+?)(?:\n(?=```|>>> |> |#{1,3} |-# | *[-*] | *\d+\. )|(?<!\\)(?=```)|$)/sy,
    (match) => el("div", {}, inline(match[1]), match[1].endsWith("\n") && "\n"),
  ],
];

function parse(text, rules) {
  const nodes = [];
  for (let position = 0; position < text.length;) {
    for (const [pattern, build] of rules) {
      pattern.lastIndex = position;
      const match = pattern.exec(text);
      if (!match) continue;
      position += match[0].length;
      nodes.push(build(match));
      break;
    }
  }
  return nodes;
}

export const inline = (text) => parse(text, INLINE);
export const markdown = (text) => parse(text, BLOCKS);
