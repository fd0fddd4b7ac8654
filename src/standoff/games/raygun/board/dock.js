// The player's own corner: what is being asked, the weapon, and the buttons.

import { button, h } from "standoff/kit/dom.js";
import { actions, dock, ending, offer, watching } from "standoff/kit/frame.js";
import { picture, weaponCard } from "./pieces.js";
import { chooseTaunt } from "./sheets.js";
import { forecast } from "./words.js";

/** @import { Line } from "standoff/kit/types.js" */
/** @import { Player, Scene } from "./types.js" */

const NAMES_SHOWN = 3;

/**
 * @param {Scene} scene
 * @param {Line[]} log
 */
export function corner(scene, log) {
  const { table, phase } = scene;
  const { players, steps } = table.view;
  if (table.result) {
    return ending(table, log, (seat) => {
      const { status = "", crystals = 0 } = players[seat] ?? {};
      const art = picture(status === "disintegrated" ? "ash" : "crystal");
      return { art, note: status === "playing" ? String(crystals) : status };
    });
  }
  const me = players[table.seat ?? -1];
  const how = { prompt: prompt(scene, me) };
  if (me && phase === "pick" && isAwaited(scene)) return dock(table, how, choices(scene, me));
  const announced = phase === "negation" ? steps.at(-1) : undefined;
  const weapon = (announced ? players[announced.seat ?? -1] : me)?.weapon;
  const card = weapon && weaponCard(scene, weapon, announced?.number);
  return dock(
    table,
    how,
    card && h("div", { class: "rack" }, h("div", { class: "paper" }, card)),
    me?.status === "playing" && buttons(scene),
  );
}

/**
 * @param {Scene} scene
 * @param {Player | undefined} me
 */
function prompt(scene, me) {
  const { table, phase } = scene;
  const { view } = table;
  const say = (/** @type {string} */ headline, rest = "") => [h("b", {}, headline), ` ${rest}`];
  if (phase === "countdown") return say("Weapons up!");
  if (phase === "negation" && view.effect) {
    const owner = view.steps.at(-1)?.seat ?? 0;
    const whose = owner === table.seat ? "Your" : `${view.names[owner]}'s`;
    const rest = table.prompt === null ? ` ${waitingFor(scene)}` : "";
    return say(`${whose} ability.`, forecast(view, view.effect, owner, table.seat) + rest);
  }
  if (!me) return [waitingFor(scene), watching()];
  if (me.status !== "playing") return say(`You are ${me.status}.`, waitingFor(scene));
  if (!isAwaited(scene)) {
    if (me.folded || me.answer === "fold") return say("You fold.", waitingFor(scene));
    return say({ pick: "Armed.", aim: "Ready." }[phase] ?? "You stay.", waitingFor(scene));
  }
  const round = view.overtime ? "Final round: the most crystals win." : `Round ${view.round}.`;
  if (phase === "pick") return say(round, "Pick your secret weapon.");
  const guns = view.players.filter(({ target }) => target === table.seat).length;
  const threat = `${["No gun is", "One gun is"][guns] ?? `${guns} guns are`} on you.`;
  const stake = me.crystals ? "" : " Your last crystal is in the pot.";
  if (phase === "last_chance") return say("Targets locked! Last chance to fold.", threat + stake);
  if (me.target === null) return say("Tap a player to aim.", threat + stake);
  const left = view.rules.re_aims - me.re_aims;
  const more = table.options.some(({ move }) => move.kind === "aim");
  const advice = more ? ` Tap another to switch (${left} left).` : "";
  return say(`Aiming at ${view.names[me.target]}.`, threat + (stake || advice));
}

/** @param {Scene} scene A replay has no prompt, even while this seat has yet to answer. */
function isAwaited({ table }) {
  return table.waiting.includes(table.seat ?? -1);
}

/** @param {Scene} scene */
function waitingFor({ table: { waiting, view } }) {
  const names = waiting.map((seat) => view.names[seat]).join(", ");
  return `Waiting for ${waiting.length > NAMES_SHOWN ? `${waiting.length} players` : names}…`;
}

/**
 * @param {Scene} scene
 * @param {Player} me
 */
function choices(scene, me) {
  const cards = me.offer.map((weapon) => {
    const onclick = () => scene.play(`pick ${weapon}`);
    return h("button", { class: "paper", onclick }, weaponCard(scene, weapon));
  });
  return h("div", { class: "rack offer" }, cards);
}

/**
 * Going on is always on the left and paying or folding on the right, so a thumb need not move.
 * @param {Scene} scene
 */
function buttons(scene) {
  const { table, play } = scene;
  /** @type {(word: string, style: string, label?: string) => HTMLElement | undefined} */
  const saying = (word, style, label) => {
    const option = table.options.find(({ move }) => move.word === word);
    return option && offer(option, play, style, label);
  };
  const ready = saying("ready", "primary go");
  const unaimed = scene.phase === "aim" && table.prompt !== null && !ready;
  const taunts = table.options.some(({ move }) => move.kind === "taunt");
  return actions(
    [
      unaimed ? h("button", { class: "button go", disabled: true }, "Ready") : ready,
      saying("stay", "primary go"),
      saying("allow", "primary go"),
      saying("allow all", "wordy", "Ask only if I'm harmed"),
      taunts && button("Taunt…", () => chooseTaunt(scene)),
    ],
    saying("fold", "danger") ?? saying("negate", "danger wordy", "Negate for 1 crystal"),
  );
}
