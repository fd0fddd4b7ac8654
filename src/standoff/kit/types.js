// The types of what a board is given, and of what it exports. See docs/reference/http.md.

/**
 * @typedef {number | boolean | string | null} Value
 *
 * @typedef {object} Person
 * @property {string} name
 * @property {number | null} seat
 * @property {string | null} bot
 * @property {boolean} free
 * @property {boolean} you
 * @property {boolean} here
 * @property {boolean} stand_in
 * @property {boolean} by_post
 * @property {boolean} host
 * @property {number} place
 * @property {number} wins
 *
 * @typedef {object} TableInfo
 * @property {string} id
 * @property {string} game
 * @property {"lobby" | "playing" | "over"} status
 * @property {number} players
 * @property {string} preset
 * @property {Record<string, Value>} changed_rules
 * @property {boolean} from_roster
 * @property {Person[]} people
 * @property {string} invite
 * @property {boolean} phones_can_join
 * @property {string} code
 * @property {string} address
 * @property {boolean} host_here
 * @property {number} latecomers
 * @property {string | null} moderator
 * @property {string} level
 * @property {number | null} clock
 * @property {boolean} paused
 * @property {string} fingerprint
 * @property {string | null} key
 * @property {number} number
 * @property {string | null} next
 *
 * @typedef {{number: number, name: string | null, place: number | null, text: string}} ChatMessage
 *
 * @typedef {{kind: "amount", template: string, low: number, high: number, step: number}} Amount
 * @typedef {{kind: "point", template: string, low: number[], high: number[]}} Point
 *
 * @typedef {{text: string, event: {kind: string} & Record<string, any>}} Line
 */

/**
 * @template M
 * @typedef {{text: string, label: string, move: M}} Option
 */

/**
 * @template [V=any]
 * @template [M=any]
 * @typedef {object} TableDocument
 * @property {TableInfo} table
 * @property {number | null} seat
 * @property {V} view
 * @property {number | null} prompt
 * @property {Option<M>[]} options
 * @property {(Amount | Point)[]} blanks
 * @property {Option<M>[]} extras
 * @property {any} [aids] What a game works out from the view, for its board.
 * @property {number[]} waiting
 * @property {{winners: number[], finished: boolean} | null} result
 * @property {number} log_from
 * @property {Line[]} log
 * @property {(number | null)[]} deadlines
 * @property {boolean} can_undo
 * @property {ChatMessage[]} chat
 */

/**
 * What a game's `board/board.js` returns from `mount`.
 * `log` is the whole log, and its last `fresh` lines have only just happened.
 * A board that holds a result back returns a promise, and the page's log waits for it.
 * @typedef {{show: (table: TableDocument, log: Line[], fresh: number) => unknown}} Board
 */

/**
 * All that a `board/board.js` exports.
 * @typedef {object} BoardModule
 * @property {(root: HTMLElement, glossary: any, play: (move: string) => Promise<void>,
 *   preview?: (move: string) => Promise<any>) => Board} mount
 * @property {Guide} [guide]
 * @property {SoundOf} [soundOf]
 * @property {SecretsOf<any>} [secretsOf]
 *
 * @typedef {(changedRules: Record<string, Value>) => {art: Element, title: string, text: string}[]} Guide
 * How to play, for someone who has never seen the game. The first step is the goal.
 *
 * @typedef {(event: Line["event"]) => import("./sound.js").Sound | undefined} SoundOf
 */

/**
 * For the reveal: what a seat kept to itself, from its own last view and its own log.
 * @template V
 * @typedef {(seat: number, view: V, events: Line["event"][]) => (string | false)[]} SecretsOf
 */

export {};
