// Sorting the options that the server sent by the card and the seat that they belong to.

import { heldName } from "./pieces.js";

/** @import { Held, Option, Scene, Table } from "./types.js" */

/**
 * The options that use this card, but for healing.
 * @param {Table} table
 * @param {Held} held
 */
export function optionsFor(table, held) {
  return table.options.filter(({ move }) => {
    const used = move.held ? [move.held] : move.kind === "answer" && move.cards;
    if (used) return used.some((one) => heldName(one) === heldName(held));
    return move.card === held.card && held.floating === (move.kind === "take_back");
  });
}

/**
 * The ways to heal with cards. While the player is not asked, they are extras.
 * @param {Table} table
 */
export function healings({ options, extras }) {
  return [...options, ...extras].filter(({ move }) => move.kind === "heal");
}

/**
 * What the chosen card or ability, or the effect that is under way, can do to this seat.
 * @param {Scene} scene
 * @param {number} seat
 * @returns {Option[]}
 */
export function optionsAt({ table, chosen, ability }, seat) {
  const options = chosen
    ? optionsFor(table, chosen)
    : table.options.filter(({ move }) => move.kind === "choose" || move.source === ability);
  return options.filter(({ move }) => move.target === seat);
}

/**
 * The use of the chosen ability, if it takes no target.
 * @param {Scene} scene
 */
export function unaimedUse({ table, ability }) {
  return table.options.find(({ move }) => move.source === ability && move.target === null);
}

/**
 * Whether the player holds up a card that takes a target, so that a tap on a seat means "there".
 * @param {Scene} scene
 */
export function isAiming(scene) {
  const { table, chosen, ability, glossary } = scene;
  if (ability !== null) return !unaimedUse(scene);
  if (!chosen || chosen.floating || table.view.steps.at(-1)?.step !== "turn") return false;
  const hasTargets = optionsFor(table, chosen).some(({ move }) => move.target !== undefined);
  return hasTargets || (table.prompt !== null && Boolean(glossary.cards.get(chosen.card)?.aimed));
}

/**
 * The page knows no rules. To learn why a move is not on offer, it sends the move and shows the
 * server's refusal.
 * @param {Scene} scene
 * @param {number} [seat]
 */
export function askWhyNot({ chosen, ability, play }, seat) {
  const target = seat === undefined ? "" : ` on ${seat + 1}`;
  if (ability !== null) play(`use ${ability}${target}`);
  else if (chosen) play(`${chosen.floating ? "take back" : "play"} ${chosen.card}${target}`);
}
