// Finding things in what the server has sent.

/** @import { Aim, Scene, Table } from "./types.js" */

/**
 * @param {Table} table
 * @param {string} kind
 * @param {string} [item]
 * @param {number} [target]
 */
export function optionFor(table, kind, item, target) {
  return table.options.find(
    ({ move }) => move.kind === kind && move.item === item && (move.target ?? undefined) === target,
  );
}

/**
 * @param {Table} table
 * @param {string | undefined} item
 */
export function optionsWith(table, item) {
  return item ? table.options.filter(({ move }) => move.item === item) : [];
}

/** @param {Scene} scene Whether the card that is picked up waits for a seat to be played on. */
export function isPlacing({ table, choice }) {
  return optionsWith(table, choice.item).some(({ move }) => typeof move.target === "number");
}

/** @param {Table} table */
export function ownHand({ seat, view }) {
  return view.hands[seat ?? -1] ?? [];
}

/**
 * The shot that is being lined up, answered or fired.
 * @param {Scene} scene
 * @returns {Aim | undefined}
 */
export function aimOf({ table, choice, trigger }) {
  const step = table.view.steps.at(-1);
  const target = step?.target ?? choice.target;
  return trigger ?? (step && target !== undefined ? { seat: step.seat, target } : undefined);
}

/** @param {Table} table */
export function hasItems({ view }) {
  return view.rules.items && !view.overtime;
}
