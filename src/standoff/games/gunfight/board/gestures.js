// Touch, mouse and keyboard input on the map.

import { distance } from "./measure.js";

/** @import { Camera } from "./camera.js" */
/** @import { XY } from "./types.js" */

const SLOP = 8;
/** @type {Record<string, XY>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {HTMLElement} surface
 * @param {Camera} camera
 * @param {{tap: (pixel: XY, on: Element | null) => void, touch: () => void}} listener
 */
export function listen(surface, camera, { tap, touch }) {
  /** @type {Map<number, XY>} */
  const fingers = new Map();
  /** @type {Element | null} What was pressed, until the press becomes a drag. */
  let pressed = null;

  /** @type {(event: MouseEvent) => XY} A big screen scales the whole page. */
  function pixelOf({ clientX, clientY }) {
    const box = surface.getBoundingClientRect();
    const scale = box.width / surface.clientWidth;
    return [(clientX - box.x) / scale, (clientY - box.y) / scale];
  }

  surface.onpointerdown = (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, pixelOf(event));
    pressed = fingers.size === 1 ? /** @type {Element} */ (event.target) : null;
    surface.setPointerCapture(event.pointerId);
    touch();
  };

  surface.onpointermove = (event) => {
    const [from, to] = [fingers.get(event.pointerId), pixelOf(event)];
    if (!from || (pressed && distance(from, to) < SLOP)) return;
    const other = [...fingers.values()].find((finger) => finger !== from);
    pressed = null;
    fingers.set(event.pointerId, to);
    if (other) camera.drag(other, other, distance(other, to) / (distance(other, from) || 1));
    else camera.drag(from, to);
    touch();
  };

  surface.onpointerup = surface.onpointercancel = (event) => fingers.delete(event.pointerId);

  // Not on pointerup: the click that follows would land on a button that the tap had just drawn.
  surface.onclick = (event) => {
    if (pressed) tap(pixelOf(event), pressed);
    pressed = null;
  };

  surface.onwheel = (event) => {
    event.preventDefault();
    const lines = event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002);
    camera.drag(pixelOf(event), pixelOf(event), Math.exp(-lines));
    touch();
  };

  surface.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, stride] = [ARROWS[event.key], event.shiftKey ? 4 : 24];
    if (arrow) camera.drag([0, 0], [arrow[0] * stride, arrow[1] * stride]);
    else if ("+=-".includes(event.key)) camera.zoom(event.key === "-" ? 0.8 : 1.25);
    else if (event.key === "0") camera.showAll();
    else if (event.key === "Enter" || event.key === " ") tap(camera.middle, null);
    else return;
    event.preventDefault();
    touch();
  };
}
