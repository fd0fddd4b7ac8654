// Cards, portraits, badges and lives, at any size.

import { cardBack, cardFace, hearts, pictures } from "standoff/kit/cards.js";

/** @import { Glossary, Held, Player } from "./types.js" */

/** A picture by its id in the sheet. A role's name is its id. */
export const picture = pictures(new URL("art.svg", import.meta.url));

/**
 * @param {string | null} name Null for a card that is face down.
 * @param {Glossary} glossary
 */
export function card(name, glossary, floating = false) {
  if (name === null) return cardBack();
  const face = glossary.cards.get(name);
  const art = picture(face?.icon ?? glossary.characters.get(name)?.icon ?? "star");
  if (floating) return cardFace(art, name, "floating", "floating");
  return cardFace(art, name, face?.stays ? "stays" : "");
}

/**
 * @param {string | null} character
 * @param {Glossary} glossary
 */
export function portrait(character, glossary) {
  return picture(glossary.characters.get(character ?? "")?.icon ?? "stranger", "portrait");
}

/** @param {Player} player */
export function lives({ life, max_life }) {
  return hearts(life, max_life, "lives", 5);
}

/**
 * A hand with null for each card that the viewer has not seen.
 * @param {Player} player
 * @returns {(string | null)[]}
 */
export function handOf(player) {
  return [...player.hand, ...Array(player.hand_size - player.hand.length).fill(null)];
}

/**
 * @param {Player} player
 * @returns {Held[]}
 */
export function heldBy(player) {
  return [
    ...player.hand.map((name) => ({ card: name, floating: false })),
    ...player.floats.map((name) => ({ card: name, floating: true })),
  ];
}

/** @param {Held} held */
export function heldName(held) {
  return held.floating ? `floating ${held.card}` : held.card;
}

/** @param {string} name */
export function aCard(name) {
  return `${/^[aeiou]/i.test(name) ? "an" : "a"} ${name}`;
}
