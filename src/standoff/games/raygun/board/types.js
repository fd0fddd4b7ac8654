// The shapes of raygun's view and moves, as `view.py`, `report.py` and `moves.py` send them.

/**
 * @typedef {object} Player
 * @property {"playing" | "disintegrated" | "broke"} status
 * @property {number} shields
 * @property {number} crystals
 * @property {number | null} target
 * @property {boolean} folded
 * @property {number} re_aims
 * @property {string | null} weapon
 * @property {string[]} offer
 * @property {string | null} answer
 *
 * @typedef {object} Shot
 * @property {number} shooter
 * @property {number} target
 * @property {number} power
 * @property {number} against
 * @property {"won" | "through" | "forced" | "outgunned" | "tied" | "deflected" | "wasted" | "stopped"} fate
 * @property {string | null} by
 *
 * @typedef {{seat: number, weapon: string, negated_by: number | null, number: number}} Use
 *
 * @typedef {object} Effect
 * @property {Shot[] | null} shots
 * @property {boolean} folds
 * @property {number[]} ousts
 * @property {number[]} shields
 * @property {number[]} robs
 * @property {number[]} fines
 * @property {number} from_pot
 * @property {number[] | null} winners
 *
 * @typedef {object} Report
 * @property {number} round
 * @property {(string | null)[]} weapons
 * @property {number[]} folded
 * @property {Shot[]} shots
 * @property {Use[]} uses
 * @property {number[]} winners
 * @property {number} share
 * @property {number} carried
 * @property {number[]} gains
 * @property {number[]} out
 *
 * @typedef {object} View
 * @property {string[]} names
 * @property {{step: string, seat?: number, number?: number}[]} steps
 * @property {{abilities: boolean, re_aims: number}} rules
 * @property {Player[]} players
 * @property {number} round
 * @property {number} dealer
 * @property {number} pot
 * @property {boolean} overtime
 * @property {Shot[]} shots
 * @property {Use[]} uses
 * @property {Effect | null} effect
 * @property {Report | null} last_round
 *
 * @typedef {{kind: string, weapon?: string, target?: number, line?: string, word?: string}} Move
 * @typedef {import("standoff/kit/types.js").TableDocument<View, Move>} Table
 *
 * @typedef {object} Weapon
 * @property {number} power
 * @property {number} deflector
 * @property {string[]} abilities
 * @property {string} icon
 * @property {number} copies
 * @property {string} note
 *
 * @typedef {object} Glossary
 * @property {Record<string, Weapon>} weapons
 * @property {Record<string, string>} taunts
 *
 * @typedef {object} Scene
 * @property {Table} table
 * @property {Glossary} glossary
 * @property {(move: string) => void} play
 * @property {string} phase The pending question's tag, or "countdown", or "over".
 * @property {Report | null} aftermath The last round, while the table still shows it.
 */

export {};
