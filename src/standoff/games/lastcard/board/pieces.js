// Cards and suits, at any size.

import { cardBack, pictures } from "standoff/kit/cards.js";
import { h } from "standoff/kit/dom.js";

/** @import { CardFacts, Glossary, Player, Scene } from "./types.js" */

export const picture = pictures(new URL("art.svg", import.meta.url));

/** @param {string} suit */
export function pip(suit) {
  return picture(suit, `pip ${suit.toLowerCase()}`);
}

/**
 * @param {string} name
 * @param {Glossary} glossary
 */
export function factsOf(name, glossary) {
  return /** @type {CardFacts} */ (glossary.cards[name]);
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
  const special = rank in glossary.help;
  const style = `card face ${suit.toLowerCase()} ${special ? "special" : "number"}`;
  return h(
    "span",
    { class: style, role: "img", "aria-label": name, title: name },
    h("span", { class: "corner" }, !special && h("b", {}, rank), pip(suit)),
    picture(special ? rank : suit, "art"),
    special && h("span", { class: "card-name" }, rank),
    note && h("span", { class: "card-note", "data-note": note }),
  );
}

/**
 * What a card does under this table's house rules.
 * @param {Scene} scene
 * @param {string} name
 */
export function helpFor({ table, glossary }, name) {
  const { rules } = table.view;
  const number = rules.neighbours ? "number" : "number_without_neighbours";
  const help = glossary.help[factsOf(name, glossary).rank] ?? glossary.help[number] ?? "";
  return help.replace(/\{(\w+)\}/g, (_, key) => String(rules[key]));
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
