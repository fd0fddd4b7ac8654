// Pictures, cards, and the ways that cards are laid out.

import { classes, h, svg } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Draws pictures from an SVG sprite sheet of 64 by 64 drawings. "Horse +1" has the id "horse-plus-1".
 * @param {URL} sheet
 */
export function pictures(sheet) {
  return (/** @type {string} */ name, style = "picture") => {
    const id = name
      .toLowerCase()
      .replace(" +", "-plus-")
      .replace(" -", "-minus-")
      .replace(/[^a-z0-9]+/g, "-");
    const attributes = { class: style, viewBox: "0 0 64 64", "aria-hidden": true };
    return svg("svg", attributes, svg("use", { href: `${sheet}#${id}` }));
  };
}

/** The pictures that every game may use: back, target, life and wound. */
export const mark = pictures(new URL("marks.svg", import.meta.url));

/**
 * @param {Child} art
 * @param {string} name
 * @param {string} [style] Classes. A game colours a card's edge with --edge.
 * @param {string} [note] A ribbon across the top.
 */
export function cardFace(art, name, style = "", note = "") {
  return h(
    "span",
    { class: `card ${style}`, title: name },
    art,
    h("span", { class: "card-name" }, name),
    note && h("span", { class: "card-note" }, note),
  );
}

/**
 * @param {number} left
 * @param {number} most
 * @param {string} noun The game's word for them.
 * @param {number} room How many fit in a row. More become a number.
 */
export function hearts(left, most, noun, room) {
  const row = Array.from({ length: most }, (_, at) => mark(at < left ? "life" : "wound"));
  const attributes = { class: "hearts", role: "img", "aria-label": `${left} of ${most} ${noun}` };
  return h("span", attributes, most > room ? [mark("life"), `${left}/${most}`] : row);
}

export function cardBack() {
  return h("span", { class: "card back" }, mark("back"));
}

/**
 * A card that can be picked up. An idle one has no use just now, but can still be read.
 * @param {HTMLElement} card
 * @param {{label: string, onclick: () => unknown, pressed?: boolean, idle?: boolean}} how
 */
export function pickable(card, { label, onclick, pressed, idle }) {
  const style = classes({ pickable: true, idle });
  const attributes = { class: style, "aria-label": label, "aria-pressed": pressed };
  return h("button", { ...attributes, onclick }, card);
}

/** @param {HTMLElement[]} cards The player's own, each `pickable`. */
export function hand(cards) {
  const none = h("span", { class: "hint" }, "Your hand is empty.");
  const attributes = { class: "hand", role: "group", "aria-label": "Hand" };
  return h("div", attributes, cards.length ? cards : none);
}

/**
 * For `secretsOf`: the cards that a seat was left with.
 * @param {string[]} names
 */
export function stillHeld(names = []) {
  return [names.length > 0 && `Still held ${names.join(", ")}`];
}

/**
 * Small cards on a seat.
 * @param {HTMLElement[]} cards
 */
export function fan(cards, style = "") {
  const slots = cards.map((one) => h("span", {}, one));
  return h("span", { class: `fan ${style}` }, slots);
}

/** @param {HTMLElement[]} cards Side by side, on a sheet. */
export function spread(cards) {
  return h("div", { class: "spread" }, cards);
}

/**
 * @param {string} label
 * @param {HTMLElement[]} cards The top one first.
 * @param {() => unknown} onclick
 */
export function pile(label, cards, onclick) {
  return h(
    "button",
    { class: "pile", onclick },
    h("span", { class: "stack" }, cards.length ? cards : h("span", { class: "card space" })),
    label,
  );
}

/**
 * A picture with its explanation beside it.
 * @param {Child} art
 * @param {string} title
 * @param {string | undefined} text
 */
export function entry(art, title, text) {
  return h("span", { class: "entry" }, art, h("span", {}, h("b", {}, title), h("small", {}, text)));
}
