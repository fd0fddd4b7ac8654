// What lies over the map: the cards, the gangs, the last dice, and the map's own buttons.

import { capitalised, classes, h, svg } from "standoff/kit/dom.js";
import { presence } from "standoff/kit/seats.js";
import {
  BYSTANDERS,
  classAndWeapon,
  condition,
  dice,
  emblem,
  figureNamed,
  gangOf,
  inFight,
  marksOf,
  ownerOf,
  picture,
  playingCard,
  portrait,
  stone,
} from "./pieces.js";
import { cardsSheet, gangSheet, jokerPlan, jokerSheet } from "./sheets.js";

/** @import { Line } from "standoff/kit/types.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Figure, Scene } from "./types.js" */

const RANKS = "A K Q J 10 9 8 7 6 5 4 3 2".split(" ");
const CROWDED_ABOVE = 14;
/** @type {Record<string, [string, number?]>} What each roll is for, and the least face that counts. */
const ROLLS = {
  rolled_move: ["moves"],
  fired: ["fires", 6],
  hit: ["is hit"],
  fought: ["fights"],
  nerve: ["tests nerve", 5],
  stirred: ["stirs", 6],
  fixed_jam: ["fixes the jam"],
  searched: ["searches"],
  blasted: ["is blasted", 6],
  dodged: ["dodges"],
  joker_rolled: ["The Joker"],
  happened: ["The event"],
};

/** @type {(scene: Scene, log: Line[]) => HTMLElement} */
function cardBar(scene, log) {
  const { top, table } = scene;
  const { hand, rules } = table.view;
  const since = log.slice(
    Math.max(
      0,
      log.findLastIndex(({ event }) => event.kind === "turn"),
    ),
  );
  const last = since.findLast(({ event }) => ["called", "fate"].includes(event.kind))?.event.card;
  const ranks = RANKS.map((rank, at) => {
    const held = hand.some((card) => card.slice(0, -1) === rank);
    const now = last && 14 - at === top.countdown;
    return h("i", { class: classes({ held, now, past: 14 - at > top.countdown }) }, rank);
  });
  const fate = rules.activation === "fate" && top.turn > 0;
  const deck = `Fate: ${last ?? "shuffled"} · ${top.fate.length} left`;
  return h(
    "button",
    { class: "card-bar", onclick: () => scene.open(cardsSheet) },
    h(
      "span",
      { class: "count" },
      h(
        "b",
        {},
        top.turn ? `Turn ${top.turn}` : "Setting up",
        h("bdi", {}, ` · ${top.terrain.name}`),
      ),
      fate ? h("span", {}, deck) : h("span", { class: "ranks", "aria-hidden": true }, ranks),
    ),
    !fate &&
      last &&
      h("span", { class: "held-cards" }, h("small", {}, "Played"), playingCard(last)),
    hand.length > 0 &&
      h(
        "span",
        { class: "held-cards own" },
        hand.toReversed().map((card) => h("span", {}, playingCard(card))),
        h("small", {}, "Yours"),
      ),
  );
}

/** @type {(scene: Scene, figure: Figure) => HTMLElement} */
function member({ choose, actor, top, glossary }, figure) {
  const gone = !inFight(figure) && figure.status !== "undeployed";
  const style = classes({ member: true, gone, active: figure === actor });

  const marks = gone
    ? []
    : [...marksOf(figure), ...(top.nominees.includes(figure.name) ? ["nominee"] : [])];
  return h(
    "button",
    { class: style, onclick: () => choose({ figure: figure.name }) },
    portrait(glossary, figure),
    h(
      "span",
      {},
      h("b", {}, figure.name),
      " ",
      h("small", { class: "truncated" }, condition(figure) || classAndWeapon(figure)),
    ),
    marks.slice(0, 4).map(stone),
    figure.items.includes("loot") && picture("loot"),
  );
}

