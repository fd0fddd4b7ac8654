// Animates the log on the map. Nothing here blocks a tap.

import { capitalised, h, svg } from "standoff/kit/dom.js";
import { along, clamp, distance, spotOf } from "./measure.js";
import { circle, figureNamed, label, line, pin, sprite } from "./pieces.js";
import { box } from "./scenery.js";

/** @import { Effects } from "standoff/kit/effects.js" */
/** @import { Line, SoundOf } from "standoff/kit/types.js" */
/** @import { Casualties } from "./casualties.js" */
/** @import { TableMap } from "./map.js" */
/** @import { Figure, Scene, XY } from "./types.js" */
/** @typedef {Line["event"]} Event */

const MAX_LINES = 24;
/** @type {Record<string, string>} */
const HURTS = {
  dead: "Dead!",
  out: "Out cold!",
  serious: "Badly hurt!",
  flesh: "Wounded",
  cover: "Cover!",
  graze: "A graze",
  shrug: "Shambles on",
};
/** @type {Record<string, string>} */
const BANNERS = {
  stampede: "Stampede!",
  stagecoach: "The stagecoach!",
  lawmen: "The law rides in!",
  zombies: "The dead walk!",
};
/** @type {Record<string, ReturnType<SoundOf>>} */
const SOUNDS = {
  called: "card",
  fate: "card",
  deployed: "step",
  moved: "step",
  rolled_move: "dice",
  joker_rolled: "dice",
  fired: "shot",
  exploded: "shot",
  hit: "hit",
  searched: "coins",
  picked_up: "coins",
  healed: "heal",
  aimed: "click",
  gone: "death",
};

/** @type {SoundOf} */
export const soundOf = ({ kind }) => SOUNDS[kind];

/** @type {(scene: Scene, lines: Line[]) => XY[]} Where the last of these things happened. */
export function placesOf({ top }, lines) {
  /** @type {XY[]} */
  let places = [];
  for (const { event } of lines) {
    if (["called", "nominated", "tracked", "picked", "refused"].includes(event.kind)) continue;
    const named = [event.figure, event.target, ...(event.figures ?? [])];
    const here = named.flatMap((name) => figureNamed(top, name) ?? []).map(spotOf);
    here.push(...[event.at, event.start].filter(Boolean));
    if (event.lane) here.push(event.lane.slice(0, 2), event.lane.slice(2));
    places = [...here, ...places].slice(0, 4);
  }
  return places;
}

/** @type {(scene: Scene, lines: Line[]) => Figure[]} Those whom `animate` will strike. */
export function victimsOf({ top }, lines) {
  const hits = lines.slice(-MAX_LINES).filter(({ event }) => event.kind === "hit");
  return hits.flatMap(({ event }) => figureNamed(top, event.figure) ?? []);
}

/** @type {(event: Event) => [string, string] | false | undefined} Words over a figure, and a mood. */
function callOf(event) {
  switch (event.kind) {
    case "hit":
      return [
        HURTS[Object.keys(HURTS).find((key) => event.effects.includes(key)) ?? ""] ?? "Hit!",
        "bad",
      ];
    case "did":
      return (
        ["reload", "recover", "get up", "duck back"].includes(event.deed) && [
          capitalised(event.deed),
          "",
        ]
      );
    case "rolled_move":
      return event.fell && ["Trips!", "bad"];
    case "fired":
      return event.gun !== "ready" && [`${capitalised(event.gun)}!`, ""];
    case "searched":
      return [`${capitalised(event.find)}!`, event.find === "nothing" ? "" : "good"];
    case "picked_up":
      return [`${capitalised(event.items.join(", "))}!`, "good"];
    case "nerve":
      return !event.held && ["Gives up!", "bad"];
    case "dodged":
      return event.clear && ["Jumps clear", "good"];
    case "drank":
      return ["Whisky!", "good"];
    case "bonus":
      return event.what === "spent" && ["Cuts in!", "good"];
  }
}

/**
 * @type {(map: TableMap, effects: Effects, scene: Scene, lines: Line[], casualties: Casualties) => number}
 * Gives the milliseconds that it takes.
 */
