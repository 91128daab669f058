// As in touch.py. Never loaded.

/** @import { Table } from "../../../bot/web/page/table.js" */

/**
 * @typedef {object} View
 * @property {number} game
 * @property {number} target
 * @property {"keep" | "speak" | "object" | "vote" | "next" | "over"} phase
 * @property {number} dealer
 * @property {number | null} turn
 * @property {{ cards: number, pile: number, won: string, lost: string, total: number }[]} seats
 * @property {string[]} words
 * @property {string} kana
 * @property {string} unsaid
 * @property {string} speakerOnly
 * @property {string} hand
 * @property {number} keep
 * @property {string} question
 * @property {boolean} isAsked
 * @property {boolean} mayArgue
 * @property {string} countLabel
 */
/** @typedef {{ chart: string[], values: Record<string, number>, fullPile: number, cardOf: Record<string, string> }} Constants */

/** @typedef {Table<View, Constants>} TanenTable */

export {};
