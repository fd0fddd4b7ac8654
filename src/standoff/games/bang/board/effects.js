// Cards fly to their targets, and hits are called out.

import { card } from "./pieces.js";

/** @type {Record<string, [string, "bad" | "good" | "plain" | "grave"]>} */
const CALLS = {
  healed: ["+1", "good"],
  dodged: ["Missed!", "plain"],
  deflected: ["Saved!", "plain"],
  died: ["Dead", "grave"],
};

/**
 * @param {import("standoff/kit/effects.js").Effects} effects
 * @param {import("standoff/kit/types.js").Line[]} lines
 * @param {import("./types.js").Glossary} glossary
 */
export function animate(effects, lines, glossary) {
  for (const { event } of lines) {
    const call = CALLS[event.kind];
    if (call) effects.call(event.seat, ...call);
    else if (event.kind === "wounded") effects.hit(event.seat, "−1");
    else if (event.kind === "sundown") effects.call(null, "Sundown!", "grave");
    else if (event.kind === "foiled") effects.call(event.seat, "Too late!", "plain");
    else if (event.kind === "turn") effects.fly(card(null, glossary), null, event.seat);
    else if (["played", "took", "fired_back", "passed_on"].includes(event.kind)) {
      effects.fly(card(event.card ?? event.held.card, glossary), event.seat, event.target);
    } else if (event.kind === "used") {
      effects.fly(card(event.source, glossary), event.seat, event.target);
    } else if (event.kind === "checked" && event.card) {
      effects.fly(card(event.card, glossary), null, event.seat);
    }
  }
}

/** @type {Record<string, import("standoff/kit/sound.js").Sound>} */
const SOUNDS = {
  played: "card",
  took: "card",
  reached: "card",
  foiled: "miss",
  floated: "card",
  discarded: "card",
  used: "card",
  checked: "card",
  passed_on: "card",
  deflected: "miss",
  fired_back: "shot",
  dodged: "miss",
  wounded: "hit",
  healed: "heal",
  died: "death",
};

/** @type {import("./types.js").Glossary | undefined} */
let heard;

/**
 * The shell asks for a sound with the event alone.
 * @param {import("./types.js").Glossary} glossary
 */
export function listenFor(glossary) {
  heard = glossary;
}

/** @type {import("standoff/kit/types.js").SoundOf} */
export function soundOf({ kind, card: name }) {
  return kind === "played" && heard?.cards.get(name)?.fires ? "shot" : SOUNDS[kind];
}
