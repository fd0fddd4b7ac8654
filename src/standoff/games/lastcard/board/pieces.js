// Cards and suits, at any size.

import { cardBack, pictures } from "standoff/kit/cards.js";
import { classes, h } from "standoff/kit/dom.js";

/** @import { Glossary, Player, Rank, Suit } from "./types.js" */

const LETTERS_THAT_FIT = 7;

export const picture = pictures(new URL("art.svg", import.meta.url));

/** @param {Pick<Suit, "icon" | "colour">} suit */
export function pip({ icon, colour }) {
  return picture(icon, `pip suit-${colour}`);
}

/**
 * @param {string} name
 * @param {Glossary} glossary
 */
export function suitCalled(name, { suits }) {
  return /** @type {Suit} */ (suits.find((suit) => suit.name === name));
}

/**
 * @param {string} name
 * @param {Glossary} glossary
 */
export function factsOf(name, glossary) {
  const [rank, suit] = /** @type {[number, number]} */ (glossary.cards[name]);
  return {
    rank: /** @type {Rank} */ (glossary.ranks[rank]),
    suit: /** @type {Suit} */ (glossary.suits[suit]),
  };
}

/**
 * The corner holds all that matters, since a big hand shows nothing else.
 * @param {string | null} name Null for a card that is face down.
 * @param {Glossary} glossary
 * @param {string} [note] A ribbon across the foot.
 */
export function card(name, glossary, note = "") {
  if (name === null) return cardBack();
  const { rank, suit } = factsOf(name, glossary);
  const long = rank.name.length > LETTERS_THAT_FIT;
  const style = `card face suit-${suit.colour} ${rank.icon ? "special" : "number"}`;
  return h(
    "span",
    { class: style, role: "img", "aria-label": name, title: name },
    h("span", { class: "corner" }, rank.number !== null && h("b", {}, rank.number), pip(suit)),
    picture(rank.icon ?? suit.icon, "art"),
    rank.icon && h("bdi", { class: classes({ "card-name": true, long }) }, rank.name),
    note && h("span", { class: "card-note", "data-note": note }),
  );
}

/**
 * A hand with a back for each card that the viewer has not seen, and the rest on top.
 * @param {Player} player
 * @param {Glossary} glossary
 */
export function cardsOf({ hand, hand_size }, glossary) {
  const unseen = Array.from({ length: hand_size - hand.length }, cardBack);
  return [...unseen, ...hand.map((name) => card(name, glossary))];
}
