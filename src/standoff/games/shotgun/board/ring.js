// The table itself: the seats in a ring, with the shotgun in the middle.

import { fan, mark } from "standoff/kit/cards.js";
import { classes, h } from "standoff/kit/dom.js";
import { nameOf, ring, seatButton } from "standoff/kit/seats.js";
import { aimOf, isPlacing, optionFor } from "./offers.js";
import { card, handOf, health, picture, statesOf } from "./pieces.js";

/** @import { Line } from "standoff/kit/types.js" */
/** @import { Scene } from "./types.js" */

/** @param {Scene} scene */
export function felt(scene) {
  const seats = scene.table.view.names.map((_, seat) => plaque(scene, seat));
  return ring(seats, middle(scene));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function plaque(scene, seat) {
  const { table, glossary, choice } = scene;
  const { view } = table;
  const mine = seat === table.seat;
  const dead = !view.health[seat];
  const placing = isPlacing(scene);
  const lit = placing
    ? !!optionFor(table, "play", choice.item, seat)
    : aimOf(scene)?.target === seat;
  const open = !choice.item && optionFor(table, "fire", undefined, seat);
  const cards = mine && !table.result ? [] : handOf(view, seat).map((name) => card(name, glossary));
  const states = dead || table.result ? [] : statesOf(view, seat);
  const onclick = () => scene.tapSeat(seat);
  return seatButton(
    table,
    seat,
    { onclick, lit, dead, dimmed: placing && !lit, counterclockwise: true },
    h("span", { class: "who" }, nameOf(table, seat)),
    dead ? h("span", { class: "hearts" }, picture("skull"), "dead") : health(view, seat),
    view.rules.items && !dead && !(mine && !table.result) && fan(cards, "held"),
    h(
      "span",
      { class: "states" },
      states.map(({ art, word }, at) =>
        h(
          "span",
          { title: word },
          picture(art),
          h("span", { class: classes({ brief: at }) }, word),
        ),
      ),
    ),
    (lit || open) && mark("target", "sights"),
  );
}

/** @param {Scene} scene */
function middle(scene) {
  const { view } = scene.table;
  const boost = view.boost && `${view.boost > 0 ? "+" : "−"}${Math.abs(view.boost)} damage`;
  const changes = [view.sawn && "Sawn off", boost].filter(Boolean).join(", ");
  const waiting = [...new Set(view.in_effect)].map((name) => card(name, scene.glossary));
  const reversed = view.direction < 0;
  const way = `Play passes ${reversed ? "clockwise" : "counterclockwise"}`;
  const turning = { class: classes({ way: true, reversed }), role: "img", "aria-label": way };
  const style = classes({ gun: true, raised: aimOf(scene), trembling: scene.trigger });
  return h(
    "div",
    { class: "turntable" },
    h("span", turning, view.names.length > 2 && picture("way")),
    h("span", { class: style }, picture(view.sawn ? "sawn-off" : "shotgun")),
    changes && h("b", { class: "sawn" }, changes),
    waiting.length > 0 && fan(waiting, "held in-effect"),
  );
}

/**
 * Points the gun at its target, or else at the last one. The angle is kept on the root, which is
 * never redrawn, so that the gun swings from where it was.
 * @param {HTMLElement} root
 * @param {Scene} scene
 * @param {Line[]} log
 */
export function swingGun(root, scene, log) {
  const target =
    aimOf(scene)?.target ?? log.findLast(({ event }) => event.kind === "aimed")?.event.target;
  const from = root.querySelector(".turntable")?.getBoundingClientRect();
  const to = root.querySelector(`[data-seat="${target}"]`)?.getBoundingClientRect();
  if (!from || !to) return;
  const across = to.x + to.width / 2 - (from.x + from.width / 2);
  const down = to.y + to.height / 2 - (from.y + from.height / 2);
  const turns = Math.atan2(down, across) / (2 * Math.PI);
  const was = Number.parseFloat(root.style.getPropertyValue("--aim")) || 0;
  root.style.setProperty("--aim", `${turns + Math.round(was - turns)}turn`);
  root.style.setProperty("--upright", across < -1 ? "-1" : "1");
}
