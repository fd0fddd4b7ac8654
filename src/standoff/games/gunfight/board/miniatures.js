// The figures, and what lies about on the table.

import { classes, svg } from "standoff/kit/dom.js";
import { spotOf } from "./measure.js";
import {
  BYSTANDERS,
  body,
  cardText,
  circle,
  gangOf,
  inFight,
  label,
  markShape,
  marksOf,
  pin,
  placed,
  sprite,
} from "./pieces.js";

/** @import { Figure, Glossary, Scene, XY } from "./types.js" */

const STANDING = "translate(-32 -56)";
const LYING = "rotate(-78) scale(.85) translate(-32 -34)";
const CROUCHING = "scale(.9 .6) translate(-32 -54)";
const WIDEST_TAG = 120;

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = "bold 17px serif";

/** @type {(glossary: Glossary, figure: Figure) => Element[]} On its base, whose bright half is its front. */
export function model(glossary, figure) {
  const { status, facing, ducked } = figure;
  if (status === "dead") return [sprite("grave", `scale(.8) ${STANDING}`)];

  const pose = status !== "standing" ? LYING : ducked ? CROUCHING : STANDING;
  const front = svg("path", {
    class: "front",
    d: "M-17 0A17 17 0 0 1-8-15L0-28 8-15A17 17 0 0 1 17 0z",
    transform: `rotate(${facing})`,
  });
  return [
    svg("ellipse", { cx: 6, cy: 5, rx: 28, ry: 24, fill: "url(#shade)" }),
    circle([0, 0], 17, "base"),
    ...(status === "out" ? [] : [front]),
    circle([0, 0], 12, "turf"),
    svg(
      "g",
      { class: "body", transform: `scale(${facing > 180 ? -1 : 1} 1) ${pose}` },
      body(glossary, figure),
    ),
  ];
}

/** @type {(scene: Scene, figure: Figure) => Element} */
export function miniature({ top, actor, choice, glossary }, figure) {
  const { name, side, status, items } = figure;
  const looks = { active: figure === actor, chosen: name === choice.figure, ducked: figure.ducked };
  const style = `mini ${gangOf(side)} ${status} ${classes(looks)}`;
  if (!inFight(figure)) return svg("g", { class: style }, model(glossary, figure));
  const marks = marksOf(figure).map((mark, at) => {
    const place = `${-25 - 11 * Math.floor(at / 4)} ${-8 - 12 * (at % 4)}`;
    return svg("g", { transform: `translate(${place})` }, markShape(mark));
  });
  return svg(
    "g",
    { class: style },
    (looks.active || looks.chosen) && circle([0, 0], 25, "halo"),
    model(glossary, figure),
    marks,
    items.map((item, at) =>
      sprite(item, `translate(${12 + 9 * at} -10) scale(${item === "loot" ? 0.5 : 0.36})`),
    ),
    circle([-15, 11], 9, "badge"),
    svg("g", { fill: "#fff" }, sprite(gangOf(side), "translate(-21 5) scale(.19)")),
    status === "out" && svg("text", { class: "snore", x: -8, y: -24 }, "z z Z"),
    top.nominees.includes(name) &&
      svg("g", { transform: "translate(0 -66)" }, markShape("nominee")),
    looks.active && svg("path", { class: "pointer", d: "M-10-78h20L0-63z" }),
  );
}

/** @type {(figure: Figure) => string} A long name would cover its neighbours. */
function tagText({ name }) {
  const letters = [...name];
  let text = name;
  while (ruler.measureText(text).width > WIDEST_TAG) {
    letters.pop();
    text = `${letters.join("")}…`;
  }
  return text;
}

/** @type {(scene: Scene) => Element[]} Above all the figures, so that none hides another's. */
export function nameTags({ top, table, actor, choice }) {
  const figures = top.figures.filter(inFight).sort((a, b) => a.y - b.y);
  return figures.map((figure, at) => {
    const crowd = figures
      .slice(0, at)
      .filter(({ x, y }) => Math.abs(x - figure.x) < 300 && figure.y - y < 70);
    const loud = figure === actor || figure.name === choice.figure;
    const style = classes({
      tag: true,
      buried: crowd.length > 1,
      loud,
      own: figure.side === table.seat,
      faint: figure.side === BYSTANDERS,
    });
    const text = svg("text", { class: style, y: crowd.length === 1 ? 53 : 37 }, tagText(figure));
    return svg("g", { "data-tag": figure.name }, placed(spotOf(figure), "mini", text));
  });
}

/** @type {(at: XY, id: string, size: number) => Element} */
const lying = (at, id, size) => placed(at, "mini", sprite(id, `scale(${size}) translate(-32 -32)`));

/** @type {(scene: Scene) => Element[]} */
export function things({ top, aids }) {
  return [
    ...top.treasure.map((spot) => lying(spotOf(spot), "treasure", 0.48)),
    ...top.drops.map((drop) => lying(spotOf(drop), drop.item, drop.item === "loot" ? 0.7 : 0.5)),
    ...top.charges.flatMap((charge) => [
      circle(spotOf(charge), aids.blasts[charge.item] ?? 0, "danger-zone"),
      lying(spotOf(charge), charge.item, 0.55),
      pin(spotOf(charge), label(charge.fuse ? `Fuse ${cardText(charge.fuse)}` : "Lit!", "bad", 28)),
    ]),
  ];
}
