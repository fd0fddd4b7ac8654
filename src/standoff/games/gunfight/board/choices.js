// What a tap on the map means.

import { optionsOf } from "standoff/kit/frame.js";
import { along, bearing, clamp, distance, INCH, nearest, spotOf } from "./measure.js";
import { BYSTANDERS, figureNamed, inFight } from "./pieces.js";

/** @import { Choice, Figure, Scene, Shot, XY } from "./types.js" */

/** In pixels: how near a finger must come. */
const TAP_RADIUS = 20;
const SNAP = 13;

/** @type {(scene: Scene, start: string) => boolean} Whether a move to any point is on offer. */
export const offersAnyPoint = ({ table }, start) =>
  table.blanks.some(({ template }) => template.startsWith(start));

/** @type {(scene: Scene) => Figure | undefined} The figure that is being deployed. */
export function figureToDeploy({ top, table, choice }) {
  return figureNamed(top, choice.recruit ?? optionsOf(table, "deploy")[0]?.move.figure);
}

/** @type {(scene: Scene) => (Choice & {at: XY})[]} The points that the server suggests. */
export function suggestions(scene) {
  const { table, aids, asked } = scene;
  if (asked === "place") {
    const own = optionsOf(table, "deploy").filter(
      ({ move }) => move.figure === figureToDeploy(scene)?.name,
    );
    return own.map(({ move }) => ({
      at: [move.x, move.y],
      facing: move.facing,
      recruit: move.figure,
    }));
  }
  if (asked !== "moving")
    return aids.headings.map(({ end, reason }) => ({ at: end, reason, open: true }));
  return aids.destinations.flatMap(({ text, reason, end }) => {
    const move = table.options.find((option) => option.text === text)?.move;
    return move ? [{ at: [move.x, move.y], end, reason, open: true }] : [];
  });
}

/** @type {(scene: Scene) => (Choice & {at: XY})[]} Less those that a figure or a chip would hide. */
export function visibleSuggestions(scene) {
  const { figures, treasure, drops } = scene.top;
  const pieces = [...figures.filter(inFight), ...treasure, ...drops];
  return suggestions(scene).filter(({ at, end }) => !nearest(end ?? at, pieces, spotOf, INCH));
}

/** @type {(scene: Scene, shot: Shot) => boolean} */
export const targetIsOut = ({ top }, { target }) => figureNamed(top, target)?.status === "out";

/**
 * The best first, and the knocked-out last. A bystander can be tapped, but is not urged.
 * @type {(scene: Scene) => Shot[]}
 */
export function worthShooting(scene) {
  const { top, aids } = scene;
  const worth = (/** @type {Shot} */ shot) => shot.percent - (targetIsOut(scene, shot) ? 100 : 0);
  return aids.shots
    .filter(({ blazing, target }) => !blazing && figureNamed(top, target)?.side !== BYSTANDERS)
    .sort((a, b) => worth(b) - worth(a));
}

/** @type {(scene: Scene, at: XY) => number} Toward the nearest rival, or else the middle. */
export function defaultFacing({ top, table }, at) {
  const rivals = top.figures.filter(
    (one) => inFight(one) && ![table.seat, BYSTANDERS].includes(one.side),
  );
  const rival = nearest(at, rivals, spotOf);
  return bearing(at, rival ? spotOf(rival) : [top.terrain.width / 2, top.terrain.depth / 2]);
}

/** @type {(scene: Scene, at: XY) => boolean} */
export const onEdge = ({ top }, [x, y]) =>
  x === 0 || y === 0 || x === top.terrain.width || y === top.terrain.depth;

/** @type {(scene: Scene, at: XY) => boolean} */
export function inRedZone({ top, aids }, [x, y]) {
  /** @type {(sides: number[]) => boolean} */
  const inside = ([left = 0, upper = 0, right = 0, bottom = 0]) =>
    left <= x && x <= right && upper <= y && y <= bottom;
  return (
    aids.deploy_in !== null &&
    (!inside(aids.deploy_in) ||
      top.terrain.buildings.some((one) => inside([one.left, one.top, one.right, one.bottom])) ||
      aids.keep_out.some(([cx, cy, radius]) => distance([x, y], [cx, cy]) <= radius))
  );
}

/** @type {(at: XY) => XY} */
const roundPoint = ([x, y]) => [Math.round(x / 10) * 10, Math.round(y / 10) * 10];

/**
 * @param {Scene} scene
 * @param {XY} point
 * @param {{pixel: number, lift: number, thing?: string, name?: string}} tap The length of a pixel,
 *   the height of a figure's chest, and the scenery that was under the finger.
 * @returns {Choice}
 */
export function tapped(scene, point, { pixel, lift, thing, name }) {
  const { top, aids, choice, asked, actor } = scene;
  const [x, y] = roundPoint(point);
  /** @type {XY} */
  const at = [clamp(x, 0, top.terrain.width), clamp(y, 0, top.terrain.depth)];

  if (choice.tool === "turn") return { ...choice, facing: bearing(choice.at ?? at, point) };
  if (choice.tool === "step" && actor) {
    const from = spotOf(actor);
    const end =
      distance(from, at) > aids.reposition
        ? roundPoint(along(from, at, Math.max(0, aids.reposition - 8)))
        : at;
    const spot = aids.reposition ? end : from;
    return { tool: "step", at: spot, facing: defaultFacing(scene, spot) };
  }

  /** @type {(figure: Figure) => XY} */
  const chest = (figure) => [figure.x, figure.y - lift];
  const reach = Math.max(TAP_RADIUS * pixel, 1.6 * lift);
  /** @type {(figure: Figure) => XY} The part of it, from chest to feet, nearest the finger. */
  const touched = (figure) => [figure.x, clamp(point[1], figure.y - lift, figure.y)];
  const figure = nearest(point, top.figures.filter(inFight), touched, reach);
  if (choice.tool) return { tool: choice.tool, at: figure ? spotOf(figure) : at };

  /** @type {(Choice & {at: XY, prop?: string})[]} */
  const marked = [
    ...(asked === "place" ? [] : top.treasure).map((one) => ({
      at: spotOf(one),
      thing: "treasure",
    })),
    ...top.drops.map((one) => ({ at: spotOf(one), thing: one.item })),
    ...top.charges.map((one) => ({ at: spotOf(one), thing: "charge" })),
    ...visibleSuggestions(scene),
    ...top.terrain.props
      .filter((one) => one.name in aids.shelters)
      .map((one) => ({ at: spotOf(one), thing: one.kind, prop: one.name })),
  ];
  const where = (/** @type {Choice & {at: XY}} */ one) => one.end ?? one.at;
  const mark = nearest(point, marked, where, Math.max(SNAP * pixel, 0.7 * lift));
  if (figure && !(mark && distance(point, where(mark)) < distance(point, touched(figure)))) {
    // Each tap on a huddle takes the next figure in it.
    const huddle = top.figures.filter(
      (one) => inFight(one) && distance(chest(one), chest(figure)) < lift,
    );
    const last = huddle.findIndex((one) => one.name === choice.figure);
    const next = last < 0 ? figure : huddle[(last + 1) % huddle.length];
    return { figure: next?.name, recruit: choice.recruit };
  }
  if (mark && !mark.prop) return mark;
  if (asked === "place") return { at, facing: defaultFacing(scene, at), recruit: choice.recruit };
  if (!offersAnyPoint(scene, "move")) return thing ? { at, thing } : {};
  const shelter = aids.shelters[mark?.prop ?? name ?? ""];
  return shelter ? { at: shelter.end, reason: shelter.reason } : { at, thing };
}
