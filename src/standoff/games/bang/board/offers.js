// Sorting the options that the server sent by the card and the seat that they belong to.

import { heldName } from "./pieces.js";

/** @import { Held, Option, Scene, Table } from "./types.js" */

/**
 * The options that use this card and no other.
 * @param {Table} table
 * @param {Held} held
 */
export function optionsFor(table, held) {
  return table.options.filter(({ move }) => {
    const used = move.held ?? (move.kind === "answer" ? move.cards?.[0] : undefined);
    if (used) return heldName(used) === heldName(held);
    return move.card === held.card && held.floating === (move.kind === "take_back");
  });
}

/**
 * Ketchum's ways to heal. While he is not asked, they are extras.
 * @param {Table} table
 */
export function healings({ options, extras }) {
  return [...options, ...extras].filter(({ move }) => move.kind === "heal");
}

/**
 * What the chosen card can do to this seat.
 * @param {Scene} scene
 * @param {number} seat
 * @returns {Option[]}
 */
export function optionsAt({ table, chosen }, seat) {
  return chosen ? optionsFor(table, chosen).filter(({ move }) => move.target === seat) : [];
}

/**
 * Whether the player holds up a card that takes a target, so that a tap on a seat means "there".
 * @param {Scene} scene
 */
export function isAiming({ table, chosen, glossary }) {
  if (!chosen || chosen.floating || table.view.steps.at(-1)?.step !== "turn") return false;
  const hasTargets = optionsFor(table, chosen).some(({ move }) => move.target !== undefined);
  return hasTargets || (table.prompt !== null && Boolean(glossary.cards[chosen.card]?.aimed));
}

/**
 * The page knows no rules. To learn why a move is not on offer, it sends the move and shows the
 * server's refusal.
 * @param {Scene} scene
 * @param {number} [seat]
 */
export function askWhyNot({ chosen, play }, seat) {
  if (!chosen) return;
  const verb = chosen.floating ? "take back" : "play";
  play(seat === undefined ? `${verb} ${chosen.card}` : `${chosen.card} ${seat + 1}`);
}
