import { state } from "./state.js";

const TEXT = {
  title: ["Chabudai", "ちゃぶ台"],
  playAs: ["Play as", "プレイヤー"],
  manager: ["manages the server", "サーバーの管理者"],
  channel: ["Channel", "チャンネル"],
  dm: ["DM", "DM"],
  dmOf: ["{}’s DM", "{}のDM"],
  everyoneSees: ["Everyone sees this", "みんなに見えます"],
  onlySeenBy: ["Only {} sees this", "{}だけに見えます"],
  welcome: ["Pull up a cushion", "ようこそ、ちゃぶ台へ"],
  welcomeText: [
    "Pick a game. CPUs can fill the other seats, or switch player above and join your own table.",
    "ゲームを選んでください。空いた席にはCPUが入れます。上でプレイヤーを切り替えれば、ひとり何役でも遊べます。",
  ],
  rules: ["New? Take a lesson", "はじめてなら練習から"],
  help: ["What the bot can do", "ボットにできること"],
  welcomeNote: [
    "This is the real bot, talking to a stand-in for Discord on your own machine.",
    "本物のボットが、このパソコンの中の模擬サーバーで動いています。",
  ],
  emptyDm: ["Your hand will arrive here", "手札はここに届きます"],
  emptyDmText: [
    "Once a game starts, you can play all of it from this DM.",
    "ゲームが始まったら、このDMだけで最後まで遊べます。",
  ],
  compose: ["Message, or / for commands", "メッセージ（/ でコマンド）"],
  commands: ["Commands", "コマンド"],
  noCommand: ["No such command here", "ここで使えるコマンドに見つかりません"],
  send: ["Send", "送信"],
  cancel: ["Cancel", "キャンセル"],
  choose: ["Make a selection", "選んでください"],
  pickRange: ["Pick {}", "{}個 選んでください"],
  yes: ["Yes", "はい"],
  no: ["No", "いいえ"],
  bot: ["BOT", "ボット"],
  used: ["{} used <command>", "{}が <command> を使いました"],
  thinking: ["Thinking…", "考え中…"],
  ephemeral: ["Only you can see this", "あなただけに表示されています"],
  dismiss: ["Dismiss", "閉じる"],
  openThread: ["Open thread", "スレッドを開く"],
  unknown: ["unknown", "不明"],
  starting: [
    "The bot is starting. The first time, it builds its dictionary, which takes a minute or so.",
    "ボットを起動しています。初回は辞書の準備に1分ほどかかります。",
  ],
  offline: [
    "The demo has stopped. Run “chabudai demo” again.",
    "デモが止まっています。「chabudai demo」をもう一度実行してください。",
  ],
  unanswered: ["The bot did not answer in time.", "ボットが時間内に応答しませんでした。"],
  impossible: ["That cannot be done: {}", "その操作はできません: {}"],
  tooLarge: ["A file can be 10 MB at most.", "ファイルは10MBまでです。"],
};

export function t(key, value = "") {
  return TEXT[key][state.language === "ja" ? 1 : 0].replace("{}", () => value);
}

// A command's, option's or choice's own translation of its name or description.
export function localised(entry, key) {
  return entry[`${key}_localizations`]?.[state.language] ?? entry[key];
}
