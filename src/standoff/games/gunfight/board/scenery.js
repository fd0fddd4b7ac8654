// Draws the ground, buildings and props, once.

import { svg } from "standoff/kit/dom.js";
import { along, distance, INCH } from "./measure.js";
import { line, sprite } from "./pieces.js";

/** @import { Area, Barrier, Building, Prop, Terrain, XY } from "./types.js" */

const PAINTS = ["#a8452f", "#4f7f86", "#c1923c", "#77706a", "#66793f", "#8a5a6e"];

/** @type {(d: string, fill: string, stroke?: string, width?: number) => Element} */
const paint = (d, fill, stroke, width) => svg("path", { d, fill, stroke, "stroke-width": width });

/** @type {(area: Omit<Area, "name">, looks: Record<string, string | number>, grown?: number) => Element} */
export function box({ left, top, right, bottom }, looks, grown = 0) {
  const [width, height] = [right - left + 2 * grown, bottom - top + 2 * grown];
  return svg("rect", { x: left - grown, y: top - grown, width, height, ...looks });
}

/** The same scatter on every screen. */
function scatter(seed = 7) {
  return (/** @type {number} */ limit) => {
    seed = (seed * 16807) % 2147483647;
    return Math.round((seed / 2147483647) * limit);
  };
}

/** @type {(id: string, side: number, ...parts: Element[]) => Element} */
const pattern = (id, side, ...parts) =>
  svg("pattern", { id, width: side, height: side, patternUnits: "userSpaceOnUse" }, parts);

/** @type {(id: string, colour: string, opacity: number) => Element} */
function haze(id, colour, opacity) {
  const stop = (/** @type {number} */ offset) =>
    svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity * (1 - offset) });
  return svg("radialGradient", { id }, stop(0), stop(1));
}

function textures() {
  const random = scatter();
  /** @type {(count: number, side: number, shape: string) => string} */
  const strewn = (count, side, shape) =>
    Array.from(
      { length: count },
      () => `M${40 + random(side - 90)} ${50 + random(side - 70)}${shape}`,
    ).join("");
  const [tuft, pebble] = ["l-16-26m16 26l2-38m-2 38l20-24", "q4-18 18-14t12 14z"];
  return svg(
    "defs",
    {},
    pattern(
      "grit",
      530,
      paint(strewn(46, 530, "h3"), "none", "#8a5c2a38", 7),
      paint(strewn(30, 530, "h5"), "none", "#fff3d050", 7),
    ),
    pattern(
      "scrub",
      1900,
      paint(strewn(15, 1900, tuft), "none", "#7d8240b0", 7),
      paint(strewn(13, 1900, pebble), "#c3a782", "#8a683f", 4),
      paint(strewn(5, 1900, "l22 8 10-12m-10 12l14 12"), "none", "#8a5c2a50", 4),
    ),
    pattern(
      "brush",
      370,
      paint(strewn(9, 370, pebble), "#b9a48a", "#5f4a30", 5),
      paint(strewn(12, 370, tuft), "none", "#55632b", 9),
    ),
    pattern(
      "planks",
      480,
      paint("M0 0h480v480H0z", "#b4834f"),
      paint("M0 60h300v60H0zm140 180h340v60H140zM0 360h220v60H0z", "#a67543"),
      paint(
        `${[0, 1, 2, 3, 4, 5, 6, 7, 8].map((row) => `M0 ${row * 60}h480`).join("")}M300 60v60M140 240v60m80 60v60M90 120v60m310 0v60`,
        "none",
        "#6f4724",
        4,
      ),
    ),
    pattern(
      "barred",
      90,
      paint("M0 0h90v90H0z", "#6d160c38"),
      paint("M0 90L90 0M-9 9L9-9M81 99l18-18", "none", "#8d201670", 12),
    ),
    haze("pale", "#fbe9bb", 0.55),
    haze("rust", "#b5692f", 0.32),
    haze("sage", "#85904a", 0.36),
    haze("shade", "#2b1505", 0.6),
  );
}

/** @param {Terrain} terrain */
function ground({ width, depth }) {
  const [random, whole] = [scatter(width), { left: 0, top: 0, right: width, bottom: depth }];
  const patches = Array.from({ length: 48 }, (_, at) => {
    const [cx, cy, rx, ry] = [random(width), random(depth), 500 + random(1000), 350 + random(500)];
    return svg("ellipse", { cx, cy, rx, ry, fill: `url(#${["pale", "rust", "sage"][at % 3]})` });
  });
  const trail = (/** @type {number} */ off) =>
    `M0 ${depth / 2 + off}q${width / 4} -170 ${width / 2} 0t${width / 2} 0`;
  const ruler = {
    fill: "none",
    stroke: "#e9b949a0",
    "stroke-width": 40,
    "stroke-dasharray": "8 592",
    "stroke-linecap": "butt",
  };
  return [
    box(whole, { fill: "#0006", rx: 120, transform: "translate(30 60)" }, 130),
    box(whole, { fill: "#6b4322", stroke: "#a9763f", "stroke-width": 14, rx: 60 }, 100),
    svg("path", {
      d: `M0-40h${width}M0 ${depth + 40}h${width}M-40 0v${depth}M${width + 40} 0v${depth}`,
      ...ruler,
    }),
    svg(
      "svg",
      { width, height: depth },
      box(whole, { fill: "#dcb878" }),
      patches,
      [800, 640, 480].map((wide) => paint(trail(0), "none", "#f6e0ac26", wide)),
      [-90, -50, 70, 105].map((off) => paint(trail(off), "none", "#96652f22", 20)),
      box(whole, { fill: "url(#grit)" }),
      box(whole, { fill: "url(#scrub)" }),
      [40, 110].map((wide) =>
        box(whole, { fill: "none", stroke: "#3c200c30", "stroke-width": wide }),
      ),
    ),
  ];
}

