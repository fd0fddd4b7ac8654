// The shapes of lastcard's view, moves and glossary. See docs/reference/games/lastcard.md.

/**
 * @typedef {{hand: string[], hand_size: number, pile_size: number, wins: number}} Player
 * @typedef {{left: number[], top: string}} Round
 * @typedef {{seat: number, opened?: boolean, taken?: string | null}} Step
 *
 * @typedef {object} View
 * @property {string[]} names
 * @property {Step[]} steps The turn, and over it any missed call.
 * @property {{rounds: number, turn_limit: number}} rules
 * @property {Player[]} players
 * @property {number} stock_size
 * @property {string[]} discards
 * @property {string | null} named
 * @property {boolean} clockwise
 * @property {number} turns
 * @property {number[]} catchers
 * @property {Round[]} past_rounds
 * @property {number} owed
 *
 * @typedef {object} Move
 * @property {"play" | "draw" | "take" | "pass" | "catch"} kind
 * @property {string[]} [cards]
 * @property {string | null} [suit]
 * @property {number | null} [target]
 * @property {boolean} [call]
 *
 * @typedef {{name: string, icon: string, colour: string}} Suit
 *
 * @typedef {object} Rank
 * @property {string} name
 * @property {string} help
 * @property {string} note
 * @property {number | null} number
 * @property {string | null} icon Null for a plain number.
 * @property {string[]} followed_by
 *
 * @typedef {object} Glossary
 * @property {Suit[]} suits
 * @property {Rank[]} ranks
 * @property {Record<string, [number, number]>} cards The places of each card's rank and suit.
 *
 * @typedef {import("standoff/kit/types.js").TableDocument<View, Move>} Table
 * @typedef {import("standoff/kit/types.js").Option<Move>} Option
 *
 * @typedef {object} Intent What the player has done on this screen, and not yet sent.
 * @property {number[]} picked Places in the hand, in the order that they were tapped.
 * @property {string | null} suit The one named so far, for a card that asks for a player too.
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
