// The icons of the page's own controls.

import { pictures } from "./cards.js";

const picture = pictures(new URL("icons.svg", import.meta.url));

/** @param {string} name A line drawing in the colour of the text. Always give it a label. */
export function icon(name) {
  return picture(name, "icon");
}
