// What the bot sends (see frames.py), and what a game's table.js gives the page. Never loaded.

/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Welcome
 * @property {"Welcome"} type
 * @property {string} game
 * @property {string} language
 * @property {Record<string, string>} texts
 * @property {unknown} constants
 */

/**
 * @typedef {object} Done
 * @property {"Done"} type
 * @property {string} id
 * @property {unknown} [answer]
 * @property {string} [code] Set for a refusal.
 * @property {string} [why]
 * @property {Record<string, string | number>} [details]
 */

/** @typedef {{ type: "Pong", now: number }} Pong */
/** @typedef {{ type: "Goodbye", code: string, why: string }} Goodbye */
/** @typedef {{ title: string, text: string, footer: string }} Result */
/** @typedef {{ id: string, text: string, stampFrom?: number }} News */

/**
 * @typedef {object} Ending
 * @property {Result} standings
 * @property {number[]} winners
 * @property {boolean} isInANight
 * @property {boolean} mayRematch
 * @property {string[]} ready
 * @property {string[]} awaited
 * @property {boolean} hasAsked
 * @property {string} picture
 * @property {string} challenge
 */

/**
 * @template [View=unknown]
 * @typedef {object} Frame
 * @property {"Frame"} type
 * @property {string} table
 * @property {string} name
 * @property {number | null} seat
 * @property {{ name: string, isCpu: boolean, regular: string }[]} players
 * @property {number} prompt
 * @property {{ endsAt: number, seconds: number, isMine: boolean } | null} countdown
 * @property {string} halt
 * @property {string[]} may
 * @property {string} leaving
 * @property {News[]} news
 * @property {Result[]} results
 * @property {Ending | null} ending
 * @property {View} view
 */

/**
 * @typedef {object} Drawing
 * @property {Child} stage What everyone sees.
 * @property {Child} [own] The player's pieces.
 * @property {string} question
 * @property {string} [aside] Shown above the question, in place of the latest move.
 * @property {boolean} isAsked
 * @property {Child} actions
 * @property {Child} [trophy] Shown above a result.
 * @property {boolean} [hasWon] A game or hand.
 */

/**
 * @typedef {object} Game
 * @property {() => void} update A frame has come.
 * @property {() => Drawing} draw
 * @property {(answer: unknown) => Child} hint
 * @property {() => void} cancel Put down whatever is picked up.
 */

export {};
