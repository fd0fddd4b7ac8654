// The dock once something is chosen: what would happen, and the buttons that do it.

import { button, capitalised, h } from "../../../server/web/kit/dom.js";
import { offer } from "../../../server/web/kit/frame.js";
import { inRedZone, mayName, onEdge, recruitOf, suggestions, watchful } from "./choices.js";
import {
  along,
  bearing,
  compass,
  distance,
  INCH,
  inches,
  pointText,
  reachToward,
  spotOf,
} from "./measure.js";
import {
  condition,
  diceCount,
  marksOf,
  ownerOf,
  portrait,
  signed,
  stone,
  trade,
} from "./pieces.js";
import { figureSheet, skills } from "./sheets.js";

/** @import { Child } from "../../../server/web/kit/dom.js" */
/** @import { Figure, Scene, Shot, XY } from "./types.js" */
/** @typedef {{prompt: Child, detail?: Child, buttons?: Child[]}} Orders */

/** @type {(title: string, note: string, act: () => unknown, style?: string) => HTMLElement} */
export const order = (title, note, act, style = "") =>
  button([title, note && h("small", {}, note)], act, `order ${style}`);

/** @type {(...words: Child[]) => HTMLElement} */
const detail = (...words) => h("p", { class: "detail", role: "status" }, ...words);

/** @type {(words: string | false | null | undefined) => Child} */
const warning = (words) => words && h("strong", {}, " ", words);

/** @type {(shot: Shot, weapon: string) => HTMLElement} */
function working(shot, weapon) {
  const sums = shot.modifiers.map(([words, change]) => `, ${words} ${signed(change)}`);
  return detail(
    `${capitalised(weapon)} at ${inches(shot.distance)}: ${diceCount(shot.weapon_dice)}${sums.join("")}. `,
    shot.dice ? "Each 6 hits." : "A long shot: it needs two 6s on three dice.",
    warning(shot.cover && `In cover behind ${shot.cover}.`),
    warning(shot.earns_hatred && "This shot makes you Hated."),
  );
}

/** @type {(scene: Scene, figure: Figure) => Orders} */
export function aboutFigure(scene, figure) {
  const { table, aids, actor, play, choose } = scene;
  const { name } = figure;
  const shots = aids.shots.filter(({ target }) => target === name);
  const about = table.options.filter(
    ({ move }) => (move.target ?? move.figure) === name && move.kind !== "deploy",
  );
  const buttons = about.map((option) => {
    const { text, move } = option;
    const shot = shots.find((one) => one.text === text);
    if (shot) {
      const title = `${shot.blazing ? "Blaze" : "Fire"} ${shot.percent}%`;
      const note =
        (shot.dice ? diceCount(shot.dice) : "long shot") + (shot.blazing ? ", may jam" : "");
      return order(title, note, () => play(text), shot.blazing ? "" : "primary");
    }
    if (move.kind === "aim") return order("Aim", "fire later", () => play(text));
    if (move.verb === "refuse")
      return order(`Swap ${name}`, "pick from two new cards", () => play(text), "danger");
    if (move.kind !== "fight") return offer(option, play);
    const odds = `${aids.hand_to_hand[actor?.name ?? ""]} dice v ${aids.hand_to_hand[name]}`;
    return order("Fight", odds, () => play(text));
  });
  if (figure === actor && mayName(scene, "reposition")) {
    const turn = { tool: "turn", at: spotOf(figure), facing: figure.facing };
    buttons.push(
      button("Face…", () => choose(turn)),
      button("Reposition", () => choose({ tool: "step" })),
    );
  } else if (!shots.length && figure.name in aids.no_shot && mayName(scene, "move")) {
    const way = suggestions(scene).find(({ reason }) => reason === `toward ${name}`);
    buttons.push(button("Go that way", () => choose(way ?? { at: spotOf(figure) })));
  }
  const card = h(
    "button",
    { type: "button", class: "who", onclick: () => scene.open((now) => figureSheet(now, name)) },
    portrait(figure),
    h(
      "span",
      {},
      h("b", {}, name),
      " ",
      marksOf(figure).map(stone),
      h("small", {}, trade(figure), " · ", h("bdi", {}, ownerOf(scene, figure.side))),
    ),
    h("u", {}, "Card"),
  );
  const sees = aids.sees[name]?.join(", ");
  const seen = sees === undefined ? skills(scene, figure) : `Sees ${sees || "nobody"}.`;
  const state = condition(figure) && `${capitalised(condition(figure))}. `;
  const words = shots[0]
    ? working(shots[0], actor?.weapon ?? "")
    : detail(state, seen, warning(aids.no_shot[name]));
  return { prompt: card, detail: words, buttons };
}

