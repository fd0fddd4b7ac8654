// The map fills the board, and the panels lie over it, so it never jumps when they change size.

import { boxIn, h, patch, svg } from "standoff/kit/dom.js";
import { Camera } from "./camera.js";
import { tapped } from "./choices.js";
import { listen } from "./gestures.js";
import { spotOf } from "./measure.js";
import { miniature, nameTags, things } from "./miniatures.js";
import { groundOverlays, pointers } from "./overlays.js";
import { inFight } from "./pieces.js";
import { scenery } from "./scenery.js";

/** @import { Pose } from "./camera.js" */
/** @import { Scene, XY } from "./types.js" */

const HELP = "Map. Arrow keys pan, plus and minus zoom, 0 shows it all, and Enter taps its middle.";
/** Table units to one unit of a drawing, for a figure at its true size. */
const TRUE_SIZE = 2.6;

export class TableMap {
  #scenery = svg("g", { class: "scenery" });
  #below = svg("g");
  #figures = svg("g");
  #above = svg("g");
  /** Never redrawn. */
  stage = svg("g");
  #live = svg("g", { class: "live" }, this.#below, this.#figures, this.#above, this.stage);
  // Two sheets, so that a figure can move without the ground being painted again.
  #sheets = [this.#scenery, this.#live].map((layer) => svg("svg", { "aria-hidden": true }, layer));
  element = h(
    "div",
    { class: "map", tabindex: 0, role: "application", "aria-label": HELP },
    this.#sheets,
  );
  /** @type {Map<string, Element>} By name, so that an animation stays with its figure. */
  #stands = new Map();
  /** @type {Scene | undefined} */
  #scene;
  #terrain = "";
  #size = TRUE_SIZE;
  touchedAt = -Infinity;

  /** @param {HTMLElement} root */
  constructor(root) {
    root.prepend(this.element);
    const clearing = () => boxIn(root.querySelector(".clearing") ?? root, this.element);
    this.camera = new Camera(clearing, (pose) => this.#look(pose));
    listen(this.element, this.camera, {
      tap: (pixel, on) => this.#tap(pixel, on),
      touch: () => {
        this.touchedAt = performance.now();
        this.camera.stop();
      },
    });
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    const terrain = JSON.stringify(scene.top.terrain);
    if (terrain !== this.#terrain) this.#scenery.replaceChildren(...scenery(scene.top.terrain));
    this.#terrain = terrain;
    patch(this.#below, groundOverlays(scene), things(scene));
    patch(this.#above, nameTags(scene), pointers(scene));

    const shown = scene.top.figures.filter((one) => inFight(one) || one.status === "dead");
    shown.sort((a, b) => Number(inFight(a)) - Number(inFight(b)) || a.y - b.y);
    const stands = shown.map((figure) => {
      const stand = this.#stands.get(figure.name) ?? svg("g", { "data-figure": figure.name });
      this.#stands.set(figure.name, stand);
      patch(
        stand,
        svg("g", { transform: `translate(${spotOf(figure)})` }, miniature(scene, figure)),
      );
      return stand;
    });
    const old = this.#figures.children;
    if (stands.length !== old.length || stands.some((stand, at) => stand !== old[at])) {
      this.#figures.replaceChildren(...stands);
    }
  }

  /** @param {string} name A figure and its name tag, to animate. */
  partsOf(name) {
    const tag = this.#above.querySelector(`[data-tag="${CSS.escape(name)}"]`);
    return [this.#stands.get(name), tag].filter((part) => part != null);
  }

  /** @param {Pose} pose */
  #look({ x, y, scale }) {
    const transform = `scale(${scale}) translate(${-x} ${-y})`;
    for (const layer of [this.#scenery, this.#live]) layer.setAttribute("transform", transform);
    // From far off, figures are drawn larger than life so that they can be told apart.
    this.#size = Math.max(TRUE_SIZE, Math.min(0.62, 0.26 + 2.7 * scale) / scale);
    this.#live.style.setProperty("--size", String(this.#size));
    this.#live.style.setProperty("--pixel", String(1 / scale));
    this.element.classList.toggle("far", scale < 0.075);
  }

  /** @type {(pixel: XY, on: Element | null) => void} */
  #tap(pixel, on) {
    if (!this.#scene) return;
    const under = /** @type {SVGElement | null | undefined} */ (on?.closest("[data-thing]"));
    const tap = { pixel: 1 / this.camera.pose.scale, lift: 20 * this.#size, ...under?.dataset };
    this.#scene.choose(tapped(this.#scene, this.camera.toTable(pixel), tap));
  }
}
