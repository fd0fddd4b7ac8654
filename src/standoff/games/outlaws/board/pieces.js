// Cards, Outlaws, dice and chips, at any size.

import { cardBack, pictures } from "standoff/kit/cards.js";
import { classes, h, svg } from "standoff/kit/dom.js";
import { letter } from "./facts.js";

/** @import { Gang, Glossary, Outlaw } from "./types.js" */

export const picture = pictures(new URL("art.svg", import.meta.url));

/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
// The pips of each face, on a grid of three by three.
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {Glossary} glossary
 * @param {string | null} name Null for the back of the card.
 */
export function rewardPicture({ rewards }, name, style = "picture") {
  return picture((name && rewards[name]?.icon) || "reward", style);
}

/** @param {number} amount */
export function dollars(amount) {
  return `$${amount}`;
}

/** @param {string} card */
export function pokerCard(card) {
  const [rank, suit] = [card.slice(0, -1), SUITS[card.slice(-1)] ?? ""];
  const attributes = {
    class: `card poker ${suit}`,
    role: "img",
    "aria-label": `${rank} of ${suit}`,
  };
  return h("span", attributes, h("b", {}, rank), picture(suit));
}

/** @param {Gang} gang */
export function handOf(gang) {
  return gang.hand?.map(pokerCard) ?? Array.from({ length: gang.hand_size }, cardBack);
}

/** @param {number} amount */
export function chips(amount) {
  return h("b", { class: "chips" }, picture("chip"), dollars(amount));
}

/** @param {number} face */
export function die(face) {
  const pips = (PIPS[face - 1] ?? []).map((at) =>
    svg("circle", { cx: 6 + 6 * (at % 3), cy: 6 + 6 * Math.floor(at / 3), r: 2.2 }),
  );
  const attributes = {
    class: "die",
    viewBox: "0 0 24 24",
    role: "img",
    "aria-label": `die ${face}`,
  };
  return svg("svg", attributes, svg("rect", { width: 24, height: 24, rx: 5 }), pips);
}

/**
 * @param {Outlaw} outlaw
 * @param {number} place
 */
function outlawLabel({ alive, name, speed, face, reward, wanted }, place) {
  const facts = [
    `Outlaw ${letter(place)}`,
    name,
    alive ? `speed ${speed ?? "unknown"}` : "dead",
    face && (reward ?? "a face-down Reward"),
    wanted.length > 0 && `Wanted ${wanted.join(" ")}`,
  ];
  return facts.filter(Boolean).join(", ");
}

/**
 * Every rank that brings a Sheriff, once. A tap on the seat lists the cards in full.
 * @param {string[]} wanted
 */
function posters(wanted) {
  const ranks = [...new Set(wanted)];
  return (ranks.length < 3 ? "★" : "") + ranks.join(" ");
}

/**
 * An Outlaw's card, with its speed, its Reward and its Wanted cards on it.
 * @param {Glossary} glossary
 * @param {Outlaw} outlaw
 * @param {number} seat
 * @param {number} place
 */
export function outlawCard(glossary, outlaw, seat, place) {
  const { alive, speed, revealed, face, reward, wanted } = outlaw;
  const style = classes({
    [`outlaw gang-${seat}`]: true,
    gone: !alive,
    secret: alive && !revealed,
  });
  return h(
    "span",
    { class: style, role: "img", "aria-label": outlawLabel(outlaw, place) },
    picture(alive ? (speed === null ? "stranger" : "outlaw") : "grave", "portrait"),
    h("b", { class: "letter" }, letter(place)),
    (alive || speed !== null) && h("b", { class: "speed" }, speed ?? "?"),
    face && rewardPicture(glossary, reward, "token"),
    wanted.length > 0 && h("b", { class: "wanted" }, posters(wanted)),
  );
}

/**
 * A redraw changes an input's `value` attribute, which a touched input no longer follows.
 * @param {ParentNode} root
 */
export function syncInputs(root) {
  for (const input of root.querySelectorAll("input")) {
    // Setting the same text again would move the caret.
    if (input.value !== input.defaultValue) input.value = input.defaultValue;
  }
}

/**
 * @param {Record<string, string | number>} attributes
 * @param {(value: number) => void} onslide
 */
export function slider(attributes, onslide) {
  const oninput = (/** @type {Event} */ { target }) =>
    onslide(/** @type {HTMLInputElement} */ (target).valueAsNumber);
  return h("input", { type: "range", class: "slider", ...attributes, oninput });
}
