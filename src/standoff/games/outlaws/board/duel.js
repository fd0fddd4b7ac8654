// Two duellists face to face, before the dice and after.

import { classes, h } from "standoff/kit/dom.js";
import { outlawName } from "./facts.js";
import { die, dollars, outlawCard, picture } from "./pieces.js";

/** @import { Glossary, Scene, Shot, Table } from "./types.js" */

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
    const { speed = null, name, face, reward = null } = view.gangs[seat]?.outlaws[outlaw] ?? {};
    return { seat, outlaw, speed, name, reward: face === "played" ? reward : null };
  };
  const first = side(fight.seat, fight.outlaw);
  if (fight.speed !== undefined) {
    return [first, { seat: null, outlaw: 0, reward: null, speed: fight.speed, name: fight.name }];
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
 * What the card of the player's rival does, if anything.
 * @param {Scene} scene
 */
export function rivalsEffects({ table, glossary }) {
  const name = fightNow(table)?.find(({ seat }) => seat !== table.seat)?.name;
  const help = name && glossary.gunmen[name]?.help;
  return help ? `${name}: ${help}` : "";
}

/**
 * @param {Scene} scene
 * @param {Shot[]} shots
 */
export function faceOff(scene, shots) {
  const scores = shots.map(({ total = 0, wins_ties }) => total + (wins_ties ? 0.5 : 0));
  const [first, second] = shots.map((shot, at) =>
    duellist(scene, shot, (scores[at] ?? 0) - (scores[1 - at] ?? 0)),
  );
  return h("div", { class: "face-off" }, first, h("i", {}, "vs"), second);
}

/**
 * @param {Scene} scene
 * @param {Shot} shot
 * @param {number} lead
 */
function duellist({ table, glossary }, { seat, outlaw, name, speed, reward, dice, total }, lead) {
  const piece = seat === null ? undefined : table.view.gangs[seat]?.outlaws[outlaw];
  const [better, worse] = table.view.roll ? ["Ahead", "Behind"] : ["Wins", "Loses"];
  const verdict = lead === 0 ? "Tie" : lead > 0 ? better : worse;
  const before = [`Speed ${speed ?? "?"}`, piece && dollars(piece.money)].filter(Boolean);
  return h(
    "div",
    { class: classes({ duellist: true, faster: lead > 0 }) },
    piece && seat !== null
      ? outlawCard(glossary, piece, seat, outlaw)
      : h("span", { class: "outlaw" }, picture("sheriff", "portrait")),
    h(
      "span",
      {},
      h("bdi", { class: "name" }, seat === null ? "Sheriff" : outlawName(table, seat, outlaw)),
      name && h("bdi", { class: "name" }, name),
      dice
        ? h("span", { class: "sum" }, `${speed}+`, dice.map(die), "=", h("b", {}, total))
        : h("span", {}, before.join(" · ")),
      h("small", { class: "holds" }, [dice && verdict, reward].filter(Boolean).join(" · ")),
    ),
  );
}
