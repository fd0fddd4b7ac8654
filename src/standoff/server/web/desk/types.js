// What the desk's routes send.

/**
 * @typedef {"post" | "browser" | "bot"} Plays
 *
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {Plays} plays
 * @property {boolean} awaited
 * @property {boolean} out
 * @property {string | null} role
 * @property {boolean} link_due
 * @property {number | null} deadline
 * @property {string[]} nicknames
 * @property {string[]} orders
 * @property {string[]} held
 *
 * @typedef {{to: string | null, parts: string[], due: boolean, mark: string}} Message
 * @typedef {{step: number, by: string, text: string}} HistoryEntry
 * @typedef {{to: string, link: string, mark: string}} Link
 *
 * @typedef {object} DeskState
 * @property {string} id
 * @property {number} version
 * @property {string} game
 * @property {string} title
 * @property {string} moderator
 * @property {boolean} over
 * @property {boolean} paused
 * @property {boolean} sealed
 * @property {string} status
 * @property {string} format
 * @property {string} level
 * @property {number | null} limit
 * @property {number | null} usual_limit
 * @property {number | null} clock
 * @property {boolean} webhook
 * @property {boolean} webhook_due
 * @property {string | null} webhook_trouble
 * @property {number} longest_text
 * @property {Player[]} players
 * @property {Message} reply
 * @property {Message[]} messages
 * @property {string[]} reminder
 * @property {HistoryEntry[]} deeds
 * @property {string | null} roster
 *
 * @typedef {{line: number, words: string, kind: string, detail: string}} Note
 *
 * @typedef {object} Preview
 * @property {string | null} author
 * @property {Note[]} notes
 * @property {string[]} happens
 * @property {string[]} remarks
 * @property {boolean} refused
 * @property {boolean} sure
 * @property {Note[]} doubts
 * @property {string[]} answer
 * @property {boolean} answer_is_private
 * @property {boolean} repeat
 * @property {string | null} stamp
 */

export {};
