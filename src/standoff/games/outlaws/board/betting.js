// The player's poker hand, and the slider and buttons for betting on it.

import { button, capitalised, h } from "standoff/kit/dom.js";
import { actions, offer, optionsOf } from "standoff/kit/frame.js";
import { amountBlank, question } from "./facts.js";
import { dollars, handOf, pokerCard, rewardPicture, slider } from "./pieces.js";
import { offerReward, showRanking } from "./sheets.js";

/** @import { Amount } from "standoff/kit/types.js" */
/** @import { Gang, Scene } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {Gang} me
 * @param {boolean} withFlop
 */
export function ownHand(scene, me, withFlop = true) {
  const flop = withFlop && [h("i", {}, "+"), pokerCard(scene.table.view.flop)];
  return h(
    "button",
    { class: "own-hand", onclick: () => showRanking(scene) },
    h("span", {}, handOf(me), flop),
    h("b", {}, capitalised(me.hand_name ?? "")),
  );
}

/**
 * @param {Scene} scene
 * @param {Gang} me
 */
export function bettingControls(scene, me) {
  const { table, draft, play } = scene;
  const blank = amountBlank(table);
  const everything = me.bet + (me.outlaws[me.marker]?.money ?? 0);
  const high = question(table).high ?? 0;
  const amount = draft.amount ?? blank?.low ?? 0;
  const owed = dollars(Math.min(high, everything) - me.bet);
  const call = high >= everything ? `Call ${owed}, all in` : `Call ${owed}`;
  const verb = amount === everything ? "All in" : high ? "Raise to" : "Bet";
  const reward = optionsOf(table, "play")[0]?.move.reward;
  return [
    h(
      "div",
      { class: "stage" },
      ownHand(scene, me, !blank),
      blank && sizing(scene, blank, amount, everything),
    ),
    actions(
      [
        optionsOf(table, "fold").map((option) => offer(option, play, "danger")),
        optionsOf(table, "check").map((option) => offer(option, play, "")),
        optionsOf(table, "call").map((option) => offer(option, play, "", call)),
        reward &&
          button(rewardPicture(scene.glossary, reward), () => offerReward(scene, reward), "trick", {
            "aria-label": `${reward}…`,
          }),
      ],
      blank &&
        button(
          `${verb} ${dollars(amount)}`,
          () => play(blank.template.replace("{}", String(amount))),
          "primary",
        ),
    ),
  ];
}

/**
 * The quick amounts are the server's samples.
 * @param {Scene} scene
 * @param {Amount} blank
 * @param {number} amount
 * @param {number} everything
 */
function sizing({ table, redraft }, { low, high, step }, amount, everything) {
  const quick = optionsOf(table, "bet", "raise").map(({ move }) => {
    const onclick = () => redraft({ amount: move.amount });
    const label = move.amount === everything ? "All in" : dollars(move.amount ?? 0);
    return h("button", { "aria-pressed": move.amount === amount, onclick }, label);
  });
  // An all-in may be off the step, so the slider's last stop stands for it.
  const stop = (/** @type {number} */ sum) => Math.ceil(sum / step) * step;
  const range = { min: low, max: stop(high), step, value: stop(amount) };
  const labels = { "aria-label": "Amount", "aria-valuetext": dollars(amount) };
  return h(
    "div",
    { class: "sizing" },
    h("div", { class: "quick", role: "group", "aria-label": "Quick amounts" }, quick),
    low < high &&
      slider({ ...range, ...labels }, (value) => redraft({ amount: Math.min(value, high) })),
  );
}
