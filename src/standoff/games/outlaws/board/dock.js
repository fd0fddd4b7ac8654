// The player's own corner: what is being asked, what it is about, and the buttons.

import { button, h } from "standoff/kit/dom.js";
import { actions, aimHint, dock, ending, offer, optionsOf, watching } from "standoff/kit/frame.js";
import { bettingControls, ownHand } from "./betting.js";
import { chance, faceOff, fightNow, rivalsEffects } from "./duel.js";
import { handIsOn, isOut, isRoll, letter, moneyOf, outlawName, question } from "./facts.js";
import { robbers } from "./holdup.js";
import { chooseSplit, shop } from "./money.js";
import { dollars, picture } from "./pieces.js";
import { offerReward } from "./sheets.js";

/** @import { Line } from "standoff/kit/types.js" */
/** @import { Child } from "standoff/kit/dom.js" */
/** @import { Gang, Scene } from "./types.js" */

/** @typedef {{headline: string, advice: string, controls: Child[]}} Ask */

/** @type {Record<string, [string, (scene: Scene, me: Gang) => Ask]>} */
const STEPS = {
  betting: ["is deciding on a bet", betting],
  shopping: ["may buy Rewards", shopping],
  holdup: ["may hold someone up", holdup],
  defence: ["is being held up", defence],
  arming: ["may play a Reward", arming],
  move_money: ["may move money", moveMoney],
};

// Characters of a card's help in a prompt. More would squeeze the table off a phone.
const LONGEST_HELP = 160;

/**
 * By the step that a Reward could change: the headline, and the words for going on without it.
 * @type {Record<string, [string, string]>}
 */
const MOMENTS = {
  duel: ["A duel!", "Roll"],
  sheriff_duel: ["A Sheriff!", "Roll"],
  rolled: ["The dice are down.", "Let it stand"],
  payout: ["Showdown!", "Let it stand"],
  draw_wanted: ["You are about to be Wanted.", "Draw the card"],
};

/**
 * @param {Scene} scene
 * @param {Line[]} log
 */
export function corner(scene, log) {
  const { table } = scene;
  const { gangs, names } = table.view;
  if (table.result) {
    const purses = gangs.map((gang) => (isOut(gang) ? null : dollars(moneyOf(gang))));
    return ending(table, log, (seat) => ({
      art: picture(purses[seat] ? "chip" : "grave"),
      note: purses[seat] ?? "knocked out",
    }));
  }
  const me = table.seat === null ? undefined : gangs[table.seat];
  const [task, ask] = STEPS[question(table).step] ?? [];
  if (me && ask && table.prompt !== null) {
    const { headline, advice, controls } = ask(scene, me);
    return dock(table, { prompt: [h("b", {}, headline), ` ${advice}`] }, ...controls);
  }
  const awaited = h("b", {}, table.waiting.map((seat) => names[seat]).join(", "));
  const aside = me ? isOut(me) && " You are knocked out." : watching();
  // A player's dock keeps room for buttons, so that the table does not jump when they come.
  const room = !aside && actions([]);
  return dock(table, { prompt: [awaited, ` ${task}…`, aside] }, stage(scene, me), room);
}

/**
 * What matters most just now: a fight, the dice of the holdup, or the player's cards.
 * @param {Scene} scene
 * @param {Gang | undefined} me
 */
function stage(scene, me) {
  const { table, events } = scene;
  const playing = me && me.hand_size > 0 && !isOut(me);
  const fired = events.findLast((event) => isRoll(event) || event.kind === "won")?.shots;
  const shots = fightNow(table) ?? (playing && handIsOn(table) ? null : fired);
  const shown = shots ? faceOff(scene, shots) : playing && ownHand(scene, me);
  return h("div", { class: "stage" }, shown);
}

/** @param {string} help */
function brief(help) {
  const letters = [...help];
  return letters.length > LONGEST_HELP ? `${letters.slice(0, LONGEST_HELP).join("")}…` : help;
}

/**
 * @param {Scene} scene
 * @param {string} kind
 * @param {string} style
 * @param {string} [words]
 */
function buttonFor({ table, play }, kind, style, words) {
  return optionsOf(table, kind).map((option) => offer(option, play, style, words));
}

/** @type {(scene: Scene, me: Gang) => Ask} */
function betting(scene, me) {
  const purse = dollars(me.outlaws[me.marker]?.money ?? 0);
  return {
    headline: "Your bet.",
    advice: `${letter(me.marker)} has ${purse}, and the pot is ${dollars(scene.table.view.pot)}.`,
    controls: bettingControls(scene, me),
  };
}

