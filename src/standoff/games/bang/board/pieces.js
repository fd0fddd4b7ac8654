// Cards, portraits, badges and lives, at any size.

import { h, svg } from "../../../server/web/kit/dom.js";

/** @import { Glossary, Held, Player } from "./types.js" */

const ART = new URL("art.svg", import.meta.url).href;

/**
 * @param {string} name A card, character or role; its picture in art.svg is named after it.
 * @param {string} style
 */
export function picture(name, style = "picture") {
  const id = name
    .toLowerCase()
    .replace(" +", "-plus-")
    .replace(" -", "-minus-")
    .replace(/[. ]+/g, "-");
  const attributes = { class: style, viewBox: "0 0 64 64", "aria-hidden": true };
  return svg("svg", attributes, svg("use", { href: `${ART}#${id}` }));
}

/**
 * @param {string | null} name Null for a card that is face down.
 * @param {Glossary} glossary
 */
export function card(name, glossary, floating = false) {
  if (name === null) return h("span", { class: "card back" }, picture("back"));
  return h(
    "span",
    { class: `card ${floating ? "floating" : glossary.cards[name]?.kind}`, title: name },
    picture(name),
    h("span", { class: "card-name" }, name),
    floating && h("span", { class: "card-note" }, "floating"),
  );
}

/** @param {string | null} character */
export function portrait(character) {
  return picture(character ?? "stranger", "portrait");
}

/** @param {Player} player */
export function lives({ life, max_life }) {
  const hearts = Array.from({ length: max_life }, (_, at) => picture(at < life ? "life" : "wound"));
  const label = `${life} of ${max_life} lives`;
  return h(
    "span",
    { class: "lives", role: "img", "aria-label": label },
    max_life > 5 ? [picture("life"), `${life}/${max_life}`] : hearts,
  );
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
