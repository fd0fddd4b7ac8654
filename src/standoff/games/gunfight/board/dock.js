// The question that the player is asked, and the ways to answer it.

import { button, capitalised, h } from "standoff/kit/dom.js";
import { dock, ending, offer, optionsOf, watching } from "standoff/kit/frame.js";
import { exposureText, order } from "./buttons.js";
import {
  figureToDeploy,
  offersAnyPoint,
  suggestions,
  targetIsOut,
  worthShooting,
} from "./choices.js";
import { aboutFigure, aboutPoint } from "./orders.js";
import {
  BYSTANDERS,
  classAndWeapon,
  condition,
  dice,
  emblem,
  facesOf,
  figureNamed,
  inFight,
  marksOf,
  playingCard,
  portrait,
  signed,
  stone,
  woundText,
} from "./pieces.js";
import { jokerPlan, jokerSheet, movesSheet } from "./sheets.js";

/** @import { Child } from "standoff/kit/dom.js" */
/** @import { Line } from "standoff/kit/types.js" */
/** @import { Orders } from "./buttons.js" */
/** @import { Character, Figure, Scene } from "./types.js" */

const URGENT = ["recover", "get up", "reload", "fix jam", "search", "drink whisky"];
/** @type {Record<string, string>} What each of `aids.chances` is the chance of. */
const CHANCE_LABELS = { search: "the Loot", "fix jam": "a ready gun" };

/** @type {(words: string | undefined) => HTMLElement} */
const strong = (words) => h("b", {}, words);

/** @type {(scene: Scene, who: Character | Figure, note: string, onclick: () => unknown, pressed?: boolean) => HTMLElement} */
function recruit({ glossary }, who, note, onclick, pressed) {
  const marks = "status" in who ? marksOf(who).map(stone) : [];
  const words = h(
    "span",
    {},
    strong(who.name),
    h("small", {}, classAndWeapon(who)),
    h("small", {}, marks, " ", note),
  );
  return h(
    "button",
    { class: "recruit", "aria-pressed": pressed, onclick },
    portrait(glossary, who),
    words,
  );
}

/** @param {Scene} scene A card for each figure that the question offers. */
function candidates(scene) {
  const { table, top, aids, glossary, play, choose } = scene;
  const cards = optionsOf(table, "name").flatMap(({ text, move }) => {
    const [figure, spare] = [
      figureNamed(top, move.figure),
      aids.spares.find(({ name }) => name === move.figure),
    ];
    const who = figure ?? (spare && { ...spare, side: table.seat ?? 0 });
    if (!who) return [];
    const sees = aids.sees[who.name]?.filter(
      (name) => ![who.side, BYSTANDERS].includes(figureNamed(top, name)?.side ?? BYSTANDERS),
    );
    const posture = figure && condition(figure, true);
    const note = top.turn
      ? posture || `sees ${sees?.join(", ") || "no enemy"}`
      : `shoots ${signed(glossary.classes[who.class]?.shooting ?? 0)}`;
    // A tap to read a card must not throw it away.
    const act = () => (move.verb === "refuse" ? choose({ figure: who.name }) : play(text));
    // A spare has no card to open, so it says here what it can do.
    const gifts = figure ? [] : facesOf(glossary, who).map(([, { help }]) => help);
    return [recruit(scene, who, [note, gifts.join(" ").trim()].filter(Boolean).join(". "), act)];
  });
  return h("div", { class: "recruits" }, cards);
}

/** @type {(scene: Scene, style?: string) => HTMLElement[]} */
const plain = ({ table, play }, style = "") =>
  optionsOf(table, "plain").map((option, at) => offer(option, play, at ? "" : style));

/** @param {Scene} scene */
function targets(scene) {
  return worthShooting(scene).map((shot) => {
    const [note, style] = targetIsOut(scene, shot) ? ["knocked out", ""] : ["shoot", "danger"];
    const choose = () => scene.choose({ figure: shot.target });
    return order(shot.target, `${note}, ${shot.percent}%`, choose, style);
  });
}

