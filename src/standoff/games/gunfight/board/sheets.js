// What opens over the board: character cards, the cards in play, the Joker, and every move.

import { entry, spread } from "standoff/kit/cards.js";
import { button, capitalised, h } from "standoff/kit/dom.js";
import { openSheet, questionSheet, sheetButton } from "standoff/kit/overlay.js";
import { targetIsOut } from "./choices.js";
import { compass, pointText, spotOf } from "./measure.js";
import {
  classAndWeapon,
  condition,
  diceCount,
  emblem,
  facesOf,
  figureNamed,
  gangOf,
  inFight,
  marksOf,
  ownerOf,
  picture,
  playingCard,
  portrait,
  shotsLeft,
  signed,
  stone,
  woundText,
} from "./pieces.js";

/** @import { Character, Choice, Figure, Scene } from "./types.js" */

const LOCATIONS = ["head", "right_arm", "chest", "left_arm", "belly", "legs"];

/** @type {(title: string, ...content: (Element | string)[]) => (HTMLElement | false)[]} */
const part = (title, ...content) =>
  content.length ? [h("h3", {}, title), h("div", { class: "spread" }, content)] : [];

/** @type {(scene: Scene, who: Character) => string} */
export function skills({ glossary }, who) {
  const { shooting = 0, move = 0, nerve = 0 } = glossary.classes[who.class] ?? {};
  return `Shoots ${signed(shooting)} · moves ${diceCount(move)} · nerve ${nerve}`;
}

/** @type {(scene: Scene, weapon: string) => HTMLElement} */
function rangeTable({ glossary }, weapon) {
  const bands = [...glossary.ranges.map((limit) => `${limit}″`), "more"];
  const counts = bands.map((_, at) => h("td", {}, glossary.weapons[weapon]?.dice[at] ?? "–"));
  const heads = ["Up to", ...bands].map((band) => h("th", {}, band));
  return h("table", {}, h("tr", {}, heads), h("tr", {}, h("th", {}, "Dice"), counts));
}

/** @type {(scene: Scene, figure: Figure) => HTMLElement} */
function characterCard(scene, figure) {
  const { table, aids, glossary } = scene;
  const { name, side, wounds, weapon } = figure;
  const places = LOCATIONS.map((place) => {
    const stones = wounds
      .filter(({ location }) => location === place)
      .map(({ serious }) => stone(serious ? "serious" : "flesh"));
    return h("span", { class: place }, place.replace("_", " "), h("span", {}, stones));
  });
  const tracks = !table.view.not_tracking.includes(name);
  const tracking = table.extras.find(({ move }) => move.figure === name && move.on === !tracks);
  const seen = aids.sees[name]?.join(", ") || "nobody";
  return h(
    "section",
    { class: `character ${gangOf(side)}`, "aria-label": name },
    h("header", {}, emblem(side), h("h3", {}, name), classAndWeapon(figure)),
    h(
      "div",
      { class: "anatomy" },
      portrait(glossary, figure),
      h("div", { "aria-hidden": true }, places),
    ),
    weapon && [h("p", {}, skills(scene, figure)), rangeTable(scene, weapon)],
    facesOf(glossary, figure).map(
      ([title, { help, note }]) =>
        (help || note) &&
        h("p", {}, h("b", {}, capitalised(title), ": "), help, " ", h("i", {}, note)),
    ),
    h(
      "p",
      {},
      h("b", {}, capitalised(condition(figure) || "unhurt")),
      ". ",
      shotsLeft(glossary, figure),
      inFight(figure) &&
        `At ${pointText(spotOf(figure))}, facing ${compass(figure.facing)}. Sees ${seen}.`,
    ),
    marksOf(figure).map((mark, at) => {
      const wound = wounds[at];
      return entry(stone(mark), wound ? woundText(wound) : capitalised(mark), glossary.marks[mark]);
    }),
    figure.items.map((item) => entry(picture(item), capitalised(item), glossary.things[item])),
    tracking &&
      h(
        "button",
        {
          class: "listed",
          role: "switch",
          "aria-checked": tracks,
          onclick: () => scene.play(tracking.text),
        },
        entry(null, `Tracking is ${tracks ? "on" : "off"}`, glossary.actions.tracking),
      ),
    inFight(figure) && sheetButton(`Show ${name} on the map`, () => scene.choose({ figure: name })),
  );
}

/** @type {(scene: Scene, name: string) => void} */
export function figureSheet(scene, name) {
  const figure = figureNamed(scene.top, name);
  if (figure) openSheet(ownerOf(scene, figure.side), characterCard(scene, figure));
}

