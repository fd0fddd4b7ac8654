// The shapes of the lab's routes. See docs/reference/http.md.

/** @import { Value } from "standoff/kit/types.js" */

/**
 * @typedef {object} Plan
 * @property {string} game
 * @property {number} players
 * @property {number} games
 * @property {string[]} bots
 * @property {number | null} seed
 * @property {string | null} preset
 * @property {Record<string, Value>} rules
 * @property {Record<string, Value[]>} [vary]
 * @property {Record<string, Value>} [base]
 * @property {string | null} [check]
 * @property {"simulate" | "compare" | "sweep"} [kind]
 *
 * @typedef {{label: string, title: string, rules: Record<string, Value>}} Variant
 *
 * @typedef {object} Job
 * @property {string} id
 * @property {"queued" | "running" | "done" | "cancelled" | "failed"} status
 * @property {number} ahead
 * @property {number} done
 * @property {number} total
 * @property {string} stage
 * @property {boolean} stopping
 * @property {string | null} detail
 * @property {string} game
 * @property {string[]} changes
 * @property {Plan} plan
 * @property {Variant[]} variants
 * @property {string[]} verdict
 * @property {string[]} warnings
 *
 * @typedef {object} RecordingInfo
 * @property {string} id
 * @property {string} game
 * @property {number} number
 * @property {number} seed
 * @property {string[]} names
 * @property {string[]} bots
 * @property {Record<string, Value>} changed_rules
 */

export {};