/** @type {(scene: Scene) => HTMLElement[]} */
const ways = (scene) =>
  suggestions(scene).map((way) => {
    const [first = "", ...rest] = (way.reason ?? "").split(" ");
    return order(capitalised(first), rest.join(" "), () => scene.choose(way));
  });

/** @type {(scene: Scene) => Orders} */
function acting(scene) {
  const { table, aids, actor, play, choose } = scene;
  const offered = optionsOf(table, "plain");
  const urgent = offered.filter(({ move }) => URGENT.includes(move.words));
  const roll = offered.find(({ move }) => move.words === "move");
  const hide = actor?.ducked && offered.find(({ move }) => move.words === "do nothing");
  const shoots = worthShooting(scene).some((shot) => !targetIsOut(scene, shot));
  const hints = [
    offersAnyPoint(scene, "move") && "the ground to move",
    shoots && "a marked figure to shoot",
  ].filter(Boolean);
  const trouble = actor ? condition(actor, true) : "";
  let words =
    (trouble && `${capitalised(trouble)}. `) + (hints.length ? `Tap ${hints.join(", or ")}.` : "");
  const runs = aids.move && actor?.items.includes("loot");
  if (runs) words = "Tap the table's edge to run off with the Loot!";
  const falls = aids.move?.falls;
  const buttons = [
    ...urgent.map(({ text }) => {
      const note = text in CHANCE_LABELS ? `${aids.chances[text]}% for ${CHANCE_LABELS[text]}` : "";
      return order(capitalised(text), note, () => play(text), "primary");
    }),
    hide && order("Stay down", exposureText(aids.exposed_to), () => play(hide.text)),
    ...ways(scene).slice(0, runs || !shoots ? 1 : 0),
    ...targets(scene).slice(0, shoots ? 1 : 0),
    roll && order("Roll first", falls ? `${falls}% to fall` : "then move", () => play(roll.text)),
    ...Object.keys(aids.throws).map((item) => order("Throw", item, () => choose({ tool: item }))),
  ];
  return { prompt: [strong(`${actor?.name} acts. `), words], buttons };
}

/** @type {(scene: Scene) => Orders} */
function deploying(scene) {
  const { table, top, aids, choose, choice } = scene;
  const waiting = top.figures.filter(
    (one) => one.side === table.seat && one.status === "undeployed",
  );
  const next = figureToDeploy(scene);
  const cards = waiting.map((one) =>
    recruit(scene, one, "", () => choose({ ...choice, recruit: one.name }), one === next),
  );
  const where = [
    table.view.steps.at(-1)?.at_home && "in the lit strip at your home edge",
    (!table.view.steps.at(-1)?.at_home || aids.keep_out.length > 0) && "outside the red zones",
  ].filter(Boolean);
  const spot = suggestions(scene)[0];
  return {
    prompt: [strong(`Deploy ${next?.name}. `), `Tap ${where.join(", ")}.`],
    detail: waiting.length > 1 && h("div", { class: "recruits" }, cards),
    buttons: [spot && button("Suggest a spot", () => choose(spot))],
  };
}

/** @param {Scene} scene Just after a deal, its holder's one sure chance to play it first. */
const joker = (scene) =>
  scene.table.view.hand.includes("Joker") &&
  order("You hold the Joker", `play it ${jokerPlan(scene)}`, () => scene.open(jokerSheet));

