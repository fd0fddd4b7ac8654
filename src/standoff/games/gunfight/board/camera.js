// Pans and zooms the map.

import { wantsMotion } from "standoff/kit/preferences.js";
import { clamp, INCH } from "./measure.js";

/** @import { XY } from "./types.js" */
/** @typedef {{x: number, y: number, scale: number}} Pose The top left corner, and pixels a unit. */

const CLOSEST = 70 / INCH;
const COMFORTABLE = 13 / INCH;
const LEGIBLE = 8 / INCH;
const GLIDE_MS = 450;
const MARGIN = 36;

export class Camera {
  /** @type {Pose} */
  pose = { x: 0, y: 0, scale: COMFORTABLE };
  /** @type {XY} */
  size = [1, 1];
  /** The scale that the player chose, which the camera goes back to when it can. */
  #liked = COMFORTABLE;
  #glide = 0;
  #goal = this.pose;

  /**
   * @param {() => DOMRect} clearing The part of the map that no panel covers.
   * @param {(pose: Pose) => void} onMove
   */
  constructor(clearing, onMove) {
    this.clearing = clearing;
    this.onMove = onMove;
  }

  /** @returns {XY} */
  get middle() {
    const { x, y, width, height } = this.clearing();
    return [x + width / 2, y + height / 2];
  }

  /** @type {(pixel: XY) => XY} */
  toTable([x, y]) {
    return [this.pose.x + x / this.pose.scale, this.pose.y + y / this.pose.scale];
  }

  /** @param {XY} size A screen with room for the whole table shows it all. */
  start(size) {
    this.size = size;
    const whole = this.#fit(size, 14);
    this.#liked = whole > LEGIBLE * 1.2 ? whole : COMFORTABLE;
    this.#goal = this.#centredOn([size[0] / 2, size[1] / 2], this.#liked);
    this.arrive();
  }

  /** @type {(from: XY, to: XY, factor?: number) => void} Drags one pixel to another, and zooms. */
  drag(from, to, factor = 1) {
    const [x, y] = this.toTable(from);
    const least = Math.min(this.#fit(this.size, MARGIN), this.pose.scale);
    const scale = clamp(this.pose.scale * factor, least, CLOSEST);
    if (factor !== 1) this.#liked = scale;
    this.#jump(this.#bounded({ x: x - to[0] / scale, y: y - to[1] / scale, scale }));
  }

  /** @param {number} factor */
  zoom(factor) {
    this.drag(this.middle, this.middle, factor);
  }

  showAll() {
    this.#glideTo(this.#centredOn([this.size[0] / 2, this.size[1] / 2], this.#fit(this.size, 14)));
  }

  /**
   * Moves only if it must. When the points lie too far apart, the first one wins.
   * @param {XY[]} points
   * @param {boolean} [closeIn] Goes back to the player's own scale, too.
   */
  reveal(points, closeIn = false) {
    const [first] = points;
    if (!first) return;
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [right, bottom] = [Math.max(...xs), Math.max(...ys)];
    const fit = this.#fit([right - left, bottom - top], MARGIN);
    const scale = Math.min(this.#liked, Math.max(fit, LEGIBLE));
    const zoomsIn = closeIn && scale > this.pose.scale * 1.15;
    if (!zoomsIn && points.every((point) => this.#inSight(point))) return;
    const { width, height } = this.clearing();
    const [across, down] = [(width / 2 - MARGIN) / scale, (height / 2 - MARGIN) / scale];
    const x = clamp((left + right) / 2, first[0] - across, first[0] + across);
    const y = clamp((top + bottom) / 2, first[1] - down, first[1] + down);
    this.#glideTo(this.#centredOn([x, y], scale));
  }

  stop() {
    cancelAnimationFrame(this.#glide);
  }

  /** Goes at once to where it was gliding. */
  arrive() {
    this.#jump(this.#goal);
  }

  /** @param {XY} point */
  #inSight([x, y]) {
    const [{ left, right, top, bottom }, { pose }] = [this.clearing(), this];
    const [across, down] = [(x - pose.x) * pose.scale, (y - pose.y) * pose.scale];
    return across > left + 16 && across < right - 16 && down > top + 24 && down < bottom - 12;
  }

  /** @type {(size: XY, margin: number) => number} */
  #fit([across, down], margin) {
    const { width, height } = this.clearing();
    const room = (/** @type {number} */ side) => Math.max(side - 2 * margin, 60);
    return Math.min(room(width) / across, room(height) / down);
  }

  /** @type {(at: XY, scale: number) => Pose} It shows as little as it can of what is off the table. */
  #centredOn(at, scale) {
    const { width, height } = this.clearing();
    /** @type {(axis: 0 | 1, side: number) => number} */
    const corner = (axis, side) => {
      const half = Math.min((side / 2 - MARGIN) / scale, this.size[axis] / 2);
      const fits = this.size[axis] * scale <= side;
      const centre = fits ? this.size[axis] / 2 : clamp(at[axis], half, this.size[axis] - half);
      return centre - this.middle[axis] / scale;
    };
    return { x: corner(0, width), y: corner(1, height), scale };
  }

  /** @type {(pose: Pose) => Pose} The table can never be dragged out of sight. */
  #bounded({ x, y, scale }) {
    const [across, down] = [this.middle[0] / scale, this.middle[1] / scale];
    const [width, depth] = this.size;
    return { x: clamp(x, -across, width - across), y: clamp(y, -down, depth - down), scale };
  }

  /** @param {Pose} pose */
  #jump(pose) {
    this.stop();
    this.pose = pose;
    this.onMove(pose);
  }

  /** @param {Pose} to */
  #glideTo(to) {
    this.#goal = to;
    if (!wantsMotion() || document.hidden) return this.#jump(to);
    const [from, began] = [this.pose, performance.now()];
    const step = () => {
      const time = Math.min(1, (performance.now() - began) / GLIDE_MS);
      /** @type {(a: number, b: number) => number} */
      const mix = (a, b) => a + (b - a) * time * time * (3 - 2 * time);
      const scale = 1 / mix(1 / from.scale, 1 / to.scale);
      this.#jump({ x: mix(from.x, to.x), y: mix(from.y, to.y), scale });
      if (time < 1) this.#glide = requestAnimationFrame(step);
    };
    step();
  }
}
