// The form that starts a lab job.

import { h, list, patch } from "standoff/kit/dom.js";
import { ApiError } from "../common/api.js";
import { dropdown, field, form } from "../common/fields.js";
import { callWithPassword } from "../common/password.js";
import { gamePicker, ruleFields, seatTiles } from "../common/setup-form.js";
import { formatChanges, lastPlan, saveJob, savePlan } from "./history.js";

/** @import { Child } from "standoff/kit/dom.js" */
/** @import { Value } from "standoff/kit/types.js" */
/** @import { Game, Setting } from "../common/types.js" */
/** @import { Plan } from "./types.js" */

const DEFAULT_GAMES = 1000;
const MAX_VALUES = 8;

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
  const { style, houseRules, values: chosenRules, fileError } = ruleFields(game, last);
  const sweep = sweepFields(game, last.vary ?? {});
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
    const changed = game.house_rules.flatMap(({ key, default: plain }) =>
      key in rules && rules[key] !== (key in usual ? usual[key] : plain) ? [[key, rules[key]]] : [],
    );
    return { preset, rules: Object.fromEntries(changed), vary: sweep.values() };
  }

  function describe() {
    const plan = changes();
    const words = formatChanges(game, plan);
    const sweeping = Object.keys(plan.vary).length > 0;
    let lead = "No rule is changed yet. Run shows who wins as things stand.";
    if (words.length) lead = sweeping ? "Trying each value:" : "Against the usual rules:";
    checking.hidden = sweeping || words.length === 0;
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
  for (const kind of ["input", "change"]) element.addEventListener(kind, describe);
  describe();
  return element;
}

/**
 * @param {Game} game
 * @param {Record<string, Value[]>} last
 */
function sweepFields(game, last) {
  const [[lastKey, lastValues] = ["", []]] = Object.entries(last);
  /** @type {[string, string][]} */
  const rules = game.house_rules.map(({ key, title }) => [
    key,
    key.includes(".") ? `Copies: ${title}` : title,
  ]);
  const which = dropdown("vary", [["", "None"], ...rules], lastKey);
  const typed = h("input", { name: "values", value: lastValues.join(", ") });
  const values = field(
    "Its values",
    typed,
    `Up to ${MAX_VALUES}, as 2, 3, 5 or 2..5. Each is set against the first.`,
  );
  const chosen = () => game.house_rules.find(({ key }) => key === which.value);
  const fit = () => {
    values.hidden = chosen()?.choices.length !== 0;
  };
  which.onchange = () => {
    const rule = chosen();
    if (rule) typed.value = nearby(rule).join(", ");
    fit();
  };
  fit();
  const words = () => typed.value.replace(/\s*(\.{2,}|…)\s*|\b[-–]\b/g, "..").split(/[\s,;]+/);
  return {
    element: [field("Try several values of one rule", which), values],
    /** @returns {Record<string, Value[]>} What is not a number is left for the server to refuse. */
    values() {
      const rule = chosen();
      if (!rule) return {};
      const numbers = words().filter(Boolean).flatMap(valuesOf);
      const choices = [...new Set([rule.default, ...rule.choices])].slice(0, MAX_VALUES);
      return { [rule.key]: rule.choices.length ? choices : numbers };
    },
    rangeError() {
      const bad = !values.hidden && words().find((word) => word && valuesOf(word).length === 0);
      return bad ? `A range runs upward, in steps of 1 or more, unlike "${bad}".` : "";
    },
  };
}

/**
 * @param {string} word A value, or a range as the commands take it: A..B, or A..B:STEP.
 * @returns {Value[]} Of a long range, just enough to be refused. Of an invalid range, none.
 */
function valuesOf(word) {
  const range = /^(\d{1,9})\.\.(\d{1,9})(?::(\d{1,9}))?$/.exec(word);
  if (!range) return [/^-?\d{1,9}$/.test(word) ? Number(word) : word];
  const [low = 0, high = 0, step = 1] = range.slice(1).filter(Boolean).map(Number);
  if (low > high || !step) return [];
  const length = Math.min(Math.floor((high - low) / step) + 1, MAX_VALUES + 1);
  return Array.from({ length }, (_, at) => low + at * step);
}

/** @param {Setting} rule Its default, and some values on either side. */
function nearby({ default: usual, low, high }) {
  const middle = typeof usual === "number" ? usual : low + 1;
  const step = 10 ** Math.max(0, String(middle).length - 2) * (middle >= 20 ? 5 : 1);
  const around = [-2, -1, 0, 1, 2].map((away) => middle + away * step);
  return [...(usual === null ? ["auto"] : []), ...around.filter((n) => low <= n && n <= high)];
}
