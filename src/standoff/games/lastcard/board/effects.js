// Cards fly to and from the discard pile, and calls are shouted.

import { card } from "./pieces.js";

/**
 * @param {import("standoff/kit/effects.js").Effects} effects
 * @param {import("standoff/kit/types.js").Line[]} lines
 * @param {import("./types.js").Glossary} glossary
 */
export function animate(effects, lines, glossary) {
  // The table already shows the new deal, so the old round's cards have nowhere to land.
  const dealt = lines.findLastIndex(({ event }) => event.kind === "round");
  for (const { event } of lines.slice(dealt + 1)) {
    const { seat, target } = event;
    switch (event.kind) {
      case "played":
        effects.fly(card(event.cards.at(-1), glossary), seat, null);
        if (event.cards.length > 1) effects.call(null, `Set of ${event.cards.length}`, "good");
        if (event.suit) effects.call(null, `${event.suit}!`, "plain");
        break;
      case "took":
        effects.fly(card(event.card, glossary), null, seat);
        break;
      case "drew":
        if (event.cause === "deal" || event.count === 0) break;
        effects.call(seat, `+${event.count}`, event.cause === "turn" ? "plain" : "bad");
        break;
      case "swapped":
        effects.fly(card(null, glossary), seat, target);
        effects.fly(card(null, glossary), target, seat);
        break;
      case "handed":
        effects.fly(card(null, glossary), seat, target);
        break;
      case "shed":
        effects.call(seat, `−${event.cards.length}`, "good");
        break;
      case "hands_passed":
        effects.call(null, "Pass your hands!", "plain");
        break;
      case "showed":
        effects.call(seat, "Shown", "plain");
        break;
      case "stacked":
        effects.call(null, `+${event.owed}`, "bad");
        break;
      case "went_again":
        effects.call(seat, "Again!", "good");
        break;
      case "skipped":
        effects.call(null, "Skip!", "grave");
        break;
      case "reversed":
        effects.call(null, "Reverse!", "plain");
        break;
      case "called":
        effects.call(seat, "Last Card!", "good");
        break;
      case "caught":
        effects.call(null, "Caught!", "bad");
        break;
    }
  }
}

/** @type {Record<string, import("standoff/kit/sound.js").Sound>} */
const SOUNDS = {
  played: "card",
  took: "card",
  drew: "card",
  handed: "card",
  swapped: "miss",
  hands_passed: "miss",
  reversed: "miss",
  skipped: "click",
  called: "heal",
  caught: "hit",
  round_won: "coins",
};

/** @type {import("standoff/kit/types.js").SoundOf} */
export function soundOf({ kind }) {
  return SOUNDS[kind];
}
