// The types of the API responses that only the shell reads. See docs/reference/http.md.

/** @import { Line, TableDocument, TableInfo, Value } from "standoff/kit/types.js" */

/**
 * @typedef {object} Setting
 * @property {string} key
 * @property {string} title
 * @property {string} help
 * @property {Value} default
 * @property {Value[]} choices
 * @property {number} low
 * @property {number} high
 * @property {number} longest_file
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {string} credit
 * @property {number} min_players
 * @property {number} max_players
 * @property {number} default_players
 * @property {number} minutes
 * @property {Record<string, {help: string, rules: Record<string, Value>}>} presets
 * @property {Setting[]} house_rules
 * @property {{example: string, first_turn: string} | null} roster
 *
 * @typedef {object} Face
 * @property {string} section
 * @property {string} name
 * @property {string} help
 * @property {string} icon
 * @property {number | null} copies
 * @property {string} note
 *
 * @typedef {{name: string, about: string, fingerprint: string, faces: Face[], text: string}} Pack
 * @typedef {{pack: Pack, house_rules: Setting[], warning: string | null}} CheckedPack
 *
 * @typedef {Game & {pack: Pack | null, glossary: any, rules_html: string, taunts: string[]}} GameDetails
 *
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} game
 * @property {TableInfo["status"]} status
 * @property {boolean} paused
 * @property {string[]} names
 * @property {string[]} waiting
 * @property {boolean} your_move
 * @property {string | null} next
 *
 * @typedef {object} Story
 * @property {{name: string, won: boolean, facts: Record<string, string>}[]} reveal
 * @property {{text: string, step: number}[]} story
 *
 * @typedef {Pick<TableDocument, "seat" | "view" | "aids" | "waiting" | "result" | "log">
 *   & {step: number, last: number, earlier: Line[], earlier_counts: number[]}} ReplayStep
 */

export {};
