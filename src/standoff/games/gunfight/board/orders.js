// The dock once something is chosen: what would happen, and the buttons that do it.

import { button, capitalised, h } from "standoff/kit/dom.js";
import { offer } from "standoff/kit/frame.js";
import { chanceTo, detail, exposureText, losesAim, order, warning } from "./buttons.js";
import { figureToDeploy, inRedZone, offersAnyPoint, suggestions } from "./choices.js";
import { compass, distance, inches, pointText, spotOf } from "./measure.js";
import { moving } from "./moving.js";
import {
  classAndWeapon,
  condition,
  diceCount,
  facesOf,
  marksOf,
  ownerOf,
  portrait,
  shotsLeft,
  signed,
  stone,
} from "./pieces.js";
import { figureSheet, skills } from "./sheets.js";

/** @import { Orders } from "./buttons.js" */
/** @import { Figure, Scene, Shot, XY } from "./types.js" */

/** @type {(scene: Scene, target: Figure, shot: Shot, blaze?: Shot) => HTMLElement} */
function shotBreakdown({ actor, glossary }, target, shot, blaze) {
  const sums = shot.modifiers.map(([words, change]) => `, ${words} ${signed(change)}`);
  return detail(
    `${capitalised(actor?.weapon ?? "")} at ${inches(shot.distance)}: ${diceCount(shot.weapon_dice)}${sums.join("")}. `,
    actor && shotsLeft(glossary, actor),
    shot.dice ? "Each 6 hits." : "A long shot: it needs two 6s on three dice.",
    blaze && ` Blaze: ${blaze.spoils_gun}% to empty or jam the gun.`,
    warning(target.status === "out" && `${target.name} is knocked out already.`),
    warning(shot.cover && `In cover behind ${shot.cover}.`),
    warning(shot.earns_hatred && "This shot makes you Hated."),
  );
}

/** @type {(scene: Scene, figure: Figure) => Orders} */
export function aboutFigure(scene, figure) {
  const { table, aids, actor, glossary, play, choose } = scene;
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
      const note = shot.dice ? diceCount(shot.dice) : "long shot";
      const urged = !shot.blazing && figure.status !== "out";
      return order(title, note, () => play(text), urged ? "primary" : "");
    }
    if (move.kind === "aim") return order("Aim", "fire later", () => play(text));
    if (move.verb === "refuse")
      return order(`Swap ${name}`, "pick from two new cards", () => play(text), "danger");
    if (move.kind !== "fight") return offer(option, play);
    const odds = aids.hand_to_hand[name]?.join(" dice v ") ?? "";
    return order(`Fight ${aids.chances[text]}%`, odds, () => play(text));
  });
  if (figure === actor && offersAnyPoint(scene, "reposition")) {
    const turn = { tool: "turn", at: spotOf(figure), facing: figure.facing };
    buttons.push(
      button("Face…", () => choose(turn)),
      button("Reposition", () => choose({ tool: "step" })),
    );
    const duck = table.options.find(({ move }) => move.words === "duck back");
    if (duck)
      buttons.push(order("Duck back", exposureText(aids.exposed_to), () => play(duck.text)));
  } else if (!shots.length && figure.name in aids.no_shot && offersAnyPoint(scene, "move")) {
    const way = suggestions(scene).find(({ reason }) => reason === `toward ${name}`);
    buttons.push(button("Go that way", () => choose(way ?? { at: spotOf(figure) })));
  }
  const card = h(
    "button",
    { class: "who", onclick: () => scene.open((now) => figureSheet(now, name)) },
    portrait(glossary, figure),
    h(
      "span",
      {},
      h("b", {}, name),
      " ",
      marksOf(figure).map(stone),
      h("small", {}, classAndWeapon(figure), " · ", h("bdi", {}, ownerOf(scene, figure.side))),
    ),
    h("u", {}, "Card"),
  );
  const sees = aids.sees[name]?.join(", ");
  const gifts = facesOf(glossary, figure).map(([, { help }]) => help);
  const summary = [skills(scene, figure), gifts.join(" ").trim()].filter(Boolean).join(". ");
  const seen = sees === undefined ? summary : `Sees ${sees || "nobody"}.`;
  const state = condition(figure) && `${capitalised(condition(figure))}. `;
  const words = shots[0]
    ? shotBreakdown(scene, figure, shots[0], shots[1])
    : detail(state, seen, warning(aids.no_shot[name]));
  return { prompt: card, detail: words, buttons };
}

/** @type {(scene: Scene, figure: Figure, at: XY, facing: number) => Orders} */
function standing(scene, figure, at, facing) {
  const { choice, choose, play, preview, asked } = scene;
  const verb = asked === "place" ? `deploy ${figure.name}` : "reposition";
  const move = `${verb} ${pointText(at)} facing ${facing}`;
  const steps = asked === "act" && distance(spotOf(figure), at) > 0;
  const refusal = steps && preview(move)?.refusal;
  const caution = warning(refusal) || (steps && losesAim(figure));
  const done = button(capitalised(verb), () => play(move), refusal ? "" : "primary");
  const prompt = [h("b", {}, figure.name), ` stands here, facing ${compass(facing)}`];
  if (choice.tool !== "turn") {
    const turn = button("Face…", () => choose({ ...choice, tool: "turn" }));
    const words = inRedZone(scene, at)
      ? warning("That is in a red zone.")
      : "Tap another spot, or confirm.";
    return { prompt, detail: detail(words, caution), buttons: [done, turn] };
  }
  /** @type {(words: string, by: number) => HTMLElement} */
  const nudge = (words, by) =>
    button(words, () => choose({ ...choice, facing: (facing + by) % 360 }));
  return {
    prompt,
    detail: detail("Tap where to look.", caution),
    buttons: [done, nudge("Left", 330), nudge("Right", 30)],
  };
}

/** @type {(scene: Scene, item: string, at?: XY) => Orders} */
function throwing({ glossary, play, preview }, item, at) {
  const prompt = "Tap where to throw, inside the ring.";
  if (!at) return { prompt, detail: detail(glossary.actions.throw) };
  const move = `throw ${item} ${pointText(at)}`;
  const seen = preview(move);
  if (seen?.refusal) return { prompt, detail: detail(warning(seen.refusal)) };
  const note = chanceTo("blast this spot", seen);
  const buttons = [order(`Throw the ${item}`, note, () => play(move), "danger")];
  return { prompt, detail: detail(glossary.actions.throw), buttons };
}

/** @type {(scene: Scene) => Orders | undefined} */
export function aboutPoint(scene) {
  const { actor, choice, glossary, asked } = scene;
  const { at, facing, tool, thing } = choice;
  const figure = asked === "place" ? figureToDeploy(scene) : actor;
  if (figure && at && facing !== undefined) return standing(scene, figure, at, facing);
  if (tool === "step") {
    return { prompt: "Tap inside the ring.", detail: detail(glossary.actions.reposition) };
  }
  if (tool) return throwing(scene, tool, at);
  if (figure && at && offersAnyPoint(scene, "move")) return moving(scene, figure, at);
  return thing
    ? { prompt: h("b", {}, capitalised(thing)), detail: detail(glossary.things[thing]) }
    : undefined;
}