/** @type {(building: Building, index: number) => Element} Roofless, so that one can see in. */
function house(building, index) {
  const { name, left, top, right, bottom } = building;
  const [colour, wide] = [PAINTS[index % PAINTS.length] ?? "", right - left];
  /** @type {(at: XY, kind: string, ...parts: Element[]) => Element} Drawn as on the south wall. */
  const opening = ([x, y], kind, ...parts) => {
    const turn = y === bottom ? 0 : y === top ? 180 : x === left ? 90 : 270;
    return svg(
      "g",
      { transform: `translate(${x} ${y}) rotate(${turn})`, "data-thing": kind },
      parts,
    );
  };
  const size = Math.min(125, (1.25 * (wide - 120)) / (name.length + 1));
  const [x, y, half] = [(left + right) / 2, (top + bottom) / 2, size * (0.36 * name.length + 0.5)];
  const sign = { left: x - half, right: x + half, top: y - size * 0.8, bottom: y + size * 0.8 };
  const wall = (/** @type {string} */ stroke, /** @type {number} */ thick) =>
    box(building, { fill: "none", stroke, "stroke-width": thick });
  return svg(
    "g",
    { "data-thing": "building" },
    paint(`M${right} ${top - 20}l130 110V${bottom + 110}H${left + 110}l-130-110z`, "#3c200c48"),
    box(building, { fill: "url(#planks)" }),
    paint(`M${left} ${top}h${wide}v110H${left + 110}V${bottom}H${left}z`, "#2b150540"),
    box(sign, { fill: colour, stroke: "#f6e9cc90", "stroke-width": 10, rx: 16, opacity: 0.85 }),
    svg("text", { class: "sign", x, y: y + size * 0.35, "font-size": size }, name),
    [wall("#2b1a10", 62), wall(colour, 44), wall("#ffffff38", 10)],
    building.doors.map((at) =>
      opening(
        at,
        "door",
        paint("M-100-34h200v120h-200z", "#d2a568"),
        paint("M-100 36v50h200V36zm0 25h200", "none", "#7a4e26", 6),
        paint("M-116-36h22v72h-22zm210 0h22v72H94z", "#2b1a10"),
      ),
    ),
    building.windows.map((at) =>
      opening(
        at,
        "window",
        paint("M-100-26h200v52h-200z", "#aedbe8", "#f6e9cc", 12),
        paint("M0-26v52m-70-10l24-32m76 32l24-32", "none", "#fff", 7),
      ),
    ),
  );
}

/** @param {Barrier} barrier */
function barrier({ kind, start, end }) {
  /** @type {(style: string, shift: string) => Element} */
  const run = (style, shift) =>
    svg("g", { transform: `translate(${shift})` }, line(start, end, style));
  if (kind === "wall") {
    const layers = [
      run("wall-shadow", "40 40"),
      run("wall-edge", "0 8"),
      run("wall-edge", "0 -16"),
    ];
    return svg(
      "g",
      { "data-thing": kind },
      layers,
      run("wall-side", "0 8"),
      run("wall-top", "0 -16"),
      run("wall-joints", "0 -16"),
    );
  }
  const length = distance(start, end);
  const gaps = Math.ceil(length / (1.3 * INCH));
  const posts = Array.from(
    { length: gaps + 1 },
    (_, at) => `M${along(start, end, (length * at) / gaps)}m-11 12v-76h22v76z`,
  );
  const rails = ["0 -14", "0 -44"].flatMap((lift) => [run("rail-edge", lift), run("rail", lift)]);
  return svg(
    "g",
    { "data-thing": kind },
    run("rail-shadow", "18 16"),
    rails,
    paint(posts.join(""), "#9a6a38", "#3c2412", 6),
  );
}

/** @param {Prop} prop Its sprite stands on a circle of radius 18, about 32,40. */
function prop({ name, kind, x, y, radius }) {
  const transform = `translate(${x} ${y}) scale(${radius / 18}) translate(-32 -40)`;
  const mirrored = kind === "cactus" && (x + y) % 200 ? "matrix(-1 0 0 1 64 0)" : undefined;
  const shadow = svg("ellipse", { cx: 39, cy: 48, rx: 31, ry: 22, fill: "url(#shade)" });
  return svg(
    "g",
    { transform, "data-thing": kind, "data-name": name },
    shadow,
    sprite(kind, mirrored),
  );
}

/** @param {Terrain} terrain */
export function scenery(terrain) {
  const rough = terrain.rough.flatMap((area) => [
    ...[-40, 10, 60].map((grown) => box(area, { fill: "#75602c26", rx: 130 }, grown)),
    box(area, { fill: "url(#brush)", "data-thing": "rough" }),
  ]);
  const props = terrain.props.toSorted((a, b) => a.y - b.y).map(prop);
  return [
    textures(),
    ...ground(terrain),
    ...rough,
    ...terrain.buildings.map(house),
    ...terrain.lines.map(barrier),
    ...props,
  ];
}
