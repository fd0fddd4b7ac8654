// The form that starts a lab job.

import { h, list, patch } from "standoff/kit/dom.js";
import { ApiError, callApi, notifyError } from "../common/api.js";
import { dropdown, field, form } from "../common/fields.js";
import { callWithPassword } from "../common/password.js";
import { formatRule } from "../common/rules-form.js";
import { gamePicker, ruleFields, seatTiles } from "../common/setup-form.js";
import { lastPlan, saveJob, savePlan } from "./history.js";
import { sweepFields } from "./sweep-fields.js";

/** @import { Game, Setting } from "../common/types.js" */
/** @import { Plan } from "./types.js" */

const DEFAULT_GAMES = 1000;

/** @type {[string, string][]} */
const BOTS = [
  ["heuristic", "Normal (heuristic)"],
  ["careless", "Easy (careless)"],
  ["search", "Hard (search; slow)"],
  ["search,heuristic", "One hard among normal (slow)"],
  ["heuristic,careless", "One normal among easy"],
  ["random", "Random moves"],
];

/**
 * @param {Game[]} games
 * @param {(jobId: string) => Promise<void>} openJob
 */
export function labForm(games, openJob) {
  const last = lastPlan();
  return h(
    "section",
    { class: "paper panel lab-start" },
    h("h1", {}, "The Lab"),
    h("p", {}, "Is your house rule fair? Bots play with it and without, and you see who gains."),
    gamePicker(
      games,
      (game) => gameForm(game, last.game === game.id ? last : {}, openJob),
      last.game,
    ),
  );
}

/**
 * @param {Game} game
 * @param {Partial<Plan>} last
 * @param {(jobId: string) => Promise<void>} openJob
 */
function gameForm(game, last, openJob) {
  const start = { ...last, rules: { ...last.base, ...last.rules } };
  const { style, houseRules, values: chosenRules, settings, fileError } = ruleFields(game, start);
  const sweep = sweepFields(last.vary ?? {});
  /** @type {{value: unknown, name: string, numbers: Setting[]}} */
  let pack = { value: undefined, name: "", numbers: [] };
  const wasAlone = last.base?.pack || (last.kind === "simulate" && last.rules?.pack);
  const against = h("input", { type: "checkbox", checked: !wasAlone });
  const comparing = h("label", { class: "check" }, against, "Compare it with the usual pack");
  const count = h("input", { name: "games", type: "number", min: 1, inputmode: "numeric" });
  count.value = String(last.games ?? DEFAULT_GAMES);
  const seed = h("input", { name: "seed", type: "number", min: 0, placeholder: "Any" });
  seed.value = String(last.seed ?? "");
  const check = h("input", { type: "checkbox", checked: Boolean(last.check) });
  const checking = h("label", { class: "check" }, check, "Check the verdict with hard bots (slow)");
  const summary = h("div", { class: "run-summary", role: "status" });

  /** Only what differs from the preset. */
  function changes() {
    const { preset, rules } = chosenRules();
    const usual = { ...game.presets[preset]?.rules };
    const changed = settings().flatMap(({ key, default: plain }) =>
      key in rules && rules[key] !== (key in usual ? usual[key] : plain) ? [[key, rules[key]]] : [],
    );
    const { pack: other, ...rest } = Object.fromEntries(changed);
    const vary = sweep.values(rules);
    /** @type {Plan["rules"]} */
    const own = other === undefined ? {} : { pack: other };
    return against.checked
      ? { preset, base: {}, rules: { ...own, ...rest }, vary }
      : { preset, base: own, rules: rest, vary };
  }

  /** Offers the numbers of the chosen pack for a sweep, once they have come. */
  async function followPack() {
    const rule = game.house_rules.find(({ key }) => key === "pack");
    const value = chosenRules().rules.pack ?? rule?.default;
    if (value === pack.value) return;
    pack = { value, name: "", numbers: [] };
    sweep.offer(settings(), []);
    const request = { body: { game: game.id, pack: value }, showPending: false };
    const found = await callApi("lab/numbers", request).catch(notifyError);
    if (!found || value !== pack.value) return;
    pack = { value, name: found.name, numbers: found.numbers };
    sweep.offer(
      [...game.house_rules.filter(({ key }) => !key.includes(".")), ...found.counts],
      found.numbers,
    );
    describe();
  }

  function describe() {
    const { base, rules, vary } = changes();
    const all = { ...base, ...rules };
    const words = [...settings(), ...pack.numbers].flatMap((rule) => {
      const values = vary[rule.key] ?? (rule.key in all ? [all[rule.key]] : []);
      if (rule.key === "pack" && values.length === 1 && pack.name) return `Pack: ${pack.name}`;
      return values.length ? formatRule(rule, ...values) : [];
    });
    const sweeping = Object.keys(vary).length > 0;
    const changing = Object.keys(rules).length > 0;
    let lead = "No rule is changed yet. Run shows who wins as things stand.";
    if (sweeping) lead = "Trying each value:";
    else if ("pack" in base) lead = changing ? "With this pack on both sides:" : "Who wins with:";
    else if (changing) lead = "Against the usual rules:";
    checking.hidden = sweeping || !changing;
    comparing.hidden = sweeping || !("pack" in all);
    patch(summary, h("p", {}, lead), words.length > 0 && list("ul", { class: "tags" }, words));
  }

  /** @param {(name: string) => string} value */
  async function send(value) {
    const mistake = fileError() || sweep.rangeError();
    if (mistake) throw new ApiError(mistake, 0);
    for (const input of element.querySelectorAll("input")) {
      const name = input.labels?.[0]?.firstChild?.firstChild ?? input.labels?.[0]?.firstChild;
      if (input.validity.badInput) throw new ApiError(`${name?.textContent} takes a number.`, 0);
    }
    if (!Number.isInteger(count.valueAsNumber) || count.valueAsNumber < 1)
      throw new ApiError("Games takes a whole number, from 1.", 0);
    const body = {
      game: game.id,
      players: Number(value("players")),
      games: count.valueAsNumber,
      bots: value("bots").split(","),
      seed: seed.value ? seed.valueAsNumber : null,
      check: check.checked && !checking.hidden ? "search" : null,
      ...changes(),
    };
    const { id, token } = await callWithPassword("lab/jobs", { body });
    saveJob(id, token);
    savePlan(body);
    await openJob(id);
  }

  // In one column, the open list would push down all that comes after it.
  const isWide = matchMedia("(min-width: 800px)").matches;
  const element = form(
    "Run",
    send,
    h(
      "div",
      { class: "setup" },
      style,
      comparing,
      h("details", { open: isWide }, h("summary", {}, "House rules to change"), houseRules),
    ),
    h(
      "div",
      { class: "setup" },
      seatTiles(game, "Players", 0, last.players),
      field("Bots", dropdown("bots", BOTS, String(last.bots))),
      field(
        "Games",
        count,
        "For each set of rules. Four times as many halves the margin of error.",
      ),
      sweep.element,
      field("Seed", seed, "The same seed gives the same games."),
      checking,
    ),
  );
  // The summary and its button stay in sight, however long the list of rules.
  element.append(h("div", { class: "submit-bar" }, summary, [...element.children].slice(-2)));
  const update = () => {
    followPack();
    describe();
  };
  for (const kind of ["input", "change"]) element.addEventListener(kind, update);
  sweep.offer(settings(), []);
  update();
  return element;
}
