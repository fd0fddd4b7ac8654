// Aim lines and shots. They have a layer of their own, so that a redraw cannot interrupt a swing.

import { boxIn, classes, patch, svg } from "standoff/kit/dom.js";
import { isHit } from "./words.js";

/** @import { Scene } from "./types.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{key: string, from: number, to: number, style: string, miss: boolean}} Beam */

const SWING_MS = 380;
const GAP = 5;

export class Beams {
  #layer = svg("svg", { class: "beams", "aria-hidden": true });
  /** @type {Beam[]} */
  #beams = [];
  /** @type {Map<string, {to: number, was: number, since: number}>} */
  #swings = new Map();
  #request = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.append(this.#layer);
    new ResizeObserver(() => this.#draw()).observe(root);
    root.addEventListener("scroll", () => this.#draw(), true);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} moving Whether a line that has changed should swing to its new target.
   */
  show(scene, moving) {
    this.#beams = beamsOf(scene);
    const since = moving ? performance.now() : Number.NEGATIVE_INFINITY;
    const swings = this.#swings;
    this.#swings = new Map(
      this.#beams.map(({ key, from, to }) => {
        const old = swings.get(key);
        return [key, old?.to === to ? old : { to, was: old?.to ?? from, since }];
      }),
    );
    this.#draw();
  }

  #draw() {
    cancelAnimationFrame(this.#request);
    const box = (/** @type {string} */ selector) =>
      boxIn(this.root.querySelector(selector) ?? this.root, this.root);
    const seat = (/** @type {number} */ number) => box(`[data-seat="${number}"]`);
    const middle = centre(box(".middle"));
    let swinging = false;
    const drawn = this.#beams.map((beam) => {
      const { was = beam.to, since = 0 } = this.#swings.get(beam.key) ?? {};
      const time = Math.min(1, (performance.now() - since) / SWING_MS);
      swinging ||= time < 1;
      const before = arc(seat(beam.from), seat(was), middle);
      const after = arc(seat(beam.from), seat(beam.to), middle);
      const part = 1 - (1 - time) ** 3;
      const at = (/** @type {0 | 1 | 2} */ index) => between(before[index], after[index], part);
      return line(beam, at(0), at(1), at(2));
    });
    patch(this.#layer, drawn);
    if (swinging) this.#request = requestAnimationFrame(() => this.#draw());
  }
}

/**
 * @param {Scene} scene
 * @returns {Beam[]}
 */
function beamsOf({ table, phase, aftermath }) {
  const involving = (/** @type {number} */ from, /** @type {number} */ to) => ({
    mine: from === table.seat,
    "at-me": to === table.seat,
  });
  const { shots } = aftermath ?? table.view;
  if (shots.length) {
    return shots.flatMap((shot, index) => {
      const { shooter: from, target: to } = shot;
      const miss = !isHit(shot);
      const style = classes({ fired: true, miss, ...involving(from, to) });
      return from === to ? [] : [{ key: `shot ${index}`, from, to, style, miss }];
    });
  }
  return table.view.players.flatMap(({ target: to }, from) => {
    if (to === null) return [];
    const loose = phase === "aim" && table.waiting.includes(from);
    const style = classes({ loose, ...involving(from, to) });
    return [{ key: `aim ${from}`, from, to, style, miss: false }];
  });
}

/** @param {DOMRect} box */
function centre(box) {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} part
 */
function between(a, b, part) {
  return { x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part };
}

/**
 * Where a line from the centre of a seat to this point leaves the seat.
 * @param {DOMRect} box
 * @param {Point} point
 */
function edge(box, point) {
  const from = centre(box);
  const across = (box.width / 2 + GAP) / Math.abs(point.x - from.x);
  const down = (box.height / 2 + GAP) / Math.abs(point.y - from.y);
  return between(from, point, Math.min(1, across, down));
}

/**
 * A curve bends toward the middle to clear the neighbours, and a little to its own side, so that
 * two players who aim at each other have two lines.
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {Point} middle
 * @returns {[Point, Point, Point]}
 */
function arc(from, to, middle) {
  const [a, b] = [centre(from), centre(to)];
  const aside = 24 / (Math.hypot(b.x - a.x, b.y - a.y) || 1);
  const { x, y } = between(between(a, b, 0.5), middle, 0.75);
  const bend = { x: x - (b.y - a.y) * aside, y: y + (b.x - a.x) * aside };
  return [edge(from, bend), bend, edge(to, bend)];
}

/**
 * A hit or an aim ends in an arrow, and a miss in a bar.
 * @param {Beam} beam
 * @param {Point} start
 * @param {Point} bend
 * @param {Point} end
 */
function line({ style, miss }, start, bend, end) {
  const angle = (Math.atan2(end.y - bend.y, end.x - bend.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: `beam ${style}` },
    svg("path", {
      class: "ray",
      d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`,
    }),
    svg("circle", { cx: start.x, cy: start.y, r: 3.5 }),
    svg("path", {
      d: miss ? "M-2-7h3v14h-3z" : "M4 0l-14-7 3 7-3 7z",
      transform: `translate(${end.x} ${end.y}) rotate(${angle})`,
    }),
  );
}
