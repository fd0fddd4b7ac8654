// Cards, shells and health, at any size.

import { cardBack, cardFace, hearts, pictures } from "standoff/kit/cards.js";
import { counted, h } from "standoff/kit/dom.js";

/** @import { Glossary, Item, Shell, View } from "./types.js" */

const MAX_HEARTS = 6;

export const picture = pictures(new URL("art.svg", import.meta.url));

/** @param {Item | undefined} item */
export function cost(item) {
  if (item?.off_turn) return "off-turn";
  return item?.actions ? counted(item.actions, "action") : "free";
}

/**
 * @param {string | null} name Null for a card that is face down.
 * @param {Glossary} glossary
 */
export function card(name, glossary) {
  const item = glossary.items[name ?? ""];
  if (!name || !item) return cardBack();
  const style = item.off_turn ? "off-turn" : `costs-${item.actions}`;
  // The space keeps the name and the cost apart, for voice control.
  return cardFace(picture(name), name, `item ${style}`, ` ${cost(item)}`);
}

/** @param {Shell | null} face Null for a shell that the viewer has not seen. */
export function shell(face, style = "") {
  return h("span", { class: `shell ${face ?? "unknown"} ${style}` }, picture(face ?? "unknown"));
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function health(view, seat) {
  return hearts(view.health[seat] ?? 0, view.rules.health, "health", MAX_HEARTS);
}

/**
 * A hand with null for each card that the viewer has not seen.
 * @param {View} view
 * @param {number} seat
 * @returns {(string | null)[]}
 */
export function handOf(view, seat) {
  const known = view.hands[seat] ?? [];
  return [...Array((view.hand_sizes[seat] ?? 0) - known.length).fill(null), ...known];
}

/**
 * What everyone can see of a player, besides health and cards.
 * @param {View} view
 * @param {number} seat
 */
export function statesOf(view, seat) {
  const peeks = view.peeks.filter((peek) => peek.seat === seat);
  const calls = peeks.filter((peek) => peek.index !== peek.spent).length;
  const cuffs = view.cuffs[seat];
  return [
    cuffs === "cuffed" && { art: "Handcuffs", word: "cuffed", more: "Will miss a turn." },
    cuffs === "released" && { art: "key", word: "freed", more: "Has just missed a turn." },
    peeks.some(({ index, spent }) => index === spent && spent === view.spent.length) && {
      art: "Magnifying Glass",
      word: "looked",
      more: "Has seen the next shell.",
    },
    calls > 0 && {
      art: "Burner Phone",
      word: counted(calls, "call"),
      more: "Has been told of a shell since the last reload.",
    },
  ].filter((state) => state !== false);
}
