// Closer looks at a player, the discards and the score.

import { entry, spread } from "standoff/kit/cards.js";
import { counted, h } from "standoff/kit/dom.js";
import { openSheet } from "standoff/kit/overlay.js";
import { card, factsOf } from "./pieces.js";
import { roundNumber, scoreboard } from "./score.js";

/** @import { Player, Scene } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {string} name
 */
function explained(scene, name) {
  const { help, note } = factsOf(name, scene.glossary).rank;
  return entry(card(name, scene.glossary), name, note ? `${help} “${note}”` : help);
}

/**
 * @param {Scene} scene
 * @param {Player} player
 * @param {number} seat
 */
export function showPlayer(scene, { hand, hand_size, pile_size, wins }, seat) {
  const { view } = scene.table;
  const heading = hand.length === hand_size ? "In hand" : "Cards that you know are in this hand";
  openSheet(
    view.names[seat] ?? "",
    h(
      "p",
      {},
      `${counted(hand_size, "card")} in hand, and ${pile_size} face down to draw from. `,
      `${counted(wins, "round")} won.`,
    ),
    hand.length > 0 && h("h3", {}, heading),
    hand.map((name) => explained(scene, name)),
  );
}

/** @param {Scene} scene */
export function showDiscards(scene) {
  const [top = "", ...under] = scene.table.view.discards.toReversed();
  const { suit, rank } = factsOf(top, scene.glossary);
  const { named } = scene.table.view;
  const wanted = named === null ? [suit.name, ...rank.followed_by] : [named];
  openSheet(
    "The discard pile",
    explained(scene, top),
    h("p", {}, `Follow it with: ${wanted.join(" · ")}`),
    under.length > 0 && [
      h("h3", {}, "Under it, the latest first"),
      spread(under.map((name) => card(name, scene.glossary))),
    ],
  );
}

/** @param {Scene} scene */
export function showScore(scene) {
  const { view } = scene.table;
  openSheet(
    `Round ${roundNumber(view)} of ${view.rules.rounds}`,
    scoreboard(scene),
    h("p", {}, `The stock, which refills the players' piles, has ${view.stock_size} left.`),
  );
}
