// Two duellists face to face, before the dice and after.

import { classes, h } from "standoff/kit/dom.js";
import { outlawName } from "./facts.js";
import { die, dollars, outlawCard, picture } from "./pieces.js";

/** @import { Glossary, Shot, Table } from "./types.js" */

/**
 * The sides of the holdup or duel that is under way, if any.
 * @param {Table} table
 * @returns {Shot[] | null}
 */
export function fightNow({ view, result }) {
  const fight = view.steps.find(({ step }) => ["defence", "duel", "sheriff_duel"].includes(step));
  if (!fight || result) return null;
  if (view.roll) return view.roll;
  const side = (seat = 0, outlaw = 0) => {
    const { speed = null, face, reward = null } = view.gangs[seat]?.outlaws[outlaw] ?? {};
    return { seat, outlaw, speed, reward: face === "played" ? reward : null };
  };
  const first = side(fight.seat, fight.outlaw);
  if (fight.speed !== undefined) {
    return [first, { seat: null, outlaw: 0, reward: null, speed: fight.speed }];
  }
  const second = side(fight.rival, fight.rival_outlaw);
  return fight.step === "defence" ? [second, first] : [first, second];
}

/**
 * The chance that the first beats the second on speed alone, over every speed that it may have.
 * @param {Table} table
 * @param {Glossary} glossary
 * @param {number} speed
 * @param {Pick<Shot, "seat" | "speed">} rival
 */
export function chance({ view }, glossary, speed, rival) {
  const speeds =
    rival.speed === null ? (view.gangs[rival.seat ?? 0]?.unseen_speeds ?? []) : [rival.speed];
  const sum = speeds.reduce((all, other) => all + (glossary.duel_odds[speed - other] ?? 0), 0);
  return `${Math.round((100 * sum) / speeds.length)}%`;
}

/**
 * @param {Table} table
 * @param {Shot[]} shots
 */
export function faceOff(table, shots) {
  const [first, second] = shots.map((shot, at) => duellist(table, shot, shots[1 - at]?.total));
  return h("div", { class: "face-off" }, first, h("i", {}, "vs"), second);
}

/**
 * @param {Table} table
 * @param {Shot} shot
 * @param {number} [rivalTotal]
 */
function duellist(table, { seat, outlaw, speed, reward, dice, total = 0 }, rivalTotal = 0) {
  const piece = seat === null ? undefined : table.view.gangs[seat]?.outlaws[outlaw];
  const [better, worse] = table.view.roll ? ["Ahead", "Behind"] : ["Wins", "Loses"];
  const verdict = total === rivalTotal ? "Tie" : total > rivalTotal ? better : worse;
  const before = [`Speed ${speed ?? "?"}`, piece && dollars(piece.money)].filter(Boolean);
  return h(
    "div",
    { class: classes({ duellist: true, faster: total > rivalTotal }) },
    piece && seat !== null
      ? outlawCard(piece, seat, outlaw)
      : h("span", { class: "outlaw" }, picture("sheriff", "portrait")),
    h(
      "span",
      {},
      h("bdi", { class: "name" }, seat === null ? "Sheriff" : outlawName(table, seat, outlaw)),
      dice
        ? h("span", { class: "sum" }, `${speed}+`, dice.map(die), "=", h("b", {}, total))
        : h("span", {}, before.join(" · ")),
      h("small", {}, [dice && verdict, reward].filter(Boolean).join(" · ")),
    ),
  );
}
