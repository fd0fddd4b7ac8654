// Geometry helpers: distances, bearings and points.

/** @import { Placed, Reach, XY } from "./types.js" */

export const INCH = 100;

/** @type {(piece: Placed) => XY} */
export const spotOf = ({ x, y }) => [x, y];

/** @type {(a: XY, b: XY) => number} */
export const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(length: number) => string} */
export const inches = (length) => `${Math.round(length / 10) / 10}″`;

/** @type {(at: XY) => string} As a move writes it. */
export const pointText = (at) => at.map((length) => Math.round(length) / INCH).join(",");

/** @type {(a: XY, b: XY) => number} Whole degrees, clockwise from north. */
export const bearing = (a, b) =>
  (Math.round((Math.atan2(b[0] - a[0], a[1] - b[1]) * 180) / Math.PI) + 360) % 360;

/** @type {(a: XY, b: XY, far: number) => XY} */
export function along(a, b, far) {
  const part = far / (distance(a, b) || 1);
  return [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part];
}

/** @type {(facing: number) => string} */
export function compass(facing) {
  const points = "north north-east east south-east south south-west west north-west".split(" ");
  return points[Math.round(facing / 45) % 8] ?? "";
}

/** @type {<T>(at: XY, things: T[], where: (thing: T) => XY, limit?: number) => T | undefined} */
export function nearest(at, things, where, limit = Infinity) {
  const near = things.filter((thing) => distance(at, where(thing)) <= limit);
  return near.sort((a, b) => distance(at, where(a)) - distance(at, where(b)))[0];
}

/**
 * Reads the two rays of an outline that lie either side of a point.
 * @type {(reach: Reach, from: XY, to: XY, open?: boolean) =>
 *   {far: number, sure: number, blocked: string | undefined}}
 */
export function reachToward({ outline, blocked }, from, to, open) {
  const ray = (bearing(from, to) / 360) * outline.length;
  const rays = [Math.floor(ray), Math.ceil(ray) % outline.length];
  const lengths = rays.map((one) => distance(from, outline[one] ?? from));
  const [far, sure] = [Math.max(...lengths), Math.min(...lengths)];
  const cause = Object.keys(blocked).find((key) => rays.every((at) => blocked[key]?.includes(at)));
  return { far, sure, blocked: !open && distance(from, to) > far + INCH / 4 ? cause : undefined };
}
