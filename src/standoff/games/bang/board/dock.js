// The player's own corner: what is being asked, the hand, and the buttons.

import { entry, hand, pickable } from "standoff/kit/cards.js";
import { button, h } from "standoff/kit/dom.js";
import { actions, aimHint, dock, ending, offer, optionsOf, watching } from "standoff/kit/frame.js";
import { askWhyNot, healings, isAiming, optionsFor } from "./offers.js";
import { card, heldBy, heldName, picture, portrait } from "./pieces.js";
import { chooseHealing } from "./sheets.js";

/** @import { Line } from "standoff/kit/types.js" */
/** @import { Player, Scene, View } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {Line[]} log
 */
export function corner(scene, log) {
  const { table } = scene;
  const { players, turn } = table.view;
  if (table.result) {
    const roles = players.map((player) => player.role ?? "secret");
    return ending(table, log, (seat) => ({
      art: picture(roles[seat] ?? ""),
      note: roles[seat] ?? "",
    }));
  }
  const me = table.seat === null ? undefined : players[table.seat];
  if (me && optionsOf(table, "pick").length) return draft(scene, me);
  return dock(
    table,
    { prompt: prompt(scene, me) },
    me?.alive && [turn === null ? goal(scene, me) : ownCards(scene, me), buttons(scene, me)],
  );
}

/**
 * @param {Scene} scene
 * @param {Player | undefined} me
 */
function prompt(scene, me) {
  const { table, chosen, glossary } = scene;
  if (chosen) return [h("b", {}, `${chosen.card}: `), glossary.cards[chosen.card]?.help];
  const { names, steps } = table.view;
  const { step, rival = 0, shooter = 0, needed } = steps.at(-1) ?? { step: "" };
  if (!me || table.prompt === null) {
    const task = {
      draft: "is picking a character",
      duel: "must answer the Duel",
      shot: "is being shot at",
      dying: "is dying",
      chance_to_heal: "may heal first",
      discard: "is discarding",
    }[step];
    const aside = me ? !me.alive && epitaph(me) : watching();
    return [h("b", {}, names[table.waiting[0] ?? 0]), ` ${task ?? "is playing"}…`, aside];
  }
  const canAnswer = optionsOf(table, "answer").length > 0;
  const [headline, advice] = {
    discard: [`Discard ${excess(me)}.`, "You may keep one card for each life."],
    duel: [`A Duel with ${names[rival]}!`, `Answer with a Shoot, or ${stake(table, me)}`],
    shot: [
      `${names[shooter]} shoots at you!`,
      `Dodging takes ${needed === 2 ? "two Misses" : "a Miss"}${canAnswer ? "." : ", so you cannot."}`,
    ],
    dying: ["You are dying!", "Give up two cards to live."],
    chance_to_heal: [threat(table.view), "You may heal with your cards first."],
    prison_turn: ["You are in Prison.", "You may still heal."],
  }[step] ?? ["Your turn.", "Tap a card to play it."];
  return [h("b", {}, headline), ` ${advice}`];
}

/**
 * @param {Scene["table"]} table
 * @param {Player} me
 */
function stake({ seat, view }, { life, hand }) {
  if (life > 1) return "lose a life.";
  const beerFails = hand?.includes("Beer") && view.turn === seat && !view.rules.own_duel_beer;
  return `lose your last life.${beerFails ? " No Beer saves you on your own turn." : ""}`;
}

/** @param {Player} me */
function epitaph({ role }) {
  return role === "Renegade"
    ? " You are dead, so you have lost: a Renegade has no side."
    : " You are dead, but your side plays on.";
}

/**
 * What Ketchum is about to lose his cards to.
 * @param {View} view
 */
function threat({ names, steps, turn }) {
  const { step, means = "", place, loot } = steps.at(-2) ?? { step: "" };
  const name = names[turn ?? 0];
  if (step === "penalty") return "You have killed a Deputy, and forfeit every card!";
  if (step === "shot") return `${name}'s shot will take a life and your float!`;
  const what = loot ? `your ${heldName({ card: loot, floating: place === "floating" })}` : "a card";
  return `${name} is about to ${means.toLowerCase()} ${what}!`;
}

/** @param {Player} me */
function excess(me) {
  return me.hand_size + me.floats.length - me.life;
}

/**
 * @param {Scene} scene
 * @param {Player} me
 */
function ownCards(scene, me) {
  const { table, chosen, glossary } = scene;
  const cards = heldBy(me).map((held, index) => {
    const pressed = chosen?.index === index;
    return pickable(card(held.card, glossary, held.floating), {
      label: heldName(held),
      pressed,
      idle: table.prompt !== null && optionsFor(table, held).length === 0,
      onclick: () => scene.choose(pressed ? null : index),
    });
  });
  return hand(cards);
}

/**
 * @param {Scene} scene
 * @param {Player} me
 */
function buttons(scene, me) {
  const { table, chosen, play } = scene;
  const own = chosen ? optionsFor(table, chosen) : [];
  const answers = optionsOf(table, "answer");
  const direct = answers.length ? answers : own.filter(({ move }) => move.target === undefined);
  const lit = own.some(({ move }) => move.target !== undefined);
  const stuck = chosen && table.prompt !== null && own.length === 0 && !answers.length;
  const dying = table.view.steps.at(-1)?.step === "dying";
  const [end] = optionsOf(table, "end_turn", "pass");
  const urgent = dying || end?.move.kind === "pass";
  const [hit] = optionsOf(table, "take_hit");
  return actions(
    [
      direct.map((option) => offer(option, play)),
      lit && aimHint(),
      stuck &&
        !urgent &&
        (isAiming(scene)
          ? h("span", { class: "hint" }, "No target. Tap a seat to see why.")
          : button("Why can't I?", () => askWhyNot(scene))),
      (!chosen || urgent) &&
        healings(table).length > 0 &&
        button("Heal…", () => chooseHealing(scene, me), urgent ? "primary" : ""),
    ],
    end ? offer(end, play, "") : hit && offer(hit, play, "danger", dying ? "Die" : undefined),
  );
}

/**
 * @param {Scene} scene
 * @param {Player} me
 */
function goal({ glossary }, { role }) {
  if (!role) return null;
  return h(
    "div",
    { class: "goal" },
    entry(picture(role), `Your role: ${role}`, glossary.roles[role]),
  );
}

/**
 * @param {Scene} scene
 * @param {Player} me
 */
function draft(scene, me) {
  const choices = optionsOf(scene.table, "pick").map(({ text, move: { character = "" } }) =>
    h(
      "button",
      { class: "paper", onclick: () => scene.play(text) },
      entry(portrait(character), character, scene.glossary.characters[character]),
    ),
  );
  const how = { prompt: h("b", {}, "Pick your character."), tall: true };
  return dock(scene.table, how, goal(scene, me), h("div", { class: "draft" }, choices));
}