/** @type {(scene: Scene, log: Line[]) => Orders} */
function question(scene, log) {
  const { table, aids, actor, asked, play } = scene;
  const name = actor?.name;
  /** @type {(title: string, words: Child, style?: string) => Orders} */
  const pick = (title, words, style) => ({
    prompt: [strong(`${title} `), words].flat(),
    detail: candidates(scene),
    buttons: plain(scene, style),
  });
  switch (asked) {
    case "refusal":
      return pick("Your gang.", "Keep it, or tap one to swap.", "primary");
    case "replacement":
      return pick("Pick one", "to join your gang.");
    case "examine": {
      const cards = table.view.hand.map(playingCard);
      return {
        prompt: [strong("Your cards: "), ...cards, " Gangs deploy by them, the highest first."],
        buttons: [joker(scene), ...plain(scene, "primary")],
      };
    }
    case "place":
      return deploying(scene);
    case "first_nominations":
    case "nomination": {
      const best = table.view.hand.find((card) => card !== "Joker");
      const card = best ? playingCard(best) : "Joker.";
      const first = asked === "first_nominations" && joker(scene);
      const [only, other] = table.options;
      if (only && !other) {
        return {
          prompt: [strong("New cards. "), `${only.move.figure} goes on your `, card],
          buttons: [first, offer(only, play, "primary", "Ready")],
        };
      }
      return { ...pick("Who acts next?", ["They go on your ", card]), buttons: [first] };
    }
    case "interrupt": {
      const declared =
        table.view.steps.at(-2)?.step === "declared" &&
        log.findLast(({ event }) => event.kind === "declared");
      const words = `Spend your ${capitalised(aids.bonus_card ?? "")} bonus card on an extra action?`;
      return pick("Cut in?", declared ? `${declared.text} ${words}` : words);
    }
    case "act":
      return acting(scene);
    case "moving":
      return {
        prompt: [strong(`${name} rolls `), dice(aids.move?.dice ?? []), " Tap where to go."],
        buttons: [...ways(scene).slice(0, 2), ...plain(scene)],
      };
    case "firing":
      return {
        prompt: [strong(`${name} may fire. `), "Tap a marked figure."],
        buttons: [...targets(scene).slice(0, 2), ...plain(scene)],
      };
    case "healing":
      return {
        prompt: [strong("Whisky! "), `Which of ${name}'s wounds does it heal?`],
        buttons: optionsOf(table, "heal").map((option) =>
          offer(option, play, "", woundText(option.move.wound)),
        ),
      };
    default:
      return {
        prompt: [strong(`${name} finds whisky. `), "Drinking it now is free."],
        buttons: plain(scene, "primary"),
      };
  }
}

/** @type {(scene: Scene) => Orders} */
function waiting({ table, actor }) {
  const { names, sealed } = table.view;
  const who = h("bdi", {}, table.waiting.map((seat) => names[seat]).join(", "));
  const words = actor ? [strong(actor.name), " acts for ", who, "."] : ["Waiting for ", who, "."];
  return {
    prompt: [sealed && `You chose ${sealed}. `, ...words, table.seat === null && watching()],
  };
}

/** @type {(scene: Scene, log: Line[]) => HTMLElement} */
export function corner(scene, log) {
  const { table, top, choice, asked } = scene;
  if (table.result) {
    return ending(table, log, (seat) => {
      const gang = top.figures.filter(({ side }) => side === seat);
      const rich = gang.some(({ status, items }) => status === "left" && items.includes("loot"));
      const holds = top.victory === "middle" && table.result?.winners.includes(seat);
      const left = `${gang.filter(inFight).length} of ${gang.length} left`;
      const note = rich ? "has the Loot" : holds ? "holds the middle" : left;
      return { art: emblem(seat), note };
    });
  }
  const figure = figureNamed(top, choice.figure);
  const chosen = figure ? aboutFigure(scene, figure) : aboutPoint(scene);
  const {
    prompt,
    detail,
    buttons = [],
  } = chosen ?? (asked ? question(scene, log) : waiting(scene));
  const last = chosen
    ? button("Back", () => scene.choose({ recruit: choice.recruit }), "quiet")
    : ["act", "moving", "firing", "place"].includes(asked) &&
      button("More", () => scene.open(movesSheet));
  const row = h("div", { class: "orders" }, ...buttons, last);
  return dock(table, { prompt }, detail, row.childElementCount > 0 && row);
}
