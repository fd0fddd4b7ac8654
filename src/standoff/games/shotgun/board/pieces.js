// Cards, shells and health, at any size.

import { cardBack, cardFace, hearts, pictures } from "standoff/kit/cards.js";
import { classes, counted, h } from "standoff/kit/dom.js";

/** @import { Glossary, Item, Shell, View } from "./types.js" */

const MAX_HEARTS = 6;
// Letters in a name, and in one word of it, that fit a card at the usual size.
const [LONG_NAME, LONG_WORD] = [18, 10];

export const picture = pictures(new URL("art.svg", import.meta.url));

/** @param {Item | undefined} item */
export function cost(item) {
  if (!item?.on_turn) return "off-turn";
  return item.actions ? counted(item.actions, "action") : "free";
}

/**
 * @param {string | null} name Null for a card that is face down.
 * @param {Glossary} glossary
 */
export function card(name, glossary) {
  const item = glossary.items[name ?? ""];
  if (!name || !item) return cardBack();
  const style = classes({
    item: true,
    "off-turn": item.off_turn,
    free: item.on_turn && item.actions === 0,
    dear: item.actions > 1,
    long: name.length > LONG_NAME || name.split(" ").some((word) => word.length > LONG_WORD),
  });
  // The space keeps the name and the cost apart, for voice control.
  return cardFace(picture(item.icon), name, style, ` ${cost(item)}`);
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
  const open = peeks.filter(({ index, spent, among }) =>
    among ? among.length === 1 : index === spent,
  );
  const next = view.spent.length;
  const ahead = peeks.length - open.filter(({ index }) => (index ?? 0) <= next).length;
  const cuffs = view.cuffs[seat];
  return [
    cuffs === "cuffed" && { art: "handcuffs", word: "cuffed", more: "Will miss a turn." },
    cuffs === "released" && { art: "key", word: "freed", more: "Has just missed a turn." },
    open.some(({ index }) => index === next) && {
      art: "magnifying-glass",
      word: "looked",
      more: "Has seen the next shell.",
    },
    ahead > 0 && {
      art: "burner-phone",
      word: counted(ahead, "tip"),
      more: "Has learned of a later shell in this load.",
    },
  ].filter((state) => state !== false);
}
