// The shapes of lastcard's view, moves and glossary. See docs/reference/games/lastcard.md.

/**
 * @typedef {{hand: string[], hand_size: number, pile_size: number, wins: number}} Player
 * @typedef {{left: number[], top: string}} Round
 * @typedef {{seat: number, opened?: boolean, taken?: string | null}} Step
 *
 * @typedef {object} View
 * @property {string[]} names
 * @property {Step[]} steps The turn, and over it any missed call.
 * @property {{rounds: number, turn_limit: number, neighbours: boolean} & Record<string, unknown>} rules
 * @property {Player[]} players
 * @property {number} stock_size
 * @property {string[]} discards
 * @property {string | null} named
 * @property {boolean} clockwise
 * @property {number} turns
 * @property {number[]} catchers
 * @property {Round[]} past_rounds
 *
 * @typedef {object} Move
 * @property {"play" | "draw" | "take" | "pass" | "catch"} kind
 * @property {string[]} [cards]
 * @property {string | null} [suit]
 * @property {number | null} [target]
 * @property {boolean} [call]
 *
 * @typedef {object} CardFacts
 * @property {string} rank
 * @property {string} suit
 * @property {string[]} followed_by
 * @property {string[]} followed_without_neighbours_by
 *
 * @typedef {{cards: Record<string, CardFacts>, help: Record<string, string>}} Glossary
 * @typedef {import("standoff/kit/types.js").TableDocument<View, Move>} Table
 * @typedef {import("standoff/kit/types.js").Option<Move>} Option
 *
 * @typedef {object} Intent What the player has done on this screen, and not yet sent.
 * @property {number[]} picked Places in the hand, in the order that they were tapped.
 * @property {boolean} calling Whether "Last Card" goes with the next play.
 * @property {number} roundsSeen How many rounds' results have been read and put away.
 *
 * @typedef {object} Scene
 * @property {Table} table
 * @property {Glossary} glossary
 * @property {string[]} hand
 * @property {Intent} intent
 * @property {(change: Partial<Intent>) => void} intend
 * @property {(move: string) => void} play
 */

export {};
