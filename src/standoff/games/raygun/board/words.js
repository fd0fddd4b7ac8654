// Shots, abilities and payouts in words, for the report and the dock.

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
    won: ["Hit", `Mutual fire: ${power} beats ${against}`],
    through: ["Hit", `${power} beats a deflector of ${against}${by}`],
    forced: [shot.shooter === shot.target ? "Backfire" : "Hit", `The work of ${shot.by}`],
    outgunned: ["Outgunned", `Mutual fire: ${power} loses to ${against}`],
    tied: ["Tied", `Mutual fire: ${power} each`],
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
 * @param {number | null} viewer
 */
export function forecast(view, effect, viewer) {
  const seats = [...view.names.keys()];
  const change = (/** @type {number} */ seat) =>
    hitsOn(effect.shots ?? view.shots, seat) - hitsOn(view.shots, seat);
  const struck = seats.filter((seat) => change(seat) > 0);
  const spared = seats.filter((seat) => change(seat) < 0);
  const parts = [
    struck.length > 0 && `hit ${who(view, struck, viewer)}`,
    spared.length > 0 && `spare ${who(view, spared, viewer)} a hit`,
    effect.shield && "restore a shield",
    effect.robs.length > 0 && `take a crystal from ${who(view, effect.robs, viewer)}`,
    effect.from_pot > 0 && `take ${effect.from_pot} from the pot`,
    effect.winners && `give the pot to ${who(view, effect.winners, viewer)}`,
  ];
  return `It would ${parts.filter(Boolean).join(", and ")}.`;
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
