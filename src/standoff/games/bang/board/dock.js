// The player's own corner: what is being asked, the hand, and the buttons.

import { button, capitalised, classes, h } from "../../../server/web/kit/dom.js";
import { askWhyNot, isAiming, optionsFor, optionsOf } from "./offers.js";
import { card, heldBy, heldName, picture, portrait } from "./pieces.js";
import { chooseHealing, entry } from "./sheets.js";

/** @import { Line } from "../../../server/web/types.js" */
/** @import { Option, Player, Scene, Table } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {Line[]} log
 */
export function dock(scene, log) {
  const { table } = scene;
  const me = table.seat === null ? undefined : table.view.players[table.seat];
  if (table.result) return ending(table, log);
  if (me && optionsOf(table, "pick").length) return draft(scene, me);
  return h(
    "section",
    { class: classes({ dock: true, asked: table.prompt !== null }), "aria-label": "Your move" },
    h("p", { class: "prompt" }, prompt(scene, me)),
    me?.alive && (table.view.turn === null ? goal(scene, me) : hand(scene, me)),
    me?.alive && h("div", { class: "actions" }, actions(scene, me)),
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
      discard: "is discarding",
    }[step];
    const aside = me
      ? me.alive
        ? ""
        : " You are dead, but your side plays on."
      : " You are watching.";
    return [h("b", {}, names[table.waiting[0] ?? 0]), ` ${task ?? "is playing"}…${aside}`];
  }
  const [headline, advice] = {
    discard: [`Discard ${excess(me)}.`, "You may keep one card for each life."],
    duel: [`A Duel with ${names[rival]}!`, "Answer with a Shoot, or lose a life."],
    shot: [
      `${names[shooter]} shoots at you!`,
      `It takes ${needed === 2 ? "two Misses" : "a Miss"}.`,
    ],
    dying: ["You are dying!", "Give up two cards to live."],
    prison_turn: ["You are in Prison.", "You may still heal."],
  }[step] ?? ["Your turn.", "Tap a card to play it."];
  return [h("b", {}, headline), ` ${advice}`];
}

/** @param {Player} me */
function excess(me) {
  return me.hand_size + me.floats.length - me.life;
}

/**
 * @param {Scene} scene
 * @param {Player} me
 */
function hand(scene, me) {
  const { table, chosen, glossary } = scene;
  const cards = heldBy(me).map((held, index) => {
    const pressed = chosen?.index === index;
    const idle = table.prompt !== null && optionsFor(table, held).length === 0;
    const attributes = {
      type: "button",
      class: classes({ pickable: true, idle }),
      "aria-label": heldName(held),
      "aria-pressed": pressed,
      onclick: () => scene.choose(pressed ? null : index),
    };
    return h("button", attributes, card(held.card, glossary, held.floating));
  });
  const none = h("span", { class: "hint" }, "Your hand is empty.");
  return h(
    "div",
    { class: "hand", role: "group", "aria-label": "Hand" },
    cards.length ? cards : none,
  );
}

/**
 * @param {Scene} scene
 * @param {Player} me
 */
function actions(scene, me) {
  const { table, chosen } = scene;
  /** @param {Option} option */
  const offer = ({ label, text }, style = "primary", words = capitalised(label)) =>
    button(words, () => scene.play(text), style);

  const own = chosen ? optionsFor(table, chosen) : [];
  const answers = optionsOf(table, "answer");
  const direct = answers.length ? answers : own.filter(({ move }) => move.target === undefined);
  const lit = own.some(({ move }) => move.target !== undefined);
  const stuck = chosen && table.prompt !== null && own.length === 0 && !answers.length;
  const [close] = optionsOf(table, "end_turn", "take_hit");
  const dying = table.view.steps.at(-1)?.step === "dying";
  return [
    h(
      "div",
      {},
      direct.map((option) => offer(option)),
      lit && h("span", { class: "hint" }, picture("target"), "Tap a lit seat"),
      stuck &&
        (isAiming(scene)
          ? h("span", { class: "hint" }, "No target. Tap a seat to see why.")
          : button("Why can't I?", () => askWhyNot(scene))),
      !chosen &&
        optionsOf(table, "heal").length > 0 &&
        button("Heal…", () => chooseHealing(scene, me), dying ? "primary" : ""),
    ),
    close?.move.kind === "end_turn" && offer(close, ""),
    close?.move.kind === "take_hit" && offer(close, "danger", dying ? "Die" : undefined),
  ];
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
      { type: "button", class: "paper", onclick: () => scene.play(text) },
      entry(portrait(character), character, scene.glossary.characters[character]),
    ),
  );
  return h(
    "section",
    { class: "dock asked tall", "aria-label": "Your move" },
    goal(scene, me),
    h("p", { class: "prompt" }, h("b", {}, "Pick your character.")),
    h("div", { class: "draft" }, choices),
  );
}

/**
 * @param {Table} table
 * @param {Line[]} log
 */
function ending({ view, seat, result }, log) {
  const winners = result?.winners ?? [];
  let headline = "Game over";
  if (seat !== null && result?.finished)
    headline = winners.includes(seat) ? "You win!" : "You lose";
  const cast = view.players.map(({ role }, at) =>
    h(
      "li",
      { class: classes({ won: winners.includes(at) }) },
      picture(role ?? "secret"),
      h("bdi", {}, view.names[at]),
      h("small", {}, role, winners.includes(at) && ", won"),
    ),
  );
  return h(
    "section",
    { class: "dock tall ending", "aria-label": "Result" },
    h("h2", {}, headline),
    h("p", {}, log.at(-1)?.text),
    h("ul", { "aria-label": "Who was who" }, cast),
    h("a", { class: "button primary", href: "./" }, "New table"),
  );
}
