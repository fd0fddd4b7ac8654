// The shapes of shotgun's view and moves. See docs/reference/games/shotgun.md.

/** @import { TableDocument } from "standoff/kit/types.js" */

/**
 * @typedef {"live" | "blank"} Shell
 * @typedef {{seat: number, target: number}} Aim
 * @typedef {{seat: number, spent: number, index: number | null, among?: number[]}} Peek
 * @typedef {{step: string, seat: number, target?: number, actions?: number, due?: number}} Step
 *
 * @typedef {object} View
 * @property {string[]} names
 * @property {Step[]} steps
 * @property {boolean} overtime
 * @property {{items: boolean, health: number, actions: number}} rules
 * @property {number | null} turn
 * @property {number} direction
 * @property {number[]} health
 * @property {("free" | "cuffed" | "released")[]} cuffs
 * @property {string[][]} hands
 * @property {number[]} hand_sizes
 * @property {number} deck_size
 * @property {string[]} discards
 * @property {number} live_left
 * @property {number} blanks_left
 * @property {Shell[]} spent
 * @property {(Shell | null)[]} shells
 * @property {Peek[]} peeks
 * @property {boolean} inverted
 * @property {boolean} sawn
 * @property {number} boost
 * @property {string[]} in_effect
 * @property {[number, number]} live_odds
 *
 * @typedef {{kind: string, item?: string, target?: number | null}} Move
 * @typedef {TableDocument<View, Move>} Table
 *
 * @typedef {object} Item
 * @property {string} help
 * @property {string} note
 * @property {string} icon
 * @property {number} copies
 * @property {number} min_players
 * @property {number} actions
 * @property {boolean} on_turn
 * @property {boolean} off_turn
 *
 * @typedef {{items: Record<string, Item>}} Glossary
 *
 * @typedef {object} Choice What the player has picked up or aimed at, and not yet played.
 * @property {number} [index] A card's place in the hand.
 * @property {string} [item]
 * @property {number} [target]
 *
 * @typedef {object} Scene
 * @property {Table} table
 * @property {Glossary} glossary
 * @property {Choice} choice
 * @property {Aim | undefined} trigger The shot whose result is being held back.
 * @property {(move: string) => void} play
 * @property {(index: number, item: string) => void} tapCard
 * @property {(seat: number) => void} tapSeat
 */

export {};
