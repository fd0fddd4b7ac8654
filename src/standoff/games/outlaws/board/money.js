// Spending money on Rewards, and moving it between rounds.

import { button, h } from "../../../server/web/kit/dom.js";
import { offer, optionsOf } from "../../../server/web/kit/frame.js";
import { closeSheet, openSheet } from "../../../server/web/kit/overlay.js";
import { letter, moneyOf } from "./facts.js";
import { dollars, outlawCard, slider, syncInputs } from "./pieces.js";

/** @import { Gang, Scene } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {Gang} me
 */
export function shop({ table, play }, me) {
  const stalls = me.outlaws.map((outlaw, place) => {
    const option = optionsOf(table, "buy", "show").find(({ move }) => move.outlaw === place);
    const buying = option?.move.kind === "buy";
    const words = buying ? `Buy for ${letter(place)}` : "Show it";
    return (
      outlaw.alive &&
      h(
        "div",
        { class: "stall" },
        outlawCard(outlaw, table.seat ?? 0, place),
        h("span", {}, outlaw.reward ?? dollars(outlaw.money)),
        option && offer(option, play, buying ? "" : "quiet", words),
      )
    );
  });
  return h("div", { class: "stage shop" }, stalls);
}

/**
 * A slider for each of the others. The marked Outlaw holds whatever is left.
 * @param {Scene} scene
 * @param {Gang} me
 * @param {number[]} amounts
 * @param {number} moved The Outlaw whose amount stands, if the others must give way.
 */
export function chooseSplit(scene, me, amounts = me.outlaws.map(({ money }) => money), moved = 0) {
  const { table, glossary } = scene;
  const spare = moneyOf(me) - glossary.stake;
  const split = [0, 0, 0];
  let left = spare;
  for (const place of new Set([moved, 0, 1, 2].filter((at) => at !== me.marker))) {
    split[place] = Math.max(0, Math.min(Math.round(amounts[place] || 0), left));
    left -= split[place];
  }
  split[me.marker] = glossary.stake + left;

  const rows = me.outlaws.map((outlaw, place) => {
    const value = split[place] ?? 0;
    const set = (/** @type {number} */ sum) =>
      chooseSplit(scene, me, split.with(place, sum), place);
    const onchange = (/** @type {Event} */ { target }) =>
      set(/** @type {HTMLInputElement} */ (target).valueAsNumber);
    const label = `Money on ${letter(place)}`;
    const range = { min: 0, max: Math.ceil(spare / 10) * 10, step: 10, value };
    const exact = { type: "number", min: 0, max: spare, value, "aria-label": `${label}, exactly` };
    const controls =
      place === me.marker
        ? [h("span", {}, "Plays the next hand, and keeps the rest."), h("b", {}, dollars(value))]
        : [slider({ ...range, "aria-label": label }, set), h("input", { ...exact, onchange })];
    const card = outlawCard(outlaw, table.seat ?? 0, place);
    return outlaw.alive && h("div", { class: "share" }, card, controls);
  });
  const confirm = () => {
    closeSheet();
    scene.play(`split ${split.join(" ")}`);
  };
  openSheet(
    `Split your ${dollars(moneyOf(me))}`,
    h("p", {}, `The marked Outlaw needs ${dollars(glossary.stake)}. Any Outlaw can be robbed.`),
    rows,
    button("Confirm", confirm, "primary"),
  );
  syncInputs(document.querySelector("#sheet") ?? document);
}
