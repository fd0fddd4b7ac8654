// TV mode, and scaling the page up for any big screen.

import { h } from "standoff/kit/dom.js";

/** @import { TableClient } from "./client.js" */

// The page is laid out at no more than this size, and then scaled. A TV is read from a sofa.
const MAX_LAYOUT = { desktop: [1440, 860], tv: [1200, 675] };

/** @param {boolean} tv */
export function fitScreen(tv) {
  const [width = 1, height = 1] = MAX_LAYOUT[tv ? "tv" : "desktop"];
  const { style, classList } = document.body;
  const fit = () => {
    const scale = Math.max(1, Math.min(innerWidth / width, innerHeight / height));
    style.setProperty("--scale", String(scale));
    classList.toggle("scaled", scale > 1);
  };
  classList.toggle("tv", tv);
  window.addEventListener("resize", fit);
  fit();
}

/** @param {TableClient} client A player keeps this tab, since it holds their secrets. */
export function tvLink({ id, me }) {
  return h("a", { class: "button", href: `?t=${id}&tv`, target: me && "_blank" }, "TV mode");
}

export function toggleFullScreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  change.catch(() => {});
}
