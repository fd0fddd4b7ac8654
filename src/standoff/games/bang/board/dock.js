// The player's own corner: what is being asked, the hand, and the buttons.

import { entry, hand, pickable } from "standoff/kit/cards.js";
import { button, classes, h } from "standoff/kit/dom.js";
import { actions, aimHint, dock, ending, offer, optionsOf, watching } from "standoff/kit/frame.js";
import { askWhyNot, healings, isAiming, optionsFor, unaimedUse } from "./offers.js";
import { aCard, card, heldBy, heldName, picture, portrait } from "./pieces.js";
import { chooseAt, chooseHealing } from "./sheets.js";

/** @import { Line } from "standoff/kit/types.js" */
/** @import { Player, Scene, Step } from "./types.js" */

/** With more, the buttons are only those of the card that is picked up. */
const MOST_ANSWERS = 4;
/** A character with more letters of help than this gets twice the width. */
const SHORT_HELP = 70;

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
  const { table, chosen, ability, glossary } = scene;
  const lifted = chosen?.card ?? ability;
  if (lifted !== null) {
    const face = glossary.cards.get(lifted) ?? glossary.characters.get(lifted);
    return [h("b", {}, `${lifted}: `), face?.help];
  }
  const { names, steps } = table.view;
  /** @type {Step} */
  const asked = steps.at(-1) ?? { step: "" };
  const { step, rival = 0, shooter = 0, target = 0, needed } = asked;
  const effect = glossary.effects.get(asked.effect ?? "");
  const answer = aCard(effect?.answer ?? glossary.shoot);
  if (!me || table.prompt === null) {
    const task = {
      draft: "is picking a character",
      duel: "must answer the Duel",
      shot: "is being shot at",
      dying: "is dying",
      chance_to_heal: "may heal first",
      discard: "is discarding",
      discarding: "is discarding",
      demand: `must answer ${effect?.source}`,
      choosing: "is choosing a card",
    }[step];
    const aside = me ? !me.alive && epitaph(me) : watching();
    return [h("b", {}, names[table.waiting[0] ?? 0]), ` ${task ?? "is playing"}…`, aside];
  }
  const canAnswer = optionsOf(table, "answer").length > 0;
  const [headline, advice] = {
    discard: [
      `Discard ${excess(me)}.`,
      me.hand_limit === me.life
        ? "You may keep one card for each life."
        : `You may keep ${me.hand_limit}.`,
    ],
    discarding: [
      `Discard ${asked.count}.`,
      asked.cause === "cost" ? "That is the cost." : "Choose which.",
    ],
    demand: [`${effect?.source}!`, `Give up ${answer}, or ${stake(scene, me)}`],
    choosing: [`${effect?.source}:`, `Choose one of ${names[target]}'s cards.`],
    duel: [`A Duel with ${names[rival]}!`, `Answer with ${answer}, or ${stake(scene, me)}`],
    shot: [
      `${names[shooter]} shoots at you!`,
      `Dodging takes ${needed === 2 ? `two ${glossary.misses}` : aCard(glossary.miss)}${canAnswer ? "." : ", so you cannot."}`,
    ],
    dying: ["You are dying!", "Give up cards to live."],
    chance_to_heal: [threat(scene), "You may heal with your cards first."],
    prison_turn: ["You lose this turn.", "You may still heal."],
  }[step] ?? ["Your turn.", "Tap a card to play it."];
  return [h("b", {}, headline), ` ${advice}`];
}

/**
 * @param {Scene} scene
 * @param {Player} me
 */
function stake({ table: { seat, view }, glossary }, { life, hand }) {
  if (life > 1) return "lose a life.";
  const beer = hand.find((name) => glossary.cards.get(name)?.saves);
  const beerFails = beer && view.turn === seat && !view.rules.own_duel_beer;
  return `lose your last life.${beerFails ? ` No ${beer} saves you on your own turn.` : ""}`;
}

