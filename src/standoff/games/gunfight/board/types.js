// The shapes of gunfight's view, aids and moves. Lengths are hundredths of an inch.

/**
 * @typedef {[number, number]} XY
 * @typedef {{x: number, y: number}} Placed
 * @typedef {{name: string, left: number, top: number, right: number, bottom: number}} Area
 * @typedef {Area & {doors: XY[], windows: XY[]}} Building
 * @typedef {{name: string, kind: string, start: XY, end: XY}} Barrier
 * @typedef {Placed & {name: string, kind: string, radius: number}} Prop
 * @typedef {{name: string, width: number, depth: number, buildings: Building[], lines: Barrier[],
 *   props: Prop[], rough: Area[]}} Terrain
 * @typedef {{location: string, serious: boolean, effect: string | null}} Wound
 * @typedef {{name: string, class: string, weapon: string | null, side: number}} Character
 * @typedef {Character & Placed & {status: string, facing: number, wounds: Wound[], shaken: boolean,
 *   ducked: boolean, gun: string, hated: boolean, aim: string | null, items: string[],
 *   due: boolean, shots_fired: number, loading: number}} Figure
 * @typedef {Placed & {number: number, item: string, fuse: string | null}} Charge
 * @typedef {{terrain: Terrain, figures: Figure[], treasure: (Placed & {number: number})[],
 *   drops: (Placed & {item: string})[], charges: Charge[], turn: number, countdown: number,
 *   played: string[], group_cards: [number, string][], nominees: string[], fate: string[],
 *   bonus: [string, number | null][], victory: string | null}} Tabletop
 * @typedef {{names: string[], rules: {activation: string, half_die: boolean, lull: number},
 *   table: Tabletop, hand: string[], decisions: number,
 *   steps: {step: string, at_home?: boolean}[], sealed: string | null,
 *   joker_plan: string, not_tracking: string[]}} View
 *
 * @typedef {{text: string, target: string, blazing: boolean, distance: number, weapon_dice: number,
 *   modifiers: [string, number][], dice: number, percent: number, spoils_gun: number,
 *   cover: string | null, earns_hatred: boolean}} Shot
 * @typedef {{text: string, reason: string, end: XY}} Destination
 * @typedef {{dice: number[], rolled: boolean, falls: number, outline: XY[],
 *   blocked: Record<string, number[]>}} Reach
 * @typedef {{refusal: string | null, percent: number, end: XY | null, obstacle: string | null,
 *   targets: string[] | null}} Preview
 * @typedef {{sees: Record<string, string[]>, homes: string[],
 *   lull: {turns_left: number, nearest: string[]} | null, chances: Record<string, number>,
 *   active: string | null, shots: Shot[], no_shot: Record<string, string>,
 *   hand_to_hand: Record<string, XY>, whole_roll: boolean, move: Reach | null,
 *   even_chance: XY[], move_and_fire: Reach | null, destinations: Destination[],
 *   headings: Destination[], shelters: Record<string, Destination>, throws: Record<string, XY>,
 *   exposed_to: string[],
 *   blasts: Record<string, number>, reposition: number, bonus_card: string | null,
 *   deploy_in: [number, number, number, number] | null, spares: Character[],
 *   keep_out: [number, number, number][]}} Aids
 *
 * @typedef {{kind: string} & Record<string, any>} Move
 * @typedef {import("standoff/kit/types.js").Option<Move>} Option
 * @typedef {import("standoff/kit/types.js").TableDocument<View, Move>} Document
 * @typedef {Omit<Document, "aids"> & {aids: Aids}} Table
 * @typedef {{icon: string, help: string, note: string}} Face
 * @typedef {Record<"actions" | "marks" | "things", Record<string, string>> & {ranges: number[],
 *   classes: Record<string, Face & {shooting: number, move: number, nerve: number}>,
 *   weapons: Record<string, Face & {dice: number[], shots: number}>,
 *   characters: Record<string, Face>}} Glossary
 *
 * @typedef {object} Choice What the player has tapped, and not yet confirmed.
 * @property {string} [figure]
 * @property {XY} [at]
 * @property {XY} [end] Where a suggested move to it stops.
 * @property {boolean} [open] The server says that the way there is clear.
 * @property {string} [reason] What is good about it.
 * @property {string} [thing] The kind of thing that lies there.
 * @property {string} [recruit] The figure to deploy.
 * @property {number} [facing]
 * @property {string} [tool] What a tap does: "step", "turn", or the dynamite that it throws.
 *
 * @typedef {object} Scene
 * @property {Table} table
 * @property {Tabletop} top
 * @property {Aids} aids
 * @property {Glossary} glossary
 * @property {string} asked The question put to this player, or "".
 * @property {Figure | undefined} actor The figure that the table is waiting for.
 * @property {Choice} choice
 * @property {(choice: Choice) => void} choose
 * @property {(move: string) => unknown} play
 * @property {(move: string) => Preview | null | undefined} preview Undefined until the server
 *   answers, and the scene is drawn again. Null if it could not.
 * @property {(draw: (scene: Scene) => void) => void} open Opens a sheet that keeps up with play.
 */

export {};
