// Finding, among the options that were sent, the ones that the player's taps mean.

/** @import { Move, Option, Scene } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {Move["kind"]} kind
 */
export function optionOf({ table }, kind) {
  return table.options.find(({ move }) => move.kind === kind);
}

/** @param {Scene} scene */
export function pickedCards({ hand, intent }) {
  return intent.picked.map((place) => hand[place] ?? "");
}

/**
 * Whether some play holds all of these cards.
 * @param {Scene} scene
 * @param {string[]} cards
 */
export function canGoDown({ table }, cards) {
  const distinct = new Set(cards).size === cards.length;
  return distinct && table.options.some(({ move }) => cards.every((c) => move.cards?.includes(c)));
}

/**
 * The plays of exactly the picked cards: one for each suit or player that could be chosen.
 * A set ends on the card that was tapped last, if it can. Each has the call only if the player has
 * made it, so that it can be forgotten.
 * @param {Scene} scene
 * @returns {Option[]}
 */
export function pickedPlays(scene) {
  const cards = pickedCards(scene);
  const all = scene.table.options.filter(
    ({ move }) =>
      move.cards?.length === cards.length && cards.every((card) => move.cards?.includes(card)),
  );
  const order = (all.find(({ move }) => move.cards?.at(-1) === cards.at(-1)) ?? all[0])?.move.cards;
  const plays = all.filter(({ move }) => String(move.cards) === String(order));
  const silent = plays.filter(({ move }) => !move.call);
  if (!scene.intent.calling) return silent;
  return silent.map(
    (one) =>
      plays.find(
        ({ move }) => move.call && move.suit === one.move.suit && move.target === one.move.target,
      ) ?? one,
  );
}

/**
 * A tap adds a card to a set, puts it back, or starts afresh with it.
 * @param {Scene} scene
 * @param {number} place
 */
export function tapCard(scene, place) {
  const { picked } = scene.intent;
  const joins = canGoDown(scene, [...pickedCards(scene), scene.hand[place] ?? ""]);
  const added = joins ? [...picked, place] : [place];
  const next = picked.includes(place) ? picked.filter((at) => at !== place) : added;
  scene.intend({ picked: next, suit: null });
}

/**
 * The plays that a tap on a seat makes. A card that also names a suit has none until it has.
 * @param {Scene} scene
 */
export function aimedPlays(scene) {
  const { suit } = scene.intent;
  return pickedPlays(scene).filter(({ move }) => move.target != null && move.suit === suit);
}