/** @param {Player} me */
function epitaph({ role }) {
  return role === "Renegade"
    ? " You are dead, so you have lost: a Renegade has no side."
    : " You are dead, but your side plays on.";
}

/**
 * What the player is about to lose cards to.
 * @param {Scene} scene
 */
function threat({ table, glossary }) {
  /** @type {Step} */
  const cause = table.view.steps.at(-2) ?? { step: "" };
  const { step, seat, shooter, means, effect, place, loot } = cause;
  const name = table.view.names[shooter ?? seat ?? 0];
  if (step === "penalty") return "You have killed a Deputy, and forfeit every card!";
  if (step === "shot") return `${name}'s shot will take a life and your float!`;
  const verb = glossary.effects.get(effect || `${means}/effects.1`)?.do;
  const what = loot ? `your ${heldName({ card: loot, floating: place === "floating" })}` : "a card";
  return `${name} is about to ${verb} ${what}!`;
}

/** @param {Player} me */
function excess(me) {
  return me.hand_size + me.floats.length - me.hand_limit;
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
  const { table, chosen, ability, play } = scene;
  const own = chosen ? optionsFor(table, chosen) : [];
  const every = optionsOf(table, "answer");
  const answers = every.length > MOST_ANSWERS ? own : every;
  const direct = answers.length ? answers : own.filter(({ move }) => move.target === undefined);
  const lit =
    ability === null ? own.some(({ move }) => move.target !== undefined) : isAiming(scene);
  const loot = optionsOf(table, "choose");
  const stuck = chosen && table.prompt !== null && own.length === 0 && !answers.length;
  const dying = table.view.steps.at(-1)?.step === "dying";
  const [end] = optionsOf(table, "end_turn", "pass");
  const urgent = dying || end?.move.kind === "pass";
  const [hit] = optionsOf(table, "take_hit");
  return actions(
    [
      direct.map((option) => offer(option, play)),
      every.length > MOST_ANSWERS &&
        !chosen &&
        h("span", { class: "hint" }, "Tap a card to answer."),
      lit && aimHint(),
      !chosen && abilities(scene),
      loot.length > 0 && button("Choose a card…", () => chooseAt(scene, loot), "primary"),
      stuck &&
        !urgent &&
        (isAiming(scene)
          ? h("span", { class: "hint" }, "No target. Tap a seat to see why.")
          : button("Why can't I?", () => askWhyNot(scene))),
      ((!chosen && ability === null) || urgent) &&
        healings(table).length > 0 &&
        button("Heal…", () => chooseHealing(scene, me), urgent ? "primary" : ""),
    ],
    end ? offer(end, play, "") : hit && offer(hit, play, "danger", dying ? "Die" : undefined),
  );
}

/**
 * A button for each ability that can be used. It brings up the help, with the cost, and a second
 * tap uses the ability: on a lit seat, or on a button if it takes no target.
 * @param {Scene} scene
 */
function abilities(scene) {
  const { table, ability, aim, play } = scene;
  if (ability !== null) {
    const use = unaimedUse(scene);
    return [button("Cancel", () => aim(null)), use && offer(use, play, "primary", "Use it")];
  }
  const sources = new Set(optionsOf(table, "use").map(({ move }) => move.source ?? ""));
  return [...sources].map((source) => button(`Use ${source}`, () => aim(source)));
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
  const { glossary } = scene;
  const choices = optionsOf(scene.table, "pick").map(({ text, move: { character = "" } }) => {
    const help = glossary.characters.get(character)?.help ?? "";
    const style = classes({ paper: true, wordy: help.length > SHORT_HELP });
    return h(
      "button",
      { class: style, onclick: () => scene.play(text) },
      entry(portrait(character, glossary), character, help),
    );
  });
  const how = { prompt: h("b", {}, "Pick your character."), tall: true };
  return dock(scene.table, how, goal(scene, me), h("div", { class: "draft" }, choices));
}
