// Chips cross the table, dice are thrown, and trouble is called out.

import { cardFace } from "standoff/kit/cards.js";
import { h } from "standoff/kit/dom.js";
import { faceOff } from "./duel.js";
import { isRoll } from "./facts.js";
import { chips, pokerCard, rewardPicture } from "./pieces.js";

const SHOWDOWN_MS = 2600;
const DICE_MS = 2200;

/** @type {Record<string, [string, "bad" | "good" | "plain" | "grave"]>} */
const CALLS = {
  held_up: ["Hands up!", "bad"],
  sheriff: ["Sheriff!", "plain"],
  disarmed: ["Disarmed", "bad"],
  pardoned: ["Pardoned", "good"],
  knocked_out: ["Knocked out", "grave"],
  overtime: ["Overtime", "plain"],
};

/**
 * @param {import("standoff/kit/effects.js").Effects} effects
 * @param {import("standoff/kit/types.js").Line[]} lines
 * @param {import("./types.js").Scene} scene
 */
export function animate(effects, lines, scene) {
  for (const { event } of lines) {
    const { kind, seat, amount, reward } = event;
    const call = CALLS[kind];
    if (call) effects.call(seat ?? null, ...call);
    else if (kind === "played")
      effects.fly(cardFace(rewardPicture(scene.glossary, reward), reward), seat, event.target);
    else if (kind === "won") effects.fly(chips(amount), null, seat);
    else if (kind === "showdown") {
      // The next hand may be dealt at once, so the cards linger over the seat.
      const cards = h("span", { class: "tabled" }, event.cards.map(pokerCard));
      effects.pop(cards, seat, SHOWDOWN_MS, 250);
    } else if (isRoll(event)) {
      const panel = h("div", { class: "thrown" }, faceOff(scene, event.shots));
      effects.pop(panel, null, DICE_MS, DICE_MS * 0.7);
    } else if (amount && ["wager", "cowered", "beaten", "paid"].includes(kind)) {
      effects.fly(chips(amount), seat, event.rival);
    }
  }
}

/** @type {Record<string, import("standoff/kit/sound.js").Sound>} */
const SOUNDS = {
  flop: "card",
  new_flop: "card",
  redrew: "card",
  showdown: "card",
  played: "card",
  won: "coins",
  cowered: "coins",
  paid: "coins",
  bought: "coins",
  held_up: "click",
  sheriff: "click",
  fired: "dice",
  beaten: "shot",
  knocked_out: "death",
};

/** @type {import("standoff/kit/types.js").SoundOf} */
export function soundOf({ kind, amount }) {
  return kind === "wager" && amount ? "coins" : SOUNDS[kind];
}