/** @type {(scene: Scene, mover: Figure, at: XY) => Orders} */
function moving(scene, mover, at) {
  const { aids, choice, glossary, play, choose } = scene;
  const [from, reach] = [spotOf(mover), aids.move];
  if (!reach) return { prompt: "" };
  const length = distance(from, at);
  const { far, sure, blocked } = reachToward(reach, from, at, choice.open);
  // Whatever stands beyond the best roll is not in the way yet.
  const beyond = length > far + INCH && !blocked && !choice.open;
  const to = pointText(beyond ? along(from, at, Math.max(far, 10)) : at);
  const even = { ...reach, outline: aids.even_chance };
  const usual = even.outline.length > 0 ? reachToward(even, from, at).far : null;
  let outlook = reach.rolled ? "The roll covers it." : "An average roll gets there.";
  if (usual !== null && length > usual + 10) outlook = "It needs a good roll.";
  if (length > far + 10)
    outlook = `Too far for one move: ${mover.name} goes as far as the dice allow.`;
  else if (aids.whole_roll)
    outlook = `${mover.name} goes on for the whole roll, unless this is by cover.`;
  const [leaves, loot] = [onEdge(scene, at), mover.items.includes("loot")];
  const rolls = reach.rolled ? "" : `roll ${diceCount(reach.dice.length)}`;
  const firing = aids.move_and_fire;
  const buttons = [
    leaves &&
      order(
        "Leave the table",
        loot ? "and win" : "for good",
        () => play(`leave ${pointText(at)}`),
        loot ? "primary" : "danger",
      ),
    !(leaves && loot) && order("Move here", rolls, () => play(`move ${to}`), "primary"),
    firing &&
      !leaves &&
      order("Move & fire", `roll ${diceCount(firing.dice.length)}`, () =>
        play(`move ${to} and fire`),
      ),
    length <= aids.reposition &&
      order("Step", "no roll", () => choose({ tool: "turn", at, facing: watchful(scene, at) })),
  ];
  const prompt = [
    h("b", {}, inches(length)),
    ` ${choice.reason ?? `to the ${compass(bearing(from, at))}`}`,
  ];
  if (!blocked)
    return { prompt, detail: detail(outlook, " ", glossary.things[choice.thing ?? ""]), buttons };
  const short =
    sure > INCH &&
    button("Go up to it", () => choose({ at: along(from, at, sure - 40) }), "primary");
  return {
    prompt,
    detail: detail(warning(blocked)),
    buttons: [short, button("Try anyway", () => play(`move ${to}`))],
  };
}

/** @type {(scene: Scene, figure: Figure, at: XY, facing: number) => Orders} */
function standing(scene, figure, at, facing) {
  const { choice, choose, play, asked } = scene;
  const verb = asked === "place" ? `deploy ${figure.name}` : "reposition";
  const done = button(
    capitalised(verb),
    () => play(`${verb} ${pointText(at)} facing ${facing}`),
    "primary",
  );
  const prompt = [h("b", {}, figure.name), ` stands here, facing ${compass(facing)}`];
  if (choice.tool !== "turn") {
    const turn = button("Face…", () => choose({ ...choice, tool: "turn" }));
    const words = inRedZone(scene, at)
      ? warning("That is in a red zone.")
      : "Tap another spot, or confirm.";
    return { prompt, detail: detail(words), buttons: [done, turn] };
  }
  /** @type {(words: string, by: number) => HTMLElement} */
  const nudge = (words, by) =>
    button(words, () => choose({ ...choice, facing: (facing + by) % 360 }));
  return {
    prompt,
    detail: detail("Tap where to look."),
    buttons: [done, nudge("Left", 330), nudge("Right", 30)],
  };
}

/** @type {(scene: Scene) => Orders | undefined} */
export function aboutPoint(scene) {
  const { actor, choice, glossary, asked, play } = scene;
  const { at, facing, tool, thing } = choice;
  const figure = asked === "place" ? recruitOf(scene) : actor;
  if (figure && at && facing !== undefined) return standing(scene, figure, at, facing);
  if (tool === "step") {
    return { prompt: "Tap inside the ring.", detail: detail(glossary.actions.reposition) };
  }
  if (tool) {
    const buttons = [
      at && button(`Throw the ${tool}`, () => play(`throw ${tool} ${pointText(at)}`), "danger"),
    ];
    return {
      prompt: "Tap where to throw, inside the ring.",
      detail: detail(glossary.actions.throw),
      buttons,
    };
  }
  if (figure && at && mayName(scene, "move")) return moving(scene, figure, at);
  return thing
    ? { prompt: h("b", {}, capitalised(thing)), detail: detail(glossary.things[thing]) }
    : undefined;
}
