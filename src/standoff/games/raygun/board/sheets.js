// Closer looks: a round's report, a player, every weapon, and the taunts.

import { capitalised, h, list } from "standoff/kit/dom.js";
import { openSheet, questionSheet, sheetButton } from "standoff/kit/overlay.js";
import { holdings, weaponCard, weaponPicture } from "./pieces.js";
import { fateOf, isHit, payout } from "./words.js";

/** @import { Player, Scene, Shot } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {Shot} shot
 * @param {string | null | undefined} weapon
 */
function shotRow(scene, shot, weapon) {
  const { table } = scene;
  const { names } = table.view;
  const [verdict, reason] = fateOf(shot);
  const mine = table.seat === shot.shooter || table.seat === shot.target;
  return h(
    "li",
    { class: mine ? "shot mine" : "shot" },
    weaponPicture(scene, weapon),
    h("b", {}, h("bdi", {}, names[shot.shooter]), " → ", h("bdi", {}, names[shot.target])),
    h("span", { class: isHit(shot) ? "verdict hit" : "verdict" }, verdict),
    h("small", {}, `${weapon}. ${reason}.`),
  );
}

/**
 * The shots now in the air, or else the last round.
 * @param {Scene} scene
 */
export function showReport(scene) {
  const { view } = scene.table;
  const last = view.shots.length ? null : view.last_round;
  const { shots, uses, round } = last ?? view;
  const weapons = last?.weapons ?? view.players.map((player) => player.weapon);
  const rows = shots.map((shot) => shotRow(scene, shot, weapons[shot.shooter]));
  const abilities = uses.map(({ seat, weapon, negated_by, number }) => {
    const fate = negated_by === null ? "worked" : `was negated by ${view.names[negated_by]}`;
    const help = h("small", {}, scene.glossary.weapons[weapon]?.abilities[number]);
    return h("p", {}, `${view.names[seat]}'s ${weapon} ${fate}. `, help);
  });
  const changes = view.names.flatMap((name, seat) => {
    const gain = last?.gains[seat] ?? 0;
    const notes = [
      gain && `${gain > 0 ? "+" : "−"}${Math.abs(gain)}`,
      last?.folded.includes(seat) && "folded",
      last?.out.includes(seat) && view.players[seat]?.status,
    ].filter(Boolean);
    return notes.length ? [`${name}: ${notes.join(", ")}`] : [];
  });
  openSheet(
    last ? `Round ${round}` : `Round ${round}, so far`,
    last && h("p", {}, h("b", {}, payout(view, last))),
    rows.length ? h("ul", { class: "shots" }, rows) : h("p", {}, "Nobody fired."),
    abilities.length > 0 && [h("h3", {}, "Abilities"), ...abilities],
    changes.length > 0 && [
      h("h3", {}, "Crystals, antes included"),
      list("ul", { class: "tags" }, changes),
    ],
  );
}

/**
 * @param {Scene} scene
 * @param {Player} player
 * @param {number} seat
 */
export function showPlayer(scene, player, seat) {
  const { names, last_round, dealer } = scene.table.view;
  const before = last_round?.weapons[seat];
  const facts = [
    `seat ${seat + 1}`,
    player.status !== "playing" && player.status,
    seat === dealer && "dealer",
    player.folded && "folded",
    player.target !== null && `aiming at ${names[player.target]}`,
  ];
  openSheet(
    names[seat] ?? "",
    h("p", { class: "facts" }, holdings(player), capitalised(facts.filter(Boolean).join(" · "))),
    player.weapon && [h("h3", {}, "This round"), weaponCard(scene, player.weapon)],
    before && [h("h3", {}, "Last round"), weaponCard(scene, before)],
  );
}

/** @param {Scene} scene */
export function showWeapons(scene) {
  const cards = Object.entries(scene.glossary.weapons)
    .filter(([, { copies }]) => copies > 0)
    .flatMap(([name, { note }]) => [
      weaponCard(scene, name),
      note && h("i", { class: "flavour" }, note),
    ]);
  openSheet("The weapons", cards);
}

/** @param {Scene} scene */
export function chooseTaunt({ table, glossary, play }) {
  const lines = table.options
    .filter(({ move }) => move.kind === "taunt")
    .map(({ text, move }) => sheetButton(glossary.taunts[move.line ?? ""], () => play(text)));
  questionSheet("Say something", lines);
}