export function animate(map, effects, { top }, all, casualties) {
  const events = all.slice(-MAX_LINES).map(({ event }) => event);
  let delay = 0;

  /** @type {(name: string, index: number) => XY} Where a figure stood at that point of the log. */
  function placeOf(name, index) {
    const later = events.slice(index).find((one) => one.kind === "moved" && one.figure === name);
    return later?.start ?? spotOf(figureNamed(top, name) ?? { x: 0, y: 0 });
  }
  /** @type {(piece: Element, frames: PropertyIndexedKeyframes, duration: number, wait?: number) => void} */
  function show(piece, frames, duration, wait = 0) {
    const holder = svg("g", { opacity: 0 }, piece);
    map.stage.append(holder);
    const run = holder.animate(
      { opacity: [1, 1, 1, 0], ...frames },
      { duration, delay: delay + wait },
    );
    run.onfinish = () => holder.remove();
  }
  /** @type {(at: XY) => string} */
  const px = ([x, y]) => `${x}px ${y}px`;
  /** @type {(at: XY, size: number, duration: number, wait?: number) => void} */
  const burst = (at, size, duration, wait) =>
    show(
      sprite("blast", `scale(${size / 30}) translate(-32 -32)`),
      { translate: [px(at), px(at)], scale: [0.2, 1, 1.1] },
      duration,
      wait,
    );
  /** @type {(at: XY, words: string, mood: string) => void} */
  function call(at, words, mood) {
    show(
      pin(at, svg("g", { transform: "scale(1.3)" }, label(words, mood, -34))),
      { translate: ["0 0", "0 -90px"] },
      1300,
    );
    delay += 380;
  }

  events.forEach((event, index) => {
    const { kind, figure } = event;
    const at = placeOf(figure, index);
    if (kind === "moved") {
      const duration = clamp(distance(event.start, event.end) / 2, 200, 650);
      const [x, y] = spotOf(figureNamed(top, figure) ?? { x: 0, y: 0 });
      const translate = [event.start, event.end].map((end) => px([end[0] - x, end[1] - y]));
      const first = events.findIndex((one) => one.kind === kind && one.figure === figure) === index;
      for (const part of map.partsOf(figure)) {
        part.animate(
          { translate },
          { duration, delay, easing: "ease-in-out", fill: first ? "backwards" : "none" },
        );
      }
      show(line(event.start, event.end, "path beyond"), {}, duration + 700);
      delay += duration;
    } else if (kind === "fired") {
      const to = placeOf(event.target, index);
      for (let shot = 0; shot < (event.blazing ? 3 : 1); shot++) {
        burst(along(at, to, 110), 80, 200, 130 * shot);
        show(
          line(at, event.hits ? to : [to[0] + 90 - 70 * shot, to[1] - 120], "tracer"),
          {},
          320,
          130 * shot,
        );
      }
      delay += event.blazing ? 480 : 260;
      if (!event.hits) call(to, "Miss", "");
    } else if (kind === "hit" || kind === "fought") {
      burst(at, 120, 350);
      if (kind === "hit") casualties.strike(figure, delay);
      map
        .partsOf(figure)[0]
        ?.animate({ translate: ["0 0", "-25px 0", "20px 0", "0 0"] }, { duration: 300, delay });
    } else if (kind === "threw") {
      const over = px([(at[0] + event.at[0]) / 2, (at[1] + event.at[1]) / 2 - 300]);
      show(
        sprite(event.item, "scale(2.5) translate(-32 -32)"),
        { translate: [px(at), over, px(event.at)], rotate: ["0deg", "720deg"] },
        700,
      );
      delay += 700;
    } else if (kind === "exploded") {
      show(circle(event.at, event.radius, "smoke"), {}, 1800);
      for (const wait of [0, 150, 300])
        burst(event.at, event.radius * (1.1 - wait / 500), 700, wait);
      delay += 800;
    } else if (kind === "crossed" && event.lane) {
      const [left, upper, right, bottom] = event.lane;
      show(box({ left, top: upper, right, bottom }, { class: "smoke" }), {}, 2800);
      const [across, back] = [
        ["west", "east"].includes(event.edge),
        ["east", "south"].includes(event.edge),
      ];
      for (let beast = 0; beast < (event.what === "stampede" ? 9 : 1); beast++) {
        const side = [0.5, 0.2, 0.8][beast % 3] ?? 0;
        const [x, y] = [left + (right - left) * side, upper + (bottom - upper) * side];
        const ends = across ? [px([left, y]), px([right, y])] : [px([x, upper]), px([x, bottom])];
        const piece = sprite(event.what, `scale(${back ? -5 : 5} 5) translate(-32 -36)`);
        show(piece, { translate: back ? ends.reverse() : ends }, 1900, 90 * beast);
      }
      delay += 1200;
    } else if (kind === "deployed") {
      map.partsOf(figure)[0]?.animate({ translate: ["0 -250px", "0 0"], opacity: [0, 1] }, 300);
    }
    const words = callOf(event);
    if (words) call(at, ...words);
    let banner = kind === "happened" && BANNERS[event.happening];
    if (kind === "turn") banner = `Turn ${event.number}`;
    if (event.card === "Joker" && kind !== "lost_card") banner = "The Joker!";
    if (banner) effects.pop(h("b", { class: "banner" }, banner), null, 1200, 900);
  });

  const rolled = events.filter(({ dice }) => dice).length;
  const rows = [...effects.tabletop.querySelectorAll(".tray p")];
  for (const row of rolled ? rows.slice(-rolled) : []) {
    row.querySelectorAll(".die").forEach((die, at) => {
      die.animate(
        { rotate: ["-270deg", "0deg"], translate: ["40px -24px", "0 0"], opacity: [0, 1] },
        { duration: 300 + 50 * at, easing: "ease-out" },
      );
    });
  }
  return delay;
}
