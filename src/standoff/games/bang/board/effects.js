// Showing what has just happened. Nothing here blocks a tap, and the log says it all in words.

import { h } from "../../../server/web/kit/dom.js";
import { card } from "./pieces.js";

/** @import { Line } from "../../../server/web/types.js" */
/** @import { Glossary } from "./types.js" */

const FLIGHT_MS = 550;
const CALL_MS = 1300;
/** @type {Record<string, string>} */
const CALLS = { wounded: "−1", healed: "+1", dodged: "Missed!", died: "Dead" };

/**
 * @param {HTMLElement} root The board.
 * @param {HTMLElement} layer Lies over it, and is never redrawn.
 * @param {Line[]} lines
 * @param {Glossary} glossary
 */
export function animate(root, layer, lines, glossary) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden) return;

  /** @param {number | null | undefined} seat */
  function spot(seat) {
    const element = root.querySelector(seat == null ? ".middle" : `[data-seat="${seat}"]`);
    const box = (element ?? root).getBoundingClientRect();
    const frame = layer.getBoundingClientRect();
    return `${box.x + box.width / 2 - frame.x}px ${box.y + box.height / 2 - frame.y}px`;
  }

  /**
   * @param {HTMLElement} element
   * @param {Keyframe[]} frames
   * @param {KeyframeAnimationOptions} timing
   */
  function run(element, frames, timing) {
    layer.append(element);
    element.animate(frames, timing).onfinish = () => element.remove();
  }

  let delay = 0;
  for (const { event } of lines) {
    const thrown = event.card ?? event.held?.card;
    if (["played", "took", "fired_back"].includes(event.kind)) {
      const [from, to] = [spot(event.seat), spot(event.target)];
      const frames = [
        { translate: from, opacity: 1, easing: "ease-in-out" },
        { translate: to, opacity: 1, offset: 0.75 },
        { translate: to, opacity: 0 },
      ];
      run(h("div", {}, card(thrown, glossary)), frames, { duration: FLIGHT_MS / 0.75, delay });
      delay += FLIGHT_MS;
    } else if (event.kind in CALLS) {
      const translate = spot(event.seat);
      const frames = [
        { translate, opacity: 0, scale: 0.5 },
        { translate, opacity: 1, scale: 1.1, offset: 0.15 },
        { translate, opacity: 1, scale: 1, offset: 0.7 },
        { translate, opacity: 0, scale: 1 },
      ];
      const call = h("div", {}, h("b", { class: `call ${event.kind}` }, CALLS[event.kind]));
      run(call, frames, { duration: CALL_MS, delay });
      delay += 200;
    }
  }
}
