// Spending money on Rewards, and moving it between rounds.

import { h } from "standoff/kit/dom.js";
import { offer, optionsOf } from "standoff/kit/frame.js";
import { questionSheet, sheetButton } from "standoff/kit/overlay.js";
import { letter, moneyOf } from "./facts.js";
import { dollars, outlawCard, slider, syncInputs } from "./pieces.js";

/** @import { Gang, Scene } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {Gang} me
 */
export function shop({ table, glossary, play }, me) {
  const stalls = me.outlaws.map((outlaw, place) => {
    const option = optionsOf(table, "buy", "show").find(({ move }) => move.outlaw === place);
    const buying = option?.move.kind === "buy";
    const words = buying ? `Buy for ${letter(place)}` : "Show it";
    return (
      outlaw.alive &&
      h(
        "div",
        { class: "stall" },
        outlawCard(glossary, outlaw, table.seat ?? 0, place),
        h("bdi", { class: "two-lines" }, outlaw.reward ?? dollars(outlaw.money)),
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
 * @param {string[]} typed Each Outlaw's sum, as it was entered.
 * @param {number} moved The Outlaw whose amount stands, if the others must give way.
 */
export function chooseSplit(
  scene,
  me,
  typed = me.outlaws.map(({ money }) => `${money}`),
  moved = -1,
) {
  const { table, glossary } = scene;
  const spare = moneyOf(me) - glossary.stake;
  const entry = typed[moved] ?? "0";
  const fits = /^\d+$/.test(entry) && Number(entry) <= spare;
  const split = [0, 0, 0];
  let left = spare;
  for (const place of new Set([moved, 0, 1, 2].filter((at) => at >= 0 && at !== me.marker))) {
    split[place] = place === moved && !fits ? 0 : Math.min(Number(typed[place]), left);
    left -= split[place];
  }
  split[me.marker] = glossary.stake + left;

  const rows = me.outlaws.map((outlaw, place) => {
    const value = split[place] ?? 0;
    // The others give way afresh at each key, so a sum that is mistyped costs them nothing.
    const others = place === moved ? typed : split.map(String);
    const set = (/** @type {string} */ sum) =>
      chooseSplit(scene, me, others.with(place, sum), place);
    const label = `Money on ${letter(place)}`;
    const range = { min: 0, max: Math.ceil(spare / 10) * 10, step: 10, value, "aria-label": label };
    const exact = {
      inputmode: "numeric",
      value: place === moved ? entry : value,
      "aria-label": `${label}, exactly`,
      "aria-invalid": place === moved && !fits,
      oninput: (/** @type {Event} */ { target }) =>
        set(/** @type {HTMLInputElement} */ (target).value.trim()),
    };
    const controls =
      place === me.marker
        ? [
            h("span", {}, "Plays the next hand, and keeps the rest."),
            h("b", {}, fits ? dollars(value) : "?"),
          ]
        : [slider(range, (sum) => set(`${Math.min(sum, spare)}`)), h("input", exact)];
    const card = outlawCard(glossary, outlaw, table.seat ?? 0, place);
    return outlaw.alive && h("div", { class: "share" }, card, controls);
  });
  const sums = split.flatMap((sum, at) =>
    me.outlaws[at]?.alive ? `${letter(at)} ${dollars(sum)}` : [],
  );
  const words = fits ? `Confirm ${sums.join(", ")}` : "Confirm";
  const confirm = sheetButton(words, () => scene.play(`split ${split.join(" ")}`), "primary");
  confirm.disabled = !fits;
  const fault = `${letter(moved)} can hold $0 to ${dollars(spare)}, in whole dollars.`;
  questionSheet(
    `Split your ${dollars(moneyOf(me))}`,
    h("p", {}, `The marked Outlaw needs ${dollars(glossary.stake)}. Any Outlaw can be robbed.`),
    rows,
    h("p", { class: "split-fault", role: "status" }, !fits && fault),
    confirm,
  );
  syncInputs(document.querySelector("#sheet") ?? document);
}
