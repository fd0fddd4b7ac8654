// The shapes of the view and moves of outlaws, as `view.py` and `moves.py` send them.

/**
 * @typedef {object} Outlaw
 * @property {number | null} speed
 * @property {number} money
 * @property {boolean} alive
 * @property {boolean} revealed
 * @property {string | null} reward
 * @property {"down" | "up" | "played" | null} face
 * @property {string[]} wanted
 * @property {number} half
 * @property {string | null} name
 *
 * @typedef {object} Gang
 * @property {Outlaw[]} outlaws
 * @property {number[]} unseen_speeds
 * @property {string[]} unseen_names
 * @property {number} marker
 * @property {string[] | null} hand
 * @property {number} hand_size
 * @property {string | null} hand_name
 * @property {"in" | "out" | "shown"} status
 * @property {number} bet
 * @property {boolean} acted
 * @property {boolean} ready
 *
 * @typedef {object} Step
 * @property {string} step
 * @property {number} [seat]
 * @property {number} [outlaw]
 * @property {number} [rival]
 * @property {number} [rival_outlaw]
 * @property {number} [speed]
 * @property {string | null} [name]
 * @property {number} [high]
 *
 * @typedef {object} View
 * @property {string[]} names
 * @property {Step[]} steps
 * @property {{reward_price: number, straight_above_flush: boolean}} rules
 * @property {Gang[]} gangs
 * @property {number} round
 * @property {number} dealer
 * @property {number} ante
 * @property {number} pot
 * @property {string} flop
 * @property {Shot[] | null} roll
 * @property {boolean} overtime
 *
 * @typedef {object} Move
 * @property {string} kind
 * @property {number} [amount]
 * @property {number[]} [amounts]
 * @property {number} [outlaw]
 * @property {number} [rival]
 * @property {number} [rival_outlaw]
 * @property {boolean} [masked]
 * @property {string | null} [reward]
 * @property {number | null} [target]
 *
 * @typedef {object} Shot One side of a duel. It has no dice until they are rolled.
 * @property {number | null} seat Null for a Sheriff.
 * @property {number} outlaw
 * @property {string | null} reward
 * @property {number | null} speed
 * @property {number[]} [dice]
 * @property {number} [total]
 * @property {string | null} [name]
 * @property {boolean} [wins_ties]
 *
 * @typedef {import("standoff/kit/types.js").Option<Move>} Option
 * @typedef {import("standoff/kit/types.js").TableDocument<View, Move>} Table
 *
 * @typedef {object} Reward
 * @property {string} help
 * @property {string | null} window Null if it is never played.
 * @property {boolean} can_wait Whether it loses nothing by being kept until after the dice.
 * @property {string} icon
 * @property {string} note
 *
 * @typedef {object} Glossary
 * @property {number} stake
 * @property {Record<string, Reward>} rewards
 * @property {Record<string, {speed: number, help: string, note: string}>} gunmen Named Outlaws and Sheriffs.
 * @property {{standard: string[], straight_above_flush: string[]}} rankings Worst first.
 * @property {Record<string, number>} duel_odds By lead in speed.
 *
 * @typedef {{amount?: number, attacker?: number}} Draft A move that is still being put together.
 *
 * @typedef {object} Scene What every part of the board draws from.
 * @property {Table} table
 * @property {import("standoff/kit/types.js").Line["event"][]} events Those of this round.
 * @property {Glossary} glossary
 * @property {Draft} draft
 * @property {(changes: Draft) => void} redraft
 * @property {(move: string) => void} play
 */

export {};
