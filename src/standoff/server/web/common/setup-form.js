// The form for a game's seats, preset, clock and house rules: for a new table, or the next game.

import { capitalised, counted, h } from "standoff/kit/dom.js";
import { recall, remember } from "standoff/kit/storage.js";
import { ApiError } from "./api.js";
import { dropdown, field, form } from "./fields.js";
import { PackPicker } from "./pack-picker.js";
import { countFields, rulesForm } from "./rules-form.js";

/** @import { Child } from "standoff/kit/dom.js" */
/** @import { Value } from "standoff/kit/types.js" */
/** @import { Game, Setting } from "./types.js" */

/**
 * @typedef {object} TableSettings
 * @property {string} game
 * @property {number} players
 * @property {string} preset
 * @property {Record<string, Value>} rules
 * @property {number | null} clock
 * @property {string} bot
 *
 * @typedef {{players?: number, preset?: string | null, rules?: Record<string, Value>}} Defaults
 */

const LEVELS = ["easy", "normal", "hard"];
const DAY = 86_400;
const CLOCKS = [15, 30, 60, 120, 300, DAY, 3 * DAY, 7 * DAY];
const UNITS = Object.entries({ day: DAY, hour: 3600, minute: 60, second: 1 });

/** @param {number | null} seconds */
export function formatClock(seconds) {
  const [unit, size] = (seconds && UNITS.find(([, one]) => seconds % one === 0)) || [];
  return seconds && unit && size ? `${counted(seconds / size, unit)} a move` : "No clock";
}

/** @param {string} gameId */
export function cover(gameId) {
  return h("img", { class: "cover", src: `static/games/${gameId}/board/cover.svg`, alt: "" });
}

/**
 * @param {Game} game
 * @param {...Child} content Beside its cover.
 */
export function gameHeader(game, ...content) {
  return h("header", { class: "game-header" }, cover(game.id), h("div", {}, ...content));
}

export function nameField() {
  const input = { name: "name", autocomplete: "nickname", enterkeyhint: "go" };
  return field("Your name", h("input", { ...input, value: recall("name") }));
}

/**
 * Radio buttons that look like tiles.
 * @template {string | number} T
 * @param {string} legend
 * @param {string} name
 * @param {[T, Child][]} options Each value, and its label.
 * @param {T | undefined} chosen
 * @param {(value: T) => void} [choose]
 */
export function radioTiles(legend, name, options, chosen, choose) {
  const labels = options.map(([value, label]) => {
    const onchange = () => choose?.(value);
    const radio = h("input", { type: "radio", name, value, checked: value === chosen, onchange });
    return h("label", {}, radio, h("span", {}, label));
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "choices" }, labels));
}

/**
 * A tile for each game, and under them the chosen game's form.
 * @param {Game[]} games
 * @param {(game: Game) => HTMLElement} formFor
 * @param {string} [preferredId]
 */
export function gamePicker(games, formFor, preferredId) {
  const first = games.find(({ id }) => id === preferredId) ?? games[0];
  const holder = h("div", {}, first && formFor(first));
  /** @type {[string, Child][]} */
  const covers = games.map(({ id, title }) => [id, [cover(id), title]]);
  const choose = (/** @type {string} */ id) =>
    holder.replaceChildren(...games.filter((game) => game.id === id).map(formFor));
  return [radioTiles("Game", "game", covers, first?.id, choose), holder];
}

/** The level that this browser chose last. */
export function lastBotLevel() {
  return LEVELS.find((level) => level === recall("bots")) ?? "normal";
}

/**
 * @param {string} chosen
 * @param {(level: string) => unknown} [choose]
 */
export function levelTiles(chosen, choose, legend = "Bots") {
  /** @type {[string, string][]} */
  const options = LEVELS.map((level) => [level, capitalised(level)]);
  return radioTiles(legend, "bot", options, chosen, (level) => {
    remember("bots", level);
    choose?.(level);
  });
}

/**
 * The pickers of a preset and a pack, and the house rules. Choosing a preset resets the rules that
 * presets set, and choosing a pack resets the numbers that were changed in the last one.
 * @param {Game} game
 * @param {Defaults} [start]
 */