/** @param {Scene} scene */
function gangs(scene) {
  const { top, table } = scene;
  const sides = [...new Set(top.figures.map(({ side }) => side))].filter(
    (side) => side !== BYSTANDERS,
  );
  const all = sides.map((side) => {
    const gang = top.figures.filter((one) => one.side === side);
    const left = gang.filter((one) => inFight(one) || one.status === "undeployed").length;
    const [awaited, mine] = [table.waiting.includes(side), side === table.seat];
    const head = h(
      "button",
      {
        class: "gang-head",
        "data-seat": side >= 0 && side,
        onclick: () => scene.open((now) => gangSheet(now, side)),
      },
      emblem(side),
      h("bdi", { class: "truncated" }, ownerOf(scene, side)),
      side >= 0 && presence(table, side),
      h("b", {}, left, h("span", { class: "unseen" }, " in the fight.", awaited && " To move.")),
    );
    const style = `gang ${gangOf(side)} ${classes({ awaited, mine })}`;
    return h(
      "div",
      { class: style },
      head,
      h(
        "div",
        { class: "members" },
        gang.map((one) => member(scene, one)),
      ),
    );
  });
  const crowded = top.figures.filter(({ side }) => side !== BYSTANDERS).length > CROWDED_ABOVE;
  return h(
    "div",
    { class: classes({ gangs: true, crowded }), role: "group", "aria-label": "Gangs" },
    all,
  );
}

/** @type {(...content: import("standoff/kit/dom.js").Child[]) => HTMLElement} */
const ticket = (...content) => h("span", { class: "ticket" }, ...content);

/** @param {Scene} scene */
function lull({ top, aids }) {
  if (!aids.lull) return null;
  const { turns_left: left, nearest } = aids.lull;
  const sides = nearest.flatMap((name) => figureNamed(top, name)?.side ?? []);
  const when = left === 1 ? "this turn" : `in ${left} turns`;
  const words = `Lull: nearest the middle wins ${when}`;
  return ticket(words, [...new Set(sides)].map(emblem));
}

/** @param {Scene} scene */
function notes(scene) {
  const { top, table } = scene;
  const joker = table.view.hand.includes("Joker") && table.extras.length > 0;
  const onclick = () => scene.open(jokerSheet);
  return h(
    "div",
    { class: "notes" },
    joker &&
      h(
        "button",
        { class: "button primary joker", onclick },
        picture("joker"),
        `Your Joker: ${jokerPlan(scene)}`,
        h("span", { "aria-hidden": true }, "▾"),
      ),
    lull(scene),
    top.figures
      .filter((one) => inFight(one) && one.items.includes("loot"))
      .map((one) => ticket(emblem(one.side), `${one.name} has the Loot!`)),
    top.bonus.map(([card, holder]) =>
      ticket(
        holder !== null && emblem(holder),
        `${capitalised(card)} bonus`,
        holder === null && ": unclaimed",
      ),
    ),
    top.group_cards.map(([side, card]) => ticket(ownerOf(scene, side), playingCard(card))),
  );
}

/** @param {Line[]} log The dice of the last action stay on the table until the next are rolled. */
function tray(log) {
  const recent = log.slice(-12).map(({ event }) => event);
  const last = recent.findLastIndex(({ kind }) => kind in ROLLS);
  const first = recent.findLastIndex(
    ({ kind }, at) => at < last && ["called", "fate"].includes(kind),
  );
  const rolls = recent
    .slice(first + 1)
    .filter(({ kind }) => kind in ROLLS)
    .slice(-3);
  const rows = rolls.map(({ kind, figure, dice: faces, target_dice: against }) => {
    const [words, lucky] = ROLLS[kind] ?? [];
    return h(
      "p",
      { "data-roll": kind },
      h("small", {}, figure, " ", words),
      dice(faces, lucky),
      against && ["v", dice(against)],
    );
  });
  return h("div", { class: "tray" }, rows);
}

/** @type {(name: string, d: string, onclick: () => void) => HTMLElement} */
const zoomButton = (name, d, onclick) =>
  h(
    "button",
    { "aria-label": name, title: name, onclick },
    svg("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d })),
  );

/** @type {(scene: Scene, log: Line[], camera: Camera, findMe: () => void) => HTMLElement[]} */
export function panels(scene, log, camera, findMe) {
  const lenses = h(
    "div",
    { class: "lenses" },
    zoomButton("Zoom in", "M4 10h12M10 4v12", () => camera.zoom(1.5)),
    zoomButton("Zoom out", "M4 10h12", () => camera.zoom(1 / 1.5)),
    zoomButton("Whole table", "M3 8V4h4m6 0h4v4m0 4v4h-4m-6 0H3v-4", () => camera.showAll()),
    zoomButton("Find the action", "M10 2v4m0 8v4M2 10h4m8 0h4M10 5a5 5 0 1 0 .01 0", findMe),
  );
  return [
    cardBar(scene, log),
    gangs(scene),
    h(
      "div",
      { class: "clearing" },
      notes(scene),
      tray(Object.keys(scene.choice).length ? [] : log),
      lenses,
    ),
  ];
}
