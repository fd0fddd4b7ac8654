// Weapons, shields and crystals.

import { pictures } from "standoff/kit/cards.js";
import { counted, h } from "standoff/kit/dom.js";
import { watts } from "./words.js";

/** @import { Player, Scene } from "./types.js" */

export const picture = pictures(new URL("art.svg", import.meta.url));

/**
 * @param {Scene} scene
 * @param {string | null | undefined} name
 * @param {string} [style]
 */
export function weaponPicture({ glossary }, name, style) {
  return picture(glossary.weapons[name ?? ""]?.icon ?? "blaster", style);
}

/**
 * A weapon with all that its card says.
 * @param {Scene} scene
 * @param {string} name
 * @param {number} [only] The one ability to show.
 */
export function weaponCard(scene, name, only) {
  const { power = 0, deflector = 0, abilities = [] } = scene.glossary.weapons[name] ?? {};
  const shown = only === undefined ? abilities.join(" ") : abilities[only];
  return h(
    "span",
    { class: "weapon" },
    weaponPicture(scene, name),
    h("b", {}, h("bdi", {}, name)),
    h(
      "span",
      { class: "ratings" },
      h("span", { class: "power" }, `${watts(power)} kW`),
      " ",
      h("span", { class: "deflector" }, `deflector ${deflector}`),
    ),
    scene.table.view.rules.abilities && h("small", {}, shown || "No ability."),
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
