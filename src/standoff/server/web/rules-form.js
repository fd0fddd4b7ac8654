// House rules as a form, and as words. Both are made from the game's own list of them.

import { h } from "./kit/dom.js";

/** @import { Game, Setting, Value } from "./types.js" */

/** @param {Value} value */
function inWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value ?? "auto");
}

/**
 * @param {Game} game
 * @param {Record<string, Value>} changed
 */
export function changedRules(game, changed) {
  const items = game.house_rules
    .filter(({ key }) => key in changed)
    .map(({ key, title }) => h("li", {}, `${title}: ${inWords(changed[key] ?? null)}`));
  return items.length > 0 && h("ul", { class: "tags", "aria-label": "House rules" }, items);
}

/**
 * Edits `values` in place. A rule that is not in it stands at its default.
 * @param {Game} game
 * @param {Record<string, Value>} values
 */
export function rulesForm(game, values) {
  const single = game.house_rules.filter(({ key }) => !key.includes("."));
  const counts = game.house_rules.filter(({ key }) => key.includes("."));
  /** @param {Setting} setting */
  const row = (setting, help = "") =>
    h("label", {}, h("span", {}, setting.title, h("small", {}, help)), input(setting, values));
  return h(
    "div",
    { class: "rules-form" },
    single.map((setting) => row(setting, setting.help)),
    counts.length > 0 && h("h3", {}, "Copies of each card"),
    h(
      "div",
      { class: "counts" },
      counts.map((setting) => row(setting)),
    ),
  );
}

/**
 * @param {Setting} setting
 * @param {Record<string, Value>} values
 */
function input(setting, values) {
  const { key, choices } = setting;
  const value = key in values ? values[key] : setting.default;
  if (choices.length > 0) {
    const options = choices.map((choice) =>
      h("option", { selected: choice === value }, inWords(choice)),
    );
    const select = h("select", { name: key }, options);
    select.onchange = () => {
      values[key] = choices[select.selectedIndex] ?? null;
    };
    return select;
  }
  const number = h("input", {
    name: key,
    type: "number",
    inputmode: "numeric",
    min: setting.low,
    max: setting.high,
    placeholder: inWords(setting.default),
    value,
  });
  number.oninput = () => {
    values[key] = number.value === "" ? setting.default : Number(number.value);
  };
  return number;
}