export function ruleFields(game, start = {}) {
  const names = Object.keys(game.presets);
  let preset = names.find((name) => name === start.preset) ?? names[0] ?? "";
  let settings = game.house_rules;
  const rules = { ...game.presets[preset]?.rules, ...start.rules };
  const houseRules = h("div", {}, rulesForm(settings, rules));
  const draw = () => houseRules.replaceChildren(rulesForm(settings, rules));
  const rule = settings.find(({ key }) => key === "pack");
  const picker = rule && new PackPicker(game, rule, String(rules.pack ?? rule.default), usePack);

  /**
   * @param {string} pack
   * @param {Setting[]} itsSettings
   */
  function usePack(pack, itsSettings) {
    if (pack !== (rules.pack ?? rule?.default)) {
      for (const key of Object.keys(rules)) if (key.includes(".")) delete rules[key];
      rules.pack = pack;
    }
    // Only the counts are drawn anew, since someone may be typing in another field.
    settings = itsSettings;
    houseRules.querySelector(".copies")?.replaceWith(countFields(settings, rules));
  }

  /** @param {string} name */
  function choosePreset(name) {
    const { pack, ...others } = game.presets[name]?.rules ?? {};
    const presetKeys = Object.values(game.presets).flatMap((other) => Object.keys(other.rules));
    for (const key of presetKeys) if (key !== "pack") delete rules[key];
    if (pack || game.presets[preset]?.rules.pack) picker?.choose(String(pack ?? rule?.default));
    Object.assign(rules, others);
    preset = name;
    draw();
  }

  /** @type {[string, Child][]} */
  const presets = Object.entries(game.presets).map(([name, { help }]) => [
    name,
    [h("b", {}, capitalised(name.replaceAll("_", " "))), h("small", {}, help)],
  ]);
  return {
    style: [
      presets.length > 1 && radioTiles("Style", "preset", presets, preset, choosePreset),
      picker?.element,
    ],
    houseRules,
    values: () => ({ preset, rules }),
    /** Every house rule, with the counts of the chosen pack. */
    settings: () => settings,
    /** What is wrong with a file that was chosen, if anything. */
    fileError() {
      const unread = houseRules.querySelector("[type=file]:invalid");
      return unread instanceof HTMLInputElement ? unread.validationMessage : (picker?.error ?? "");
    },
  };
}

/**
 * @param {Game} game
 * @param {string} legend
 * @param {number} [people] How many are here already.
 */
export function seatTiles(game, legend, people = 0, chosen = game.default_players) {
  const fewest = Math.max(game.min_players, people);
  const sizes = Array.from({ length: game.max_players - fewest + 1 }, (_, at) => fewest + at);
  /** @type {[number, Child][]} */
  const options = sizes.map((size) => [size, size]);
  return radioTiles(legend, "players", options, Math.max(chosen, fewest));
}

/**
 * @param {Game} game
 * @param {object} options
 * @param {string} options.submitLabel On the button.
 * @param {(params: TableSettings, value: (name: string) => string) => Promise<void>} options.send
 * @param {number} [options.people] How many are here already.
 * @param {number} [options.latecomers] How many more would like a seat.
 * @param {number | null} [options.clock]
 * @param {string} [options.level]
 * @param {Defaults} [options.start]
 * @param {Child} [options.before]
 * @param {Child} [options.after]
 */
export function setupForm(game, { submitLabel, send, start, before, after, ...table }) {
  const { people = 0, latecomers = 0, clock = null, level } = table;
  const seats = Math.max(game.default_players, Math.min(people + latecomers, game.max_players));
  const { style, houseRules, values, fileError } = ruleFields(game, start);
  /** @param {(name: string) => string} value */
  async function submit(value) {
    if (fileError()) throw new ApiError(fileError(), 0);
    const params = {
      game: game.id,
      players: Number(value("players")),
      ...values(),
      bot: value("bot"),
      clock: Number(value("clock")) || null,
    };
    await send(params, value);
  }
  return form(
    submitLabel,
    submit,
    before,
    seatTiles(game, "Seats (bots take the empty ones)", people, start?.players ?? seats),
    levelTiles(level ?? lastBotLevel()),
    style,
    clockField(clock, CLOCKS, "When someone's time runs out, a bot makes that move."),
    h("details", {}, h("summary", {}, "House rules"), houseRules),
    after,
  );
}

/**
 * @param {number | null} chosen
 * @param {number[]} offered In seconds.
 * @param {string} help
 */
export function clockField(chosen, offered, help) {
  const clocks = [...new Set([null, ...offered, chosen])];
  /** @type {[string | number, string][]} */
  const options = clocks.map((seconds) => [seconds ?? "", formatClock(seconds)]);
  return field("Clock", dropdown("clock", options, chosen ?? ""), help);
}
