// The player's own corner: what is being asked, the hand, and the buttons.

import { hand, mark, pickable } from "standoff/kit/cards.js";
import { button, classes, counted, h } from "standoff/kit/dom.js";
import { actions, aimHint, dock, ending, offer, watching } from "standoff/kit/frame.js";
import { aimOf, hasItems, isPlacing, optionFor, optionsWith, ownHand } from "./offers.js";
import { card, cost, picture } from "./pieces.js";

/** @import { Child } from "standoff/kit/dom.js" */
/** @import { Line } from "standoff/kit/types.js" */
/** @import { Scene } from "./types.js" */

const ANSWER_LETTERS = 22;

/**
 * @param {Scene} scene
 * @param {Line[]} log
 */
export function corner(scene, log) {
  const { table } = scene;
  const { health } = table.view;
  if (table.result) {
    return ending(table, log, (seat) =>
      health[seat]
        ? { art: mark("life"), note: `${health[seat]} health` }
        : { art: picture("skull"), note: "dead" },
    );
  }
  const [headline, advice] = prompt(scene);
  const alive = (health[table.seat ?? -1] ?? 0) > 0;
  return dock(
    table,
    { prompt: [h("b", {}, headline), ` ${advice}`, !alive && watching()] },
    alive && [hasItems(table) && ownCards(scene), buttons(scene)],
  );
}

/**
 * @param {Scene} scene
 * @returns {[string, string]}
 */
function prompt(scene) {
  const { table, choice, glossary, trigger } = scene;
  const { names, steps } = table.view;
  const { step, seat = 0, target = 0, due = 0 } = steps.at(-1) ?? {};
  if (choice.item) return [`${choice.item}:`, glossary.items[choice.item]?.help ?? ""];
  if (trigger) {
    const mine = trigger.seat === table.seat;
    return [mine ? "You squeeze the trigger…" : `${names[trigger.seat]} squeezes the trigger…`, ""];
  }
  if (table.prompt === null) {
    const task = { shot: `is aiming at ${names[target]}`, full_hand: "has a full hand" }[
      step ?? ""
    ];
    if (step === "shot" && seat === table.seat) return [names[target] ?? "", "may answer…"];
    return [names[seat] ?? "", `${task ?? "has the shotgun"}…`];
  }
  if (step === "shot") {
    const advice =
      table.options.length > 1 ? "Play a card, or take it." : "No card of yours helps.";
    return [`${names[seat]} aims at you!`, advice];
  }
  if (step === "full_hand") {
    return ["Your hand is full.", `${counted(due, "card")} to draw: tap one to discard, or skip.`];
  }
  if (choice.target === seat) return ["You aim at yourself.", "A blank earns an Extra Turn."];
  if (choice.target !== undefined) return [`You aim at ${names[choice.target]}.`, ""];
  const playable = table.options.some(({ move }) => move.kind === "play");
  return [
    "Your turn.",
    `${playable ? "Play items, then tap" : "Tap"} a seat to aim, even your own.`,
  ];
}

/** @param {Scene} scene */
function ownCards({ table, choice, glossary, tapCard }) {
  const cards = ownHand(table).map((item, index) =>
    pickable(card(item, glossary), {
      label: `${item}, ${cost(glossary.items[item])}`,
      pressed: choice.index === index,
      idle: table.prompt !== null && optionsWith(table, item).length === 0,
      onclick: () => tapCard(index, item),
    }),
  );
  return hand(cards);
}

/** @param {Scene} scene */
function buttons(scene) {
  const { table, play } = scene;
  const skip = optionFor(table, "skip_draw");
  const take = optionFor(table, "take_shot");
  const last = (skip && offer(skip, play, "")) ?? (take && offer(take, play, "danger", "Take it"));
  return actions(table.prompt === null ? [] : choices(scene), last ?? actionsLeft(scene));
}

/**
 * @param {Scene} scene
 * @returns {Child[]}
 */
function choices(scene) {
  const { table, choice, play } = scene;
  const { item, target } = choice;
  if (isPlacing(scene)) return [aimHint()];
  if (item) {
    const [option] = optionsWith(table, item);
    if (!option) return [button("Why can't I?", () => play(`play ${item}`))];
    return [offer(option, play, "primary", option.move.kind === "play" ? "Play it" : "Discard it")];
  }
  const fire = optionFor(table, "fire", undefined, target);
  if (fire) {
    const who = target === table.seat ? "myself" : table.view.names[target ?? 0];
    return [offer(fire, play, "danger fire", `Fire at ${who}`)];
  }
  const answers = aimOf(scene) ? table.options.filter(({ move }) => move.item) : [];
  // More would not fit beside the shot itself. Each can still be picked from the hand.
  if (answers.map(({ move }) => move.item).join("").length > ANSWER_LETTERS) return [];
  return answers.map((option) => offer(option, play, "primary answer", option.move.item));
}

/** @param {Scene} scene */
function actionsLeft({ table }) {
  const { steps, rules } = table.view;
  const left = steps.at(-1)?.actions;
  if (table.prompt === null || left === undefined || !hasItems(table)) return null;
  const pips = Array.from({ length: rules.actions }, (_, at) =>
    h("i", { class: classes({ used: at >= left }) }),
  );
  return h("span", { class: "hint actions-left" }, pips, `${counted(left, "action")} left`);
}
