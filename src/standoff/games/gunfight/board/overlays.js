// Overlays on the map: where a figure can go, whom it sees, and the move being planned.

import { svg } from "standoff/kit/dom.js";
import { figureToDeploy, offersAnyPoint, visibleSuggestions, worthShooting } from "./choices.js";
import { along, bearing, distance, inches, spotOf } from "./measure.js";
import { model } from "./miniatures.js";
import { plannedPath } from "./moving.js";
import { circle, figureNamed, gangOf, inFight, label, line, pin, placed } from "./pieces.js";
import { box } from "./scenery.js";

/** @import { Figure, Scene, XY } from "./types.js" */
/** @typedef {(Element | false | null | undefined)[]} Marks */

const ARC = 380;

/** @type {(corners: XY[], style: string) => Element | false} */
const outline = (corners, style) =>
  corners.length > 0 && svg("polygon", { class: style, points: corners.join(" ") });

/** @type {(at: XY, facing: number) => Element} */
function frontArc(at, facing) {
  const d = `M${-ARC} 0a${ARC} ${ARC} 0 0 1 ${2 * ARC} 0z`;
  return svg("path", { class: "arc", d, transform: `translate(${at}) rotate(${facing})` });
}

/** @type {(scene: Scene) => Marks} */
function forbidden({ top, aids, table }) {
  if (!aids.deploy_in) return [];
  const [left, upper, right, bottom] = aids.deploy_in;
  const home = { left, top: upper, right, bottom };
  const whole = { left: 0, top: 0, right: top.terrain.width, bottom: top.terrain.depth };
  const mask = svg(
    "mask",
    { id: "forbidden", fill: "#fff" },
    box(whole, {}),
    box(home, { fill: "#000" }),
    aids.keep_out.map(([cx, cy, r]) => svg("circle", { cx, cy, r })),
    top.terrain.buildings.map((building) => box(building, {})),
  );
  const barred = box(whole, { class: "forbidden", fill: "url(#barred)", mask: "url(#forbidden)" });
  return [mask, barred, table.view.steps.at(-1)?.at_home && box(home, { class: "reach" })];
}

/** @type {(scene: Scene) => Marks} */
function ranges(scene) {
  const { aids, actor, choice, top } = scene;
  if (!actor || choice.figure || choice.tool === "turn") return [];
  if (choice.tool) {
    return [circle(spotOf(actor), aids.throws[choice.tool]?.[0] ?? aids.reposition, "reach")];
  }
  const edge = { left: 0, top: 0, right: top.terrain.width, bottom: top.terrain.depth };
  return [
    actor.items.includes("loot") &&
      offersAnyPoint(scene, "leave") &&
      box(edge, { class: "way-out" }),
    outline(aids.move?.outline ?? [], aids.move?.rolled ? "reach" : "reach best"),
    outline(aids.even_chance, "reach"),
  ];
}

/** @type {(scene: Scene) => Marks} */
function sightLines({ top, aids, actor, choice, asked }) {
  /** @type {(from: Figure, name: string | null, style: string) => Element | undefined} */
  const join = (from, name, style) => {
    const to = figureNamed(top, name);
    return to && line(spotOf(from), spotOf(to), style);
  };
  const chosen = figureNamed(top, choice.figure);
  const looker = chosen ?? (choice.tool || choice.at ? undefined : actor);
  const shot = aids.shots.some(({ target }) => target === choice.figure);
  return [
    looker && inFight(looker) && frontArc(spotOf(looker), looker.facing),
    ...top.figures.filter(inFight).map((one) => join(one, one.aim, `aim ${gangOf(one.side)}`)),
    ...(chosen ? (aids.sees[chosen.name] ?? []).map((name) => join(chosen, name, "sight")) : []),
    asked && actor && chosen && (shot || chosen.name in aids.no_shot)
      ? join(actor, chosen.name, shot ? "fire-line" : "path barred")
      : null,
  ];
}

/** @type {(scene: Scene) => Marks} In a lull, it is what the gangs play for. */
function middle({ top, aids }) {
  if (!aids.lull) return [];
  /** @type {XY} */
  const at = [top.terrain.width / 2, top.terrain.depth / 2];
  const nearest = figureNamed(top, aids.lull.nearest[0]);
  return [
    nearest && circle(at, distance(at, spotOf(nearest)), `aim ${gangOf(nearest.side)}`),
    pin(at, circle([0, 0], 5, "spot"), label("Middle", "", -12)),
  ];
}

/** @type {(scene: Scene) => Marks} Under the figures. */
export function groundOverlays(scene) {
  const { tool, figure } = scene.choice;
  const flag = () => svg("path", { class: "flag", d: "M0-7L7 0 0 7-7 0z" });
  const flags = (tool || figure ? [] : visibleSuggestions(scene)).map(({ at, end }) =>
    pin(end ?? at, flag()),
  );
  return [...forbidden(scene), ...ranges(scene), ...middle(scene), ...sightLines(scene), ...flags];
}

/** @type {(scene: Scene, figure: Figure, at: XY, facing: number) => Element} */
function ghost({ glossary }, figure, at, facing) {
  const parts = model(glossary, { ...figure, status: "standing", facing });
  return placed(at, `mini ghost ${gangOf(figure.side)}`, ...parts);
}

/** @type {(scene: Scene) => Marks} */
function plan(scene) {
  const { aids, actor, choice, asked } = scene;
  const { at, facing, tool } = choice;
  const mover = asked === "place" ? figureToDeploy(scene) : actor;
  if (!at) return [];
  const cross = pin(at, circle([0, 0], 9, "spot"));
  if (mover && facing !== undefined) return [frontArc(at, facing), ghost(scene, mover, at, facing)];
  if (!mover || !(tool || offersAnyPoint(scene, "move"))) return [cross];
  const [from, blast] = [spotOf(mover), aids.throws[tool ?? ""]?.[1]];
  const length = distance(from, at);
  const tape = pin(at, label(inches(length), "", -16));
  if (blast || !aids.move)
    return [circle(at, blast ?? 0, "danger-zone"), line(from, at, "path beyond"), cross, tape];
  const { far, seen, refusal: blocked } = plannedPath(scene, aids.move, from, at);
  const known = aids.move.rolled && (seen?.end ?? choice.end);
  const end = known || along(from, at, Math.min(far, length));
  const onward = aids.whole_roll && !known && far > length ? along(from, at, far) : at;
  return [
    line(end, onward, blocked ? "path barred" : "path beyond"),
    line(from, end, "path casing"),
    line(from, end, "path"),
    known && ghost(scene, mover, end, bearing(from, at)),
    cross,
    blocked ? pin(at, label("Blocked", "bad", -16)) : tape,
  ];
}

/** @type {(scene: Scene) => Marks} Over the figures. */
export function pointers(scene) {
  const { top, choice } = scene;
  const odds = worthShooting(scene)
    .toReversed()
    .flatMap(({ target, percent }) => {
      const figure = figureNamed(top, target);
      if (!figure || choice.tool) return [];
      const style = figure.status === "out" ? "" : "bad";
      const tag = label(`${percent}%`, style, 0);
      const above = svg("g", { transform: "translate(0 -64) scale(1.5)" }, tag);
      return [placed(spotOf(figure), "mini", circle([0, -20], 36, "sights"), above)];
    });
  return [...odds, ...plan(scene)];
}
