// The dealer's holdup: who robs, and whom.

import { h } from "standoff/kit/dom.js";
import { optionsOf } from "standoff/kit/frame.js";
import { questionSheet } from "standoff/kit/overlay.js";
import { chance } from "./duel.js";
import { letter } from "./facts.js";
import { dollars, outlawCard } from "./pieces.js";
import { outlawEntry, rewardEntry, sheetOffer } from "./sheets.js";

/** @import { Gang, Scene } from "./types.js" */

/**
 * The Outlaw that the player has picked; at first, the fastest.
 * @param {Scene} scene
 */
function attacker({ table, draft }) {
  const outlaws = table.view.gangs[table.seat ?? 0]?.outlaws ?? [];
  const speeds = outlaws.map(({ alive, speed }) => (alive ? (speed ?? 0) : -1));
  const place = draft.attacker ?? speeds.indexOf(Math.max(...speeds));
  return { place, speed: speeds[place] ?? 0, robber: outlaws[place] };
}

/**
 * @param {Scene} scene
 * @param {Gang} me
 */
export function robbers(scene, me) {
  const cards = me.outlaws.map((outlaw, place) => {
    const pressed = attacker(scene).place === place;
    const face = h(
      "span",
      { class: "member" },
      outlawCard(scene.glossary, outlaw, scene.table.seat ?? 0, place),
      outlaw.name && h("bdi", { class: "holds" }, outlaw.name),
      h("b", {}, pressed ? "Robber" : dollars(outlaw.money)),
    );
    const onclick = () => scene.redraft({ attacker: place });
    return (
      outlaw.alive && h("button", { class: "pickable", "aria-pressed": pressed, onclick }, face)
    );
  });
  return h("div", { class: "stage robbers" }, cards);
}

/**
 * @param {Scene} scene
 * @param {Gang} gang
 * @param {number} seat
 */
export function chooseVictim(scene, gang, seat) {
  const { table, glossary } = scene;
  const { place, speed, robber } = attacker(scene);
  const rows = gang.outlaws.map((outlaw, at) => {
    const ways = optionsOf(table, "hold_up").filter(
      ({ move }) => move.outlaw === place && move.rival === seat && move.rival_outlaw === at,
    );
    const odds = chance(table, glossary, speed, { seat, speed: outlaw.speed });
    const buttons = ways.map((option) =>
      option.move.reward
        ? sheetOffer(
            scene,
            option,
            h("span", { class: "two-lines" }, `With ${option.move.reward}`),
            "",
          )
        : sheetOffer(scene, option, `Hold up ${letter(at)}`),
    );
    return (
      ways.length > 0 &&
      h(
        "div",
        { class: "victim" },
        outlawEntry(glossary, gang, seat, at, `You win a duel ${odds} of the time.`),
        h("div", {}, buttons),
      )
    );
  });
  const who = letter(place) + (robber?.name ? `, ${robber.name}` : "");
  const hasEffects = Object.values(glossary.gunmen).some(({ help }) => help);
  const leftOut = hasEffects ? "Rewards, and what the Outlaws' own cards do" : "Rewards";
  const reward = optionsOf(table, "hold_up").find(
    ({ move }) => move.outlaw === place && move.rival === seat && move.reward,
  )?.move.reward;
  questionSheet(
    `Hold up ${table.view.names[seat]}`,
    h("p", {}, `Your robber is ${who}, with speed ${speed}. The odds leave out ${leftOut}.`),
    rows,
    reward && rewardEntry(scene, reward),
  );
}