/** @type {(scene: Scene, me: Gang) => Ask} */
function shopping(scene, me) {
  const { table, events, glossary } = scene;
  const last = events.findLast(({ kind }) => ["bought", "played", "reward_shown"].includes(kind));
  const lying = last?.seat === table.seat && me.outlaws[last.outlaw];
  const isNew = lying && (last.kind === "bought" || lying.face === "played");
  const bought = isNew && lying.reward;
  const price = dollars(table.view.rules.reward_price);
  const purse = `Your gang has ${dollars(moneyOf(me))}. It needs ${dollars(glossary.stake)} to stay in the game.`;
  return {
    headline: bought ? `${bought}:` : "Buy Rewards?",
    advice: bought
      ? brief(glossary.rewards[bought]?.help ?? "")
      : `An Outlaw pays ${price} for one.`,
    controls: [
      shop(scene, me),
      actions([h("span", { class: "hint" }, purse)], buttonFor(scene, "pass", "primary", "Done")),
    ],
  };
}

/** @type {(scene: Scene, me: Gang) => Ask} */
function holdup(scene, me) {
  return {
    headline: "Hold someone up?",
    advice: "Pick your robber, then a gang. A robber who lives is Wanted.",
    controls: [
      robbers(scene, me),
      actions([aimHint("gang")], buttonFor(scene, "pass", "", "No holdup")),
    ],
  };
}

/** @type {(scene: Scene, me: Gang) => Ask} */
function defence(scene, me) {
  const { table, glossary } = scene;
  const { outlaw = 0, rival = 0, rival_outlaw = 0 } = question(table);
  const [robber = { seat: rival, speed: null }, victim] = fightNow(table) ?? [];
  const odds = chance(table, glossary, victim?.speed ?? 0, robber);
  const price = dollars(me.outlaws[outlaw]?.half ?? 0);
  const reward = optionsOf(table, "play")[0]?.move.reward;
  return {
    headline: `${outlawName(table, rival, rival_outlaw)} holds you up!`,
    advice: `On speed alone, you win a duel ${odds} of the time. The loser dies.`,
    controls: [
      stage(scene, me),
      actions(
        [
          buttonFor(scene, "cower", "", `Cower, pay ${price}`),
          reward && button(h("bdi", { class: "holds" }, reward), () => offerReward(scene, reward)),
        ],
        buttonFor(scene, "fight", "danger"),
      ),
    ],
  };
}

/** @type {(scene: Scene, me: Gang) => Ask} */
function arming(scene, me) {
  const { table, glossary } = scene;
  const reward = me.outlaws[question(table).outlaw ?? 0]?.reward ?? "";
  const { steps } = table.view;
  const moment = steps.findLast(({ step }) => step !== "arming")?.step ?? "";
  const [headline = "", goOn] = MOMENTS[moment] ?? [];
  const useful = optionsOf(table, "play").length > 0;
  const canWait = goOn === "Roll" && glossary.rewards[reward]?.can_wait;
  const urged = useful && !canWait;
  const help = brief(`${reward}: ${glossary.rewards[reward]?.help}`);
  const advice = useful
    ? help + (canWait ? " It can wait until you have seen the dice." : "")
    : `Your ${reward} is no use here, but nobody else knows that.`;
  return {
    headline,
    advice: `${advice} ${brief(goOn === "Roll" ? rivalsEffects(scene) : "")}`.trim(),
    controls: [
      stage(scene, me),
      actions(
        [buttonFor(scene, "play", urged ? "primary" : "")],
        buttonFor(scene, "pass", urged ? "" : "primary", goOn),
      ),
    ],
  };
}

/** @type {(scene: Scene, me: Gang) => Ask} */
function moveMoney(scene, me) {
  const [marked, stake] = [letter(me.marker), dollars(scene.glossary.stake)];
  return {
    headline: "Move money?",
    advice: `${marked} plays the next hand, and needs ${stake}.`,
    controls: [
      stage(scene, me),
      actions(
        [button("Split…", () => chooseSplit(scene, me))],
        [
          ...buttonFor(scene, "keep", "primary", "Keep it as it is"),
          ...buttonFor(scene, "top_up", "primary", `Top up ${marked} to ${stake}`),
        ],
      ),
    ],
  };
}
