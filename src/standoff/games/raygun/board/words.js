// Shots, abilities and payouts in words, for the report and the dock.

import { counted } from "standoff/kit/dom.js";

/** @import { Effect, Report, Shot, View } from "./types.js" */

const LIST = new Intl.ListFormat("en-GB");

/** @param {number} power */
export function watts(power) {
  return power.toLocaleString("en");
}

/** @param {Shot} shot */
export function isHit({ fate }) {
  return ["won", "through", "forced"].includes(fate);
}

/**
 * @param {Shot[]} shots
 * @param {number} seat
 */
export function hitsOn(shots, seat) {
  return shots.filter((shot) => shot.target === seat && isHit(shot)).length;
}

/**
 * @param {Shot} shot
 * @returns {[string, string]} The verdict, and its reason.
 */
export function fateOf(shot) {
  const [power, against] = [watts(shot.power), watts(shot.against)];
  const by = shot.by ? ` (${shot.by})` : "";
  /** @type {Record<Shot["fate"], [string, string]>} */
  const fates = {
    won: ["Hit", `Mutual fire: ${power} beats ${against}${by}`],
    through: ["Hit", `${power} beats a deflector of ${against}${by}`],
    forced: [shot.shooter === shot.target ? "Backfire" : "Hit", `The work of ${shot.by}`],
    outgunned: ["Outgunned", `Mutual fire: ${power} loses to ${against}${by}`],
    tied: ["Tied", `Mutual fire: ${power} each${by}`],
    deflected: ["Deflected", `A deflector of ${against} stops ${power}${by}`],
    wasted: ["Wasted", "The target folded"],
    stopped: ["Stopped", `The work of ${shot.by}`],
  };
  return fates[shot.fate];
}

/**
 * @param {View} view
 * @param {number[]} seats
 * @param {number | null} [viewer] Is called "you".
 */
function who({ names }, seats, viewer) {
  return LIST.format(seats.map((seat) => (seat === viewer ? "you" : (names[seat] ?? ""))));
}

/**
 * What an announced ability would do.
 * @param {View} view
 * @param {Effect} effect
 * @param {number} owner
 * @param {number | null} viewer
 */
export function forecast(view, effect, owner, viewer) {
  const { shots, shields, robs, fines, winners } = effect;
  const seats = [...view.names.keys()];
  /**
   * A phrase for each amount, about all the players who have that one.
   * @param {(seat: number) => number} amountOf
   * @param {string} noun
   * @param {(players: string, some: string, amount: number) => string} phrase
   */
  const each = (amountOf, noun, phrase) =>
    [...new Set(seats.map(amountOf))]
      .filter((amount) => amount > 0)
      .map((amount) => {
        const players = seats.filter((seat) => amountOf(seat) === amount);
        const some = amount === 1 ? `a ${noun}` : counted(amount, noun);
        return phrase(who(view, players, viewer), some, amount);
      });
  /** @type {(list: number[]) => (seat: number) => number} */
  const countIn = (list) => (seat) => list.filter((one) => one === seat).length;
  /** @type {(seat: number) => number} */
  const hits = (seat) => hitsOn(shots ?? view.shots, seat) - hitsOn(view.shots, seat);
  /** @type {(seat: number) => number} */
  const mended = (seat) => shields[seat] ?? 0;
  /** @type {(change: (seat: number) => number) => (seat: number) => number} */
  const lost = (change) => (seat) => -change(seat);
  const folders = effect.folds ? [owner, ...effect.ousts] : effect.ousts;
  const parts = [
    ...each(hits, "hit", (them, _, times) => `hit ${them}${times > 1 ? ` ${times} times` : ""}`),
    ...each(lost(hits), "hit", (them, some) => `spare ${them} ${some}`),
    folders.length > 0 && `make ${who(view, folders, viewer)} fold`,
    ...each(mended, "shield", (them, some) => `restore ${some} to ${them}`),
    ...each(lost(mended), "shield", (them, some) => `cost ${them} ${some}`),
    ...each(countIn(robs), "crystal", (them, some) => `take ${some} from ${them}`),
    ...each(countIn(fines), "crystal", (them, some) => `make ${them} pay ${some}`),
    effect.from_pot > 0 && `take ${effect.from_pot} from the pot`,
    winners && `give the pot to ${who(view, winners, viewer) || "nobody"}`,
  ].filter(Boolean);
  return `It would ${parts.join(", and ") || "change the shots, with no more or fewer hits yet"}.`;
}

/**
 * @param {View} view
 * @param {Report} report
 */
export function payout(view, { winners, share, carried }) {
  const rest = carried ? ` The pot kept ${carried}.` : "";
  if (winners.length === 0) return `Nobody won.${rest}`;
  return `${who(view, winners)} won ${share}${winners.length > 1 ? " each" : ""}.${rest}`;
}

/**
 * How the round went for one seat, in a word or two.
 * @param {Report} report
 * @param {number} seat
 */
export function outcome(report, seat) {
  const hits = hitsOn(report.shots, seat);
  const hit = hits > 1 ? `Hit ×${hits}` : "Hit";
  if (report.winners.includes(seat))
    return hits ? `${hit}, won ${report.share}` : `Won ${report.share}`;
  if (hits) return hit;
  return report.folded.includes(seat) ? "Folded" : "No share";
}
