// The table itself: up to ten seats round the edge, which leaves the middle clear for aim lines.

import { mark } from "standoff/kit/cards.js";
import { classes, h } from "standoff/kit/dom.js";
import { nameOf, placeOf, seatButton } from "standoff/kit/seats.js";
import { holdings, picture, tokens, weaponPicture } from "./pieces.js";
import { showPlayer, showReport, showWeapons } from "./sheets.js";
import { hitsOn, outcome } from "./words.js";

/** @import { Player, Scene } from "./types.js" */

// By table size, the spot of each place clockwise from the viewer. Spot 0 is at the bottom;
// 1 to 3 climb the left side, 4 to 6 cross the top, and 7 to 9 come down the right.
const SPOTS = [
  "",
  "",
  "05",
  "037",
  "0258",
  "01379",
  "013579",
  "0124689",
  "01235789",
  "012346789",
  "0123456789",
];

/** @param {Scene} scene */
export function arena(scene) {
  const { table } = scene;
  const { view } = table;
  const seats = view.players.map((player, seat) => {
    const spot = SPOTS[view.players.length]?.[placeOf(table, seat)];
    return h("div", { class: `spot spot-${spot}` }, plaque(scene, player, seat));
  });
  const report = view.shots.length ? "Every shot" : view.last_round && "Last round";
  return h(
    "div",
    { class: `arena ${scene.phase}` },
    seats,
    h("div", { class: "middle" }, tokens("crystal", view.pot), view.overtime ? "Final pot" : "Pot"),
    corner("left", "Weapons", () => showWeapons(scene)),
    report &&
      corner(scene.aftermath || view.shots.length ? "right fresh" : "right", report, () =>
        showReport(scene),
      ),
  );
}

/**
 * @param {string} side
 * @param {string} label
 * @param {() => unknown} onclick
 */
function corner(side, label, onclick) {
  return h("button", { class: `corner ${side}`, onclick }, label);
}

/**
 * @param {Scene} scene
 * @param {Player} player
 * @param {number} seat
 */
function plaque(scene, player, seat) {
  const { table, aftermath } = scene;
  const aiming = scene.phase === "aim" && table.prompt !== null && seat !== table.seat;
  const lit = table.options.some(({ move }) => move.target === seat);
  const chosen = table.view.players[table.seat ?? -1]?.target === seat;
  // A seat that is not lit is sent too, so that the refusal can say why.
  const onclick = () =>
    aiming && !chosen ? scene.play(`aim at ${seat + 1}`) : showPlayer(scene, player, seat);
  const weapon = aftermath ? aftermath.weapons[seat] : player.weapon;
  const ash = player.status === "disintegrated" && picture("ash", "picture held");
  const hit = hitsOn((aftermath ?? table.view).shots, seat) > 0;
  return seatButton(
    table,
    seat,
    { onclick, lit, dead: player.status !== "playing" || player.folded },
    nameOf(table, seat),
    h(
      "span",
      { class: "gear" },
      holdings(player),
      lit && mark("target", "crosshair"),
      weapon ? weaponPicture(scene, weapon, "picture held") : ash,
    ),
    h(
      "span",
      { class: classes({ "doing truncated": true, hit }) },
      statusText(scene, player, seat),
    ),
    seat === table.view.dealer && !table.result && h("b", { class: "dealer" }, "Dealer"),
  );
}

/**
 * @param {Scene} scene
 * @param {Player} player
 * @param {number} seat
 */
function statusText({ table, phase, aftermath }, player, seat) {
  const { names, shots } = table.view;
  const awaited = table.waiting.includes(seat);
  if (player.status !== "playing") return player.status === "broke" ? "Broke" : "Disintegrated";
  if (aftermath) return outcome(aftermath, seat);
  if (player.folded) return "Folded";
  if (phase === "pick") return awaited ? "Choosing…" : "✓ Armed";
  if (shots.length) return hitsOn(shots, seat) ? "Hit!" : "Not hit";
  if (player.target === null) return "Aiming…";
  return [awaited ? "→ " : "✓ ", h("bdi", {}, names[player.target])];
}
