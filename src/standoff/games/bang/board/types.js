// The shapes of bang's view and moves, as `view.py` and `moves.py` send them.

/**
 * @typedef {object} Player
 * @property {string | null} role
 * @property {string | null} character
 * @property {number} pick
 * @property {boolean} alive
 * @property {number} life
 * @property {number} max_life
 * @property {string[]} in_play
 * @property {string[]} floats
 * @property {string[]} hand
 * @property {number} hand_size
 * @property {number} range
 * @property {number | null} distance
 *
 * @typedef {object} Step
 * @property {string} step
 * @property {number} [seat]
 * @property {number} [rival]
 * @property {number} [shooter]
 * @property {number} [needed]
 * @property {string} [card]
 * @property {string | null} [place]
 * @property {string | null} [loot]
 * @property {string} [means]
 *
 * @typedef {object} View
 * @property {string[]} names
 * @property {string[]} roles
 * @property {Player[]} players
 * @property {Step[]} steps
 * @property {number | null} turn
 * @property {number} turns
 * @property {{sundown: number, own_duel_beer: boolean}} rules
 * @property {string[] | null} deck
 * @property {number} deck_size
 * @property {string[]} discards
 *
 * @typedef {{card: string, floating: boolean}} Held
 *
 * @typedef {object} Move
 * @property {string} kind
 * @property {string} [card]
 * @property {number} [target]
 * @property {string} [place]
 * @property {string | null} [loot]
 * @property {string} [character]
 * @property {Held} [held]
 * @property {Held[]} [cards]
 *
 * @typedef {import("standoff/kit/types.js").Option<Move>} Option
 * @typedef {import("standoff/kit/types.js").TableDocument<View, Move>} Table
 *
 * @typedef {object} Glossary
 * @property {Record<string, {kind: string, help: string, aimed: boolean}>} cards
 * @property {Record<string, string>} characters
 * @property {Record<string, string>} roles
 *
 * @typedef {object} Scene What every part of the board draws from.
 * @property {Table} table
 * @property {Glossary} glossary
 * @property {(Held & {index: number}) | null} chosen The card that the player has picked up.
 * @property {(index: number | null) => void} choose
 * @property {(move: string) => void} play
 */

export {};
