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
 * @property {number} hand_limit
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
 * @property {string} [effect]
 * @property {number} [target]
 * @property {number} [count]
 * @property {string} [cause]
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
 * @property {number | null} [target]
 * @property {string} [place]
 * @property {string | null} [loot]
 * @property {string} [character]
 * @property {string} [source]
 * @property {string} [verb]
 * @property {Held} [held]
 * @property {Held[]} [cards]
 *
 * @typedef {import("standoff/kit/types.js").Option<Move>} Option
 * @typedef {import("standoff/kit/types.js").TableDocument<View, Move>} Table
 *
 * @typedef {{name: string, help: string, icon: string}} Face
 * @typedef {Face & {stays: boolean, aimed: boolean, saves: boolean, fires: boolean}} CardFace
 * @typedef {{key: string, source: string, do: string, answer: string}} Effect
 *
 * @typedef {object} Words What the table's pack calls a Shoot and a Miss, and the roles' goals.
 * @property {Record<string, string>} roles
 * @property {string} shoot
 * @property {string} miss
 * @property {string} misses
 *
 * @typedef {Words & {cards: CardFace[], characters: Face[], effects: Effect[]}} SentGlossary
 *
 * @typedef {object} Lookups
 * @property {Map<string, CardFace>} cards
 * @property {Map<string, Face>} characters
 * @property {Map<string, Effect>} effects
 *
 * @typedef {Words & Lookups} Glossary
 *
 * @typedef {object} Scene What every part of the board draws from.
 * @property {Table} table
 * @property {Glossary} glossary
 * @property {(Held & {index: number}) | null} chosen The card that the player has picked up.
 * @property {(index: number | null) => void} choose
 * @property {string | null} ability The card or character whose ability the player is about to use.
 * @property {(source: string | null) => void} aim
 * @property {(move: string) => void} play
 */

export {};
