// Small pictures and words that the map, the dock and the sheets share.

import { pictures } from "standoff/kit/cards.js";
import { capitalised, h, svg } from "standoff/kit/dom.js";

/** @import { Character, Face, Figure, Glossary, Scene, Tabletop, Wound, XY } from "./types.js" */

const ART = new URL("art.svg", import.meta.url);
const GROUPS = ["bystanders", "lawmen", "zombies"];
/** @type {Record<string, string>} */
const SUITS = { C: "♣ clubs", D: "♦ diamonds", H: "♥ hearts", S: "♠ spades" };
/** @type {Record<string, string>} */
const STATES = {
  out: "knocked out",
  gave_up: "gave up",
  left: "left",
  standing: "",
  undeployed: "",
};
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

export const BYSTANDERS = -1;
export const picture = pictures(ART);

/** @type {(id: string, transform?: string) => Element} */
export const sprite = (id, transform) => svg("use", { href: `${ART}#${id}`, transform });

/** @type {(from: XY, to: XY, style: string) => Element} */
export const line = (from, to, style) => svg("path", { class: style, d: `M${from}L${to}` });

/** @type {(at: XY, r: number, style: string) => Element} */
export const circle = ([cx, cy], r, style) => svg("circle", { class: style, cx, cy, r });

/** @type {(at: XY, style: string, ...parts: (Element | false)[]) => Element} Scaled about `at` by its class. */
export const placed = (at, style, ...parts) =>
  svg("g", { transform: `translate(${at})` }, svg("g", { class: style }, parts));

/** @type {(at: XY, ...parts: (Element | false)[]) => Element} Keeps its size at any zoom. */
export const pin = (at, ...parts) => placed(at, "pin", ...parts);

/** @type {(words: string, style: string, y: number) => Element} */
export function label(words, style, y) {
  const width = 12 + 7 * words.length;
  const plate = svg("rect", { x: -width / 2, y: y - 13, width, height: 18, rx: 9 });
  return svg("g", { class: `label ${style}` }, plate, svg("text", { y }, words));
}

/** @type {(side: number) => string} */
export const gangOf = (side) => GROUPS[-1 - side] ?? `gang-${side}`;

/** @type {(scene: Scene, side: number) => string} */
export const ownerOf = ({ table }, side) => table.view.names[side] ?? capitalised(gangOf(side));

/** @type {(top: Tabletop, name: unknown) => Figure | undefined} */
export const figureNamed = (top, name) => top.figures.find((one) => one.name === name);

/** @type {(figure: Figure) => boolean} */
export const inFight = ({ status }) => ["standing", "down", "out"].includes(status);

/** @type {(side: number) => Element} */
export const emblem = (side) => picture(gangOf(side), `emblem ${gangOf(side)}`);

/** @type {(glossary: Glossary, who: Character) => [string, Face][]} Its own, its class's, its gun's. */
export function facesOf({ characters, classes, weapons }, who) {
  /** @type {(faces: Record<string, Face>, name: string | null) => [string, Face][]} */
  const from = (faces, name) => (name && faces[name] ? [[name, faces[name]]] : []);
  return [...from(characters, who.name), ...from(classes, who.class), ...from(weapons, who.weapon)];
}

/** @type {(glossary: Glossary, who: Character) => Element[]} */
export function body({ characters, classes, weapons }, who) {
  if (!who.weapon) return [sprite("zombie")];
  const faces = [characters[who.name] ?? classes[who.class], weapons[who.weapon]];
  return faces.flatMap((face) => (face ? sprite(face.icon) : []));
}

/** @type {(side: number, parts: Element[]) => Element} */
export const likeness = (side, parts) =>
  svg(
    "svg",
    { class: `likeness ${gangOf(side)}`, viewBox: "6 -2 60 64", "aria-hidden": true },
    parts,
  );

/** @type {(glossary: Glossary, who: Character & {status?: string}) => Element} */
export const portrait = (glossary, who) =>
  likeness(who.side, who.status === "dead" ? [sprite("grave")] : body(glossary, who));

/** @type {(glossary: Glossary, figure: Figure) => string} Of a gun that holds only so many. */
export function shotsLeft({ weapons }, { weapon, gun, shots_fired: fired }) {
  const left = (weapons[weapon ?? ""]?.shots ?? 0) - fired;
  return gun === "ready" && left > 0 ? `${left} ${left === 1 ? "shot" : "shots"} left. ` : "";
}

