// Closer looks: a gang, the ranking of hands, a Reward, and this round's duels.

import { entry, spread } from "standoff/kit/cards.js";
import { capitalised, h } from "standoff/kit/dom.js";
import { optionsOf } from "standoff/kit/frame.js";
import { openSheet, questionSheet, sheetButton } from "standoff/kit/overlay.js";
import { faceOff } from "./duel.js";
import { isRoll, letter } from "./facts.js";
import { dollars, outlawCard, picture, pokerCard } from "./pieces.js";

/** @import { Gang, Option, Scene } from "./types.js" */

/** @type {Record<string, string[]>} */
const EXAMPLES = {
  "straight flush": ["KH", "QH", "JH"],
  "three of a kind": ["QS", "QD", "QC"],
  flush: ["AC", "QC", "10C"],
  straight: ["QD", "JS", "10H"],
  pair: ["KS", "KD", "10C"],
  "high card": ["AH", "QS", "JD"],
};

/**
 * A button on a sheet that plays an option.
 * @param {Scene} scene
 * @param {Option} option
 * @param {string} words
 */
export function sheetOffer({ play }, { text }, words, style = "primary") {
  return sheetButton(words, () => play(text), style);
}

/**
 * @param {Scene} scene
 * @param {string} name
 */
function rewardEntry({ table, glossary }, name, title = name) {
  const { help, window, early_window } = glossary.rewards[name] ?? {};
  const when = table.view.rules.early_rewards ? early_window : window;
  return entry(picture(name), title, `${help} Played ${when}.`);
}

/**
 * @param {Gang} gang
 * @param {number} seat
 * @param {number} place
 */
export function outlawEntry(gang, seat, place, note = "") {
  const outlaw = gang.outlaws[place];
  if (!outlaw) return null;
  const { alive, speed, revealed, money, face, reward, wanted } = outlaw;
  const guesses = [...new Set(gang.unseen_speeds)].sort().join(", ");
  const facts = [
    speed === null ? `Speed is one of ${guesses}.` : `Speed ${speed}.`,
    speed !== null && alive && !revealed && "Still face down.",
    face && `Has ${reward ? `a Reward: ${reward}` : "a face-down Reward"}.`,
    wanted.length > 0 && `Wanted ${wanted.join(", ")}: such a flop brings a Sheriff.`,
    note,
  ];
  const marked = alive && place === gang.marker ? ", marked" : "";
  const title = `${letter(place)}: ${alive ? dollars(money) : "dead"}${marked}`;
  return entry(outlawCard(outlaw, seat, place), title, facts.filter(Boolean).join(" "));
}

/**
 * @param {Scene} scene
 * @param {Gang} gang
 * @param {number} seat
 */
export function showGang(scene, gang, seat) {
  const rewards = gang.outlaws.flatMap(({ reward }, place) =>
    reward ? [rewardEntry(scene, reward, `${reward}, on ${letter(place)}`)] : [],
  );
  openSheet(
    `${scene.table.view.names[seat]}'s gang`,
    gang.outlaws.map((_, place) => outlawEntry(gang, seat, place)),
    rewards.length > 0 && [h("h3", {}, "Rewards"), ...rewards],
    gang.hand_name && [
      h("h3", {}, `With the flop: ${gang.hand_name}`),
      spread((gang.hand ?? []).map(pokerCard)),
    ],
  );
}

/** @param {Scene} scene */
export function showRanking({ table, glossary }) {
  const { rankings } = glossary;
  const { rules, gangs } = table.view;
  const kinds = rules.straight_above_flush ? rankings.straight_above_flush : rankings.standard;
  const mine = table.seat === null ? null : gangs[table.seat]?.hand_name;
  const rows = kinds
    .toReversed()
    .map((kind) => h("li", {}, h("b", {}, capitalised(kind)), EXAMPLES[kind]?.map(pokerCard)));
  openSheet(
    "Hands, best first",
    mine && h("p", {}, "Your hand: ", h("b", {}, mine), "."),
    h("ol", { class: "ranking" }, rows),
    h("small", {}, "A hand is two cards and the flop. Aces are high, and suits break no ties."),
  );
}

/**
 * @param {Scene} scene
 * @param {string} name
 */
export function offerReward(scene, name) {
  const { names } = scene.table.view;
  const ways = optionsOf(scene.table, "play").map((option) => {
    const { target } = option.move;
    return sheetOffer(scene, option, target == null ? "Play it" : `Play it on ${names[target]}`);
  });
  questionSheet("Play your Reward?", rewardEntry(scene, name), ways);
}

/** @param {Scene} scene */
export function showDuels({ table, events }) {
  const rolls = events.filter(isRoll);
  openSheet(
    "The dice of this round",
    rolls.map(({ shots }) => faceOff(table, shots)),
  );
}
