// Cards fly to their targets, and hits are called out.

import { card } from "./pieces.js";

/** @type {Record<string, [string, "bad" | "good" | "plain" | "grave"]>} */
const CALLS = {
  wounded: ["−1", "bad"],
  healed: ["+1", "good"],
  dodged: ["Missed!", "plain"],
  died: ["Dead", "grave"],
};

/**
 * @param {import("../../../server/web/kit/effects.js").Effects} effects
 * @param {import("../../../server/web/types.js").Line[]} lines
 * @param {import("./types.js").Glossary} glossary
 */
export function animate(effects, lines, glossary) {
  for (const { event } of lines) {
    const call = CALLS[event.kind];
    if (call) effects.call(event.seat, ...call);
    else if (["played", "took", "fired_back"].includes(event.kind)) {
      effects.fly(card(event.card ?? event.held.card, glossary), event.seat, event.target);
    }
  }
}