/** @type {(who: Character) => string} */
export const classAndWeapon = (who) =>
  who.weapon ? `${capitalised(who.class)}, ${who.weapon}` : "Zombie";

/** @type {(wound: Wound) => string} */
export const woundText = ({ serious, location, effect }) =>
  `${serious ? "Serious" : "Flesh"} wound, ${location.replace("_", " ")}${effect ? `: ${effect}` : ""}`;

/** @type {(figure: Figure) => string[]} Its stones and chips, by their names in the glossary. */
export function marksOf({ wounds, shaken, gun, hated }) {
  const stones = wounds.map(({ serious }) => (serious ? "serious" : "flesh"));
  const others = [shaken && "shaken", gun !== "ready" && gun, hated && "hated"];
  return [...stones, ...others.filter((one) => one !== false)];
}

/** @type {(name: string) => Element[]} About the origin. No two differ by colour alone. */
export function markShape(name) {
  const style = `mark ${name}`;
  if (name === "flesh") return [circle([0, 0], 5, style)];
  if (name === "serious") return [svg("path", { class: style, d: "M0-7L6 0 0 7-6 0z" })];
  if (name === "shaken") return [svg("path", { class: style, d: "M0-6L6 5H-6z" })];
  /** @type {XY[]} */
  const stack =
    name === "jammed"
      ? [
          [-2, 2],
          [2, -2],
        ]
      : [[0, 0]];
  const chips = stack.flatMap((at) => [circle(at, 6, style), circle(at, 4.2, `notches ${name}`)]);
  return name === "ruined" ? [...chips, line([-6, 6], [6, -6], "mark")] : chips;
}

/** @type {(name: string) => Element} */
export const stone = (name) =>
  svg("svg", { class: "stone", viewBox: "-8 -8 16 16", "aria-hidden": true }, markShape(name));

/** @type {(figure: Figure, brief?: boolean) => string} In brief, only what is most in its way. */
export function condition(figure, brief) {
  const status = STATES[figure.status] ?? figure.status;
  if (!inFight(figure)) return status;
  const { ducked, shaken, gun, hated, aim, wounds, items } = figure;
  const notes = [status, ducked && "ducked back", shaken && "must recover"];
  notes.push(
    figure.loading > 0 ? "partly reloaded" : gun !== "ready" && `gun ${gun}`,
    aim !== null && `aiming at ${aim}`,
  );
  if (brief) return notes.find(Boolean) || "";
  notes.push(hated && "Hated", wounds.length > 0 && "wounded");
  notes.push(items.length > 0 && `has ${items.join(", ")}`);
  return notes.filter(Boolean).join(", ");
}

/** @type {(card: string) => string} The selector keeps a phone from drawing the suit as an emoji. */
export const cardText = (card) =>
  card === "Joker" ? card : `${card.slice(0, -1)}${SUITS[card.slice(-1)]?.[0]}\ufe0e`;

/** @type {(card: string) => HTMLElement} */
export function playingCard(card) {
  const suit = SUITS[card.slice(-1)];
  const name = suit ? `${card.slice(0, -1)} of ${suit.slice(2)}` : card;
  const face = suit ? [card.slice(0, -1), h("br"), cardText(card).slice(-2)] : picture("joker");
  const style = `poker suit-${card.slice(-1)}`;
  return h("span", { class: style, role: "img", "aria-label": name }, face);
}

/** @type {(faces: number[], lucky?: number) => HTMLElement} Faces of `lucky` or more stand out. */
export function dice(faces, lucky = 7) {
  const drawn = faces.map((face) => {
    const pips = [...(PIPS[face - 1] ?? "")].map(Number);
    const d = pips.map((at) => `M${5 + 5 * (at % 3)} ${5 + 5 * Math.floor(at / 3)}h0`).join("");
    const style = face >= lucky ? "die lucky" : "die";
    return svg("svg", { class: style, viewBox: "0 0 20 20" }, svg("path", { d }));
  });
  return h("span", { class: "dice", role: "img", "aria-label": `Dice: ${faces.join(" ")}` }, drawn);
}

/** @type {(count: number) => string} */
export const diceCount = (count) => `${count} ${count === 1 ? "die" : "dice"}`;

/** @type {(change: number) => string} */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);