/** @type {(scene: Scene, side: number) => void} */
export function gangSheet(scene, side) {
  const gang = scene.top.figures.filter((one) => one.side === side);
  const home = scene.aids.homes[side];
  const about = home ? `Home edge: ${home}.` : scene.glossary.things[gangOf(side)];
  openSheet(
    ownerOf(scene, side),
    h("p", {}, about),
    gang.map((one) => characterCard(scene, one)),
  );
}

/** @type {(scene: Scene) => string} */
export function jokerPlan({ table }) {
  const plan = table.view.joker_plan;
  return plan === "next" ? "at once" : plan === "last" ? "last of all" : `before ${plan}`;
}

/** @param {Scene} scene */
export function jokerSheet(scene) {
  const { table, glossary, play } = scene;
  const plans = table.extras.filter(({ move }) => move.kind === "joker_plan");
  const buttons = plans.map(({ text, move: { when } }) => {
    const words =
      when === "next"
        ? "At once, before the next card"
        : when === "last"
          ? "Last of all"
          : `Before ${when}`;
    const chosen = when === table.view.joker_plan;
    const choice = sheetButton([chosen && "✓ ", words], () => play(text), chosen ? "primary" : "");
    choice.setAttribute("aria-pressed", String(chosen));
    return choice;
  });
  const help = glossary.things[scene.top.turn ? "joker" : "joker_at_deployment"];
  openSheet("When to play the Joker", h("p", {}, help), spread(buttons));
}

/** @param {Scene} scene */
export function cardsSheet(scene) {
  const { top, table, glossary } = scene;
  const plans = table.extras.some(({ move }) => move.kind === "joker_plan");
  openSheet(
    "The cards",
    h("p", {}, glossary.things[table.view.rules.activation]),
    table.view.rules.lull > 0 && h("p", {}, glossary.things.lull),
    part("Your hand", ...table.view.hand.map(playingCard)),
    part("Nominated to act next", stone("nominee"), top.nominees.join(", ") || "Nobody"),
    part("Played since the last shuffle", ...(top.fate.length ? [] : top.played.map(playingCard))),
    part("Still in the Fate deck", ...top.fate.map((card) => h("span", { class: "ticket" }, card))),
    top.bonus.map(([card, holder]) =>
      entry(
        picture(glossary.classes[card]?.icon ?? ""),
        `${capitalised(card)} bonus: ${holder === null ? "unclaimed" : ownerOf(scene, holder)}`,
        glossary.things.bonus,
      ),
    ),
    plans && button(`With the Joker: ${jokerPlan(scene)}`, () => scene.open(jokerSheet)),
  );
}

/** @param {Scene} scene All of them in words, so that nobody needs the map. */
export function movesSheet(scene) {
  const { table, aids, glossary, play, choose } = scene;
  /** @type {(title: string, help: string | undefined, act: () => unknown) => HTMLElement} */
  const row = (title, help, act) =>
    sheetButton(entry(null, capitalised(title), help), act, "listed");
  /** @type {(title: string, help: string, choice: Choice) => HTMLElement} */
  const tool = (title, help, choice) => row(title, glossary.actions[help], () => choose(choice));
  const options = table.options.map(({ text, label, move }) => {
    const shot = aids.shots.find((one) => one.text === text);
    const way = aids.destinations.find((one) => one.text === text);
    const help = glossary.actions[move.blazing ? "blaze" : (move.words ?? move.kind)];
    if (way) return row(`${text.split(" ")[0]}: ${way.reason}`, text, () => play(text));
    const falls = { move: aids.move, "move and fire": aids.move_and_fire }[text]?.falls;
    const notes = [
      help,
      falls && `${falls}% to fall.`,
      shot?.blazing && `${shot.spoils_gun}% to empty or jam the gun.`,
      shot && targetIsOut(scene, shot) && `${shot.target} is knocked out already.`,
      shot?.earns_hatred && "This shot makes you Hated.",
    ];
    const percent = shot?.percent ?? aids.chances[text];
    const title = percent === undefined ? label : `${label}: ${percent}%`;
    return row(title, notes.filter(Boolean).join(" "), () => play(text));
  });
  const steps = table.blanks.some(({ template }) => template.startsWith("reposition"));
  questionSheet(
    "Every move",
    steps && tool("Reposition…", "reposition", { tool: "step" }),
    Object.keys(aids.throws).map((item) => tool(`Throw the ${item}…`, "throw", { tool: item })),
    options,
  );
}
