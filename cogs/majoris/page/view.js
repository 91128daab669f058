// As in touch.py. Never loaded.

/** @import { Table } from "../../../bot/web/page/table.js" */

/** @typedef {[number, number]} Cell */
/** @typedef {{ cell: Cell, effect?: string, owner?: number }} Spot */
/** @typedef {{ cells: Cell[], points: number, owner: number | null, material: string }} Area */
/** @typedef {{ tile: string, cell?: Cell | null, destination?: Cell | null }} Draft */
/** @typedef {{ request: object, payment: string | null, text: string, isRisky: boolean }} Choice */
/** @typedef {{ spots: Spot[], after: Position | null, text: string, choices: Choice[] }} Effect */

/**
 * @typedef {object} Position
 * @property {{ rows: string[], left: number, top: number }} board
 * @property {{ seat: number, cell: Cell, face_up: boolean }[]} markers
 * @property {Area[]} areas
 * @property {[number, Cell][]} trails
 * @property {Cell[]} latest
 */

/**
 * @typedef {object} View
 * @property {Position} position
 * @property {number} frame
 * @property {{ seat: number, points: number | null, markers: number | null, known: string[], standing: string }[]} seats
 * @property {number | null} turn
 * @property {string} status
 * @property {Record<string, number>} unseen
 * @property {string[]} hand
 * @property {Record<string, { spots: Spot[], whyNot: string }>} options
 * @property {Cell[]} openCells
 * @property {boolean} mustScrap
 * @property {string} question
 * @property {boolean} isReading
 */

/** @typedef {Table<View, { names: Record<string, string>, materials: string[] }>} MajorisTable */

export {};
