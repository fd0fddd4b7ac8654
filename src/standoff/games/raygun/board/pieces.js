// Weapons, shields and crystals.

import { pictures } from "standoff/kit/cards.js";
import { counted, h } from "standoff/kit/dom.js";
import { watts } from "./words.js";

/** @import { Player, Scene } from "./types.js" */

export const picture = pictures(new URL("art.svg", import.meta.url));

/**
 * A weapon with all that its card says.
 * @param {Scene} scene
 * @param {string} name
 */
export function weaponCard({ glossary, table }, name) {
  const { power = 0, deflector = 0, ability = "" } = glossary.weapons[name] ?? {};
  return h(
    "span",
    { class: "weapon" },
    picture(name),
    h("b", {}, name),
    h(
      "span",
      { class: "ratings" },
      h("span", { class: "power" }, `${watts(power)} kW`),
      " ",
      h("span", { class: "deflector" }, `deflector ${deflector}`),
    ),
    table.view.rules.abilities && h("small", {}, ability),
  );
}

/**
 * @param {"shield" | "crystal"} kind
 * @param {number} count
 */
export function tokens(kind, count) {
  const label = counted(count, kind);
  const attributes = { class: count ? "tokens" : "tokens none", role: "img", "aria-label": label };
  return h("span", attributes, picture(kind), count);
}

/** @param {Player} player */
export function holdings({ shields, crystals }) {
  return h("span", { class: "holdings" }, tokens("shield", shields), tokens("crystal", crystals));
}
