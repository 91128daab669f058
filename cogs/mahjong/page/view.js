// As in touch_view.py and touch.py. Never loaded.

/** @import { Table } from "../../../bot/web/page/table.js" */
/** @import { LaidWord } from "./rack.js" */

/**
 * @typedef {object} Hand
 * @property {string} tiles
 * @property {string} fresh
 * @property {LaidWord[]} words
 * @property {"turn" | "claim" | "typing" | "vote" | "appeal" | "tenpai" | "next" | null} asked
 * @property {string} standing
 * @property {string} discards
 * @property {string} going
 * @property {string[]} aims
 * @property {boolean} isDeclaring
 * @property {boolean} mayWait
 * @property {boolean} mayCall
 * @property {boolean} mayRon
 * @property {string[]} calls
 * @property {boolean} wantedOnly
 */

/**
 * @typedef {object} Ballot
 * @property {string} title
 * @property {string[]} words
 * @property {string[]} lines
 * @property {string} notes
 * @property {"voter" | "claimant" | "none"} role
 * @property {boolean} mayArgue
 */

/**
 * @typedef {object} View
 * @property {number} deal
 * @property {string} title
 * @property {string} themes
 * @property {string} wordLimit
 * @property {number} dealer
 * @property {{ points: number, discards: string, openWords: string[], riichi: boolean }[]} seats
 * @property {number | null} turn
 * @property {number | null} discarder
 * @property {string} question
 * @property {string} countLabel
 * @property {Hand | null} hand
 * @property {Ballot | null} ballot
 * @property {{ winner: number | null, hands: string[][] } | null} revealed
 */

/**
 * @typedef {object} Checked
 * @property {{ spelling: string, reading: string, themed: boolean, conversation: boolean }[]} words
 * @property {string} connection
 * @property {string} verdict
 * @property {object} request
 * @property {boolean} isSound
 * @property {boolean} mayAppeal
 */

/** @typedef {Table<View, { chart: string[] }>} MahjongTable */

export {};
