// The countdown, and what is called out over the seats.

import { h } from "standoff/kit/dom.js";
import { picture } from "./pieces.js";
import { fateOf, isHit } from "./words.js";

/** @import { Effects } from "standoff/kit/effects.js" */

const BEAT_MS = 600;
const TAUNT_MS = 2600;
export const COUNTDOWN_MS = 3 * BEAT_MS;

/**
 * @param {Effects} effects
 * @param {string} words
 */
function shout(effects, words, duration = BEAT_MS, pause = duration) {
  const style = words.length > 5 ? "shout long" : "shout";
  effects.pop(h("b", { class: style }, words), null, duration, pause);
}

/** @param {Effects} effects */
export function countDown(effects) {
  for (const beat of "321") shout(effects, beat);
}

/**
 * @param {Effects} effects
 * @param {import("standoff/kit/types.js").Line[]} lines
 * @param {import("./types.js").Glossary} glossary
 */
export function animate(effects, lines, glossary) {
  for (const { event } of lines) {
    const { kind, seat, shot } = event;
    if (kind === "locked") shout(effects, "Targets locked!", 1200, 0);
    else if (kind === "overtime") shout(effects, "Overtime!", 1200, 0);
    else if (kind === "standstill") shout(effects, "Folders get nothing!", 1800, 0);
    else if (kind === "fired") shout(effects, "FIRE!", 800, 500);
    else if (kind === "folded") effects.call(seat, "Fold", "grave");
    else if (kind === "struck") effects.hit(seat, `−${event.hits}`);
    else if (kind === "disintegrated") effects.call(seat, "Zap!", "grave");
    else if (kind === "mended") effects.call(seat, "+1", "good");
    else if (kind === "took") effects.fly(picture("crystal"), event.source, seat);
    else if (kind === "fined") effects.fly(picture("crystal"), seat, null);
    else if (kind === "settled" && event.negated_by !== null) shout(effects, "Negated!", 900, 400);
    else if (kind === "shot") {
      const verdict = h(
        "b",
        { class: `call small ${isHit(shot) ? "bad" : "plain"}` },
        fateOf(shot)[0],
      );
      effects.pop(verdict, isHit(shot) ? shot.target : shot.shooter, 1100, 160);
    } else if (kind === "taunted") {
      effects.pop(h("b", { class: "bubble" }, glossary.taunts[event.line]), seat, TAUNT_MS, 0);
    }
  }
}

/** @type {Record<string, import("standoff/kit/sound.js").Sound>} */
const SOUNDS = {
  aimed: "step",
  locked: "click",
  fired: "zap",
  folded: "miss",
  struck: "hit",
  disintegrated: "death",
  mended: "heal",
  paid: "coins",
};

/** @type {import("standoff/kit/types.js").SoundOf} */
export function soundOf({ kind }) {
  return SOUNDS[kind];
}
