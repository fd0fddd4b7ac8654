import { pictures } from "./cards.js";

const picture = pictures(new URL("icons.svg", import.meta.url));

/** @param {string} name A line drawing in the colour of the text. It never stands without words. */
export function icon(name) {
  return picture(name, "icon");
}
