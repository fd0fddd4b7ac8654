// Closer looks: a gang, the ranking of hands, a Reward, and this round's duels.

import { entry, spread } from "standoff/kit/cards.js";
import { capitalised, h } from "standoff/kit/dom.js";
import { optionsOf } from "standoff/kit/frame.js";
import { openSheet, questionSheet, sheetButton } from "standoff/kit/overlay.js";
import { faceOff } from "./duel.js";
import { isRoll, letter } from "./facts.js";
import { dollars, outlawCard, picture, pokerCard, rewardPicture } from "./pieces.js";

/** @import { Gang, Glossary, Option, Scene, Shot } from "./types.js" */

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
 * @param {import("standoff/kit/dom.js").Child} words
 */
export function sheetOffer({ play }, { text }, words, style = "primary") {
  return sheetButton(words, () => play(text), style);
}

/**
 * @param {Scene} scene
 * @param {string} name
 */
export function rewardEntry({ glossary }, name, title = name) {
  const { help, window, note } = glossary.rewards[name] ?? {};
  const text = [help, window && `Played ${window}.`, note].filter(Boolean).join(" ");
  return entry(rewardPicture(glossary, name), title, text);
}

/**
 * @param {Glossary} glossary
 * @param {Gang} gang
 * @param {number} seat
 * @param {number} place
 */
export function outlawEntry(glossary, gang, seat, place, note = "") {
  const outlaw = gang.outlaws[place];
  if (!outlaw) return null;
  const { alive, name, speed, revealed, money, face, reward, wanted } = outlaw;
  const guesses = [...new Set(gang.unseen_speeds)].sort().join(", ");
  const facts = [
    speed === null && `Speed is one of ${guesses}.`,
    speed !== null && (name ? gunmanHelp(glossary, name) : `Speed ${speed}.`),
    speed !== null && alive && !revealed && "Still face down.",
    face && `Has ${reward ? `a Reward: ${reward}` : "a face-down Reward"}.`,
    wanted.length > 0 && `Wanted ${wanted.join(", ")}: such a flop brings a Sheriff.`,
    note,
  ];
  const marked = alive && place === gang.marker ? ", marked" : "";
  const title = `${letter(place)}${name ? `, ${name}` : ""}: ${alive ? dollars(money) : "dead"}${marked}`;
  return entry(outlawCard(glossary, outlaw, seat, place), title, facts.filter(Boolean).join(" "));
}

/**
 * @param {Glossary} glossary
 * @param {string} name
 */
function gunmanHelp({ gunmen }, name) {
  const { speed, help, note } = gunmen[name] ?? {};
  return [`Speed ${speed}.`, help, note].filter(Boolean).join(" ");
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
  const hasSecrets = gang.outlaws.some(({ speed }) => speed === null);
  const suspects = [...new Set(hasSecrets ? gang.unseen_names : [])].map((name) =>
    entry(picture("stranger"), name, gunmanHelp(scene.glossary, name)),
  );
  openSheet(
    `${scene.table.view.names[seat]}'s gang`,
    gang.outlaws.map((_, place) => outlawEntry(scene.glossary, gang, seat, place)),
    rewards.length > 0 && [h("h3", {}, "Rewards"), ...rewards],
    suspects.length > 0 && [h("h3", {}, "Who may be face down"), ...suspects],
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
export function showDuels(scene) {
  const rolls = scene.events.filter(isRoll);
  /** @type {Shot[]} */
  const shots = rolls.flatMap((roll) => roll.shots);
  const names = new Set(shots.map(({ name }) => name));
  openSheet(
    "The dice of this round",
    rolls.map(({ shots }) => faceOff(scene, shots)),
    [...names].map(
      (name) => name && h("p", {}, h("b", {}, name), `: ${gunmanHelp(scene.glossary, name)}`),
    ),
  );
}
