// Choosing a game's seats, style, clock and house rules: for a new table, or the night's next.

import { reason } from "./api.js";
import { capitalised, counted, h } from "./kit/dom.js";
import { recall } from "./memory.js";
import { rulesForm } from "./rules-form.js";

/** @import { Child } from "./kit/dom.js" */
/** @import { Game, Value } from "./types.js" */

/**
 * @typedef {object} Wish
 * @property {string} game
 * @property {number} players
 * @property {string} preset
 * @property {Record<string, Value>} rules
 * @property {number | null} clock
 */

const DAY = 86_400;
const CLOCKS = [15, 30, 60, 120, 300, DAY, 3 * DAY, 7 * DAY];
const UNITS = Object.entries({ day: DAY, hour: 3600, minute: 60, second: 1 });

/** @param {number | null} seconds */
export function clockInWords(seconds) {
  const [unit, size] = (seconds && UNITS.find(([, one]) => seconds % one === 0)) || [];
  return seconds && unit && size ? `${counted(seconds / size, unit)} a move` : "No clock";
}

/** @param {string} gameId */
export function cover(gameId) {
  return h("img", { class: "cover", src: `static/games/${gameId}/board/cover.svg`, alt: "" });
}

export function nameField() {
  const input = { name: "name", autocomplete: "nickname", enterkeyhint: "go" };
  return h(
    "label",
    { class: "field" },
    "Your name",
    h("input", { ...input, value: recall("name") }),
  );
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
export function tiles(legend, name, options, chosen, choose) {
  const labels = options.map(([value, label]) => {
    const onchange = () => choose?.(value);
    const radio = h("input", { type: "radio", name, value, checked: value === chosen, onchange });
    return h("label", {}, radio, h("span", {}, label));
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", { class: "choices" }, labels));
}

/**
 * @param {Game} game
 * @param {object} how
 * @param {string} how.verb On the button.
 * @param {(wish: Wish, form: FormData) => Promise<void>} how.send A refusal is shown in the form.
 * @param {number} [how.people] How many are here already.
 * @param {number | null} [how.clock]
 * @param {Child} [how.before]
 * @param {Child} [how.after]
 */
export function setupForm(game, { verb, send, people = 0, clock = null, before, after }) {
  /** @type {Record<string, Value>} */
  let rules = {};
  const houseRules = h("div", {}, rulesForm(game, rules));
  const trouble = h("p", { class: "trouble refusal", role: "alert" });
  const submit = h("button", { type: "submit", class: "button primary" }, verb);

  /** @param {string} name */
  function choosePreset(name) {
    const presetKeys = Object.values(game.presets).flatMap((other) => Object.keys(other.rules));
    const own = Object.entries(rules).filter(([key]) => !presetKeys.includes(key));
    rules = { ...Object.fromEntries(own), ...game.presets[name]?.rules };
    houseRules.replaceChildren(rulesForm(game, rules));
  }

  const fewest = Math.max(game.min_players, people);
  const sizes = Array.from({ length: game.max_players - fewest + 1 }, (_, at) => fewest + at);
  /** @type {[string, Child][]} */
  const presets = Object.entries(game.presets).map(([name, { help }]) => [
    name,
    [h("b", {}, capitalised(name.replaceAll("_", " "))), h("small", {}, help)],
  ]);
  const form = h(
    "form",
    { class: "setup", novalidate: true },
    before,
    tiles(
      "Seats (bots take the empty ones)",
      "players",
      sizes.map((size) => [size, size]),
      Math.max(game.default_players, fewest),
    ),
    presets.length > 1 && tiles("Style", "preset", presets, presets[0]?.[0], choosePreset),
    clockField(clock),
    h("details", {}, h("summary", {}, "House rules"), houseRules),
    after,
    trouble,
    submit,
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    const unread = /** @type {HTMLInputElement | null} */ (
      form.querySelector("[type=file]:invalid")
    );
    trouble.textContent = unread?.validationMessage ?? "";
    if (unread) return;
    const fields = new FormData(form);
    const wish = {
      game: game.id,
      players: Number(fields.get("players")),
      preset: String(fields.get("preset") ?? presets[0]?.[0]),
      rules,
      clock: Number(fields.get("clock")) || null,
    };
    submit.disabled = true;
    await send(wish, fields).catch((error) => trouble.append(reason(error)));
    submit.disabled = false;
  };
  return form;
}

/** @param {number | null} chosen */
function clockField(chosen) {
  const options = [...new Set([null, ...CLOCKS, chosen])].map((seconds) =>
    h("option", { value: seconds ?? "", selected: seconds === chosen }, clockInWords(seconds)),
  );
  return h(
    "label",
    { class: "field" },
    "Clock",
    h("select", { name: "clock" }, options),
    h("small", {}, "When someone's time runs out, a bot makes that move."),
  );
}
