// House rules as a form, and as words. Both are made from the game's own list of them.

import { h } from "standoff/kit/dom.js";
import { readTextFile } from "./text-file.js";

/** @import { Game, Setting, Value } from "standoff/kit/types.js" */

/**
 * @param {Setting} setting
 * @param {Value} value
 */
function inWords(setting, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "string") return String(value ?? "auto");
  const isFile = setting.longest_file && !setting.choices.includes(value);
  return isFile ? "own file" : value.replaceAll("_", " ");
}

/**
 * @param {Setting} setting
 * @param {...Value} values
 */
export function ruleInWords(setting, ...values) {
  return `${setting.title}: ${values.map((value) => inWords(setting, value)).join(", ")}`;
}

/**
 * @param {Game} game
 * @param {Record<string, Value>} changed
 */
export function changedRules(game, changed) {
  const items = game.house_rules
    .filter(({ key }) => key in changed)
    .map((rule) => h("li", {}, ruleInWords(rule, changed[rule.key] ?? null)));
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
  const row = (setting, help = "") => {
    const words = h("span", {}, setting.title, h("small", {}, help));
    if (setting.longest_file) return fileRow(setting, values, words);
    return h("label", {}, words, (setting.choices.length ? menu : number)(setting, values));
  };
  return h(
    "div",
    { class: "rules-form" },
    single.map((setting) => row(setting, setting.help)),
    counts.length > 0 && h("p", { class: "subhead" }, "Copies of each card"),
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
function current({ key, default: usual }, values) {
  return key in values ? values[key] : usual;
}

/**
 * @param {Setting} setting
 * @param {Record<string, Value>} values
 */
function menu(setting, values) {
  const { key, choices } = setting;
  const options = choices.map((choice) =>
    h("option", { selected: choice === current(setting, values) }, inWords(setting, choice)),
  );
  const select = h("select", { name: key }, options);
  select.onchange = () => {
    if (select.selectedIndex < choices.length) values[key] = choices[select.selectedIndex] ?? null;
  };
  return select;
}

/**
 * @param {Setting} setting
 * @param {Record<string, Value>} values
 */
function number(setting, values) {
  const input = h("input", {
    name: setting.key,
    type: "number",
    inputmode: "numeric",
    min: setting.low,
    max: setting.high,
    placeholder: inWords(setting, setting.default),
    value: current(setting, values),
  });
  input.oninput = () => {
    values[setting.key] = input.value === "" ? setting.default : Number(input.value);
  };
  return input;
}

/**
 * A rule that is one of its choices, or a TOML file. Until a file has been read, the picker is
 * invalid, so that a table cannot be made with some other value by mistake.
 * @param {Setting} setting
 * @param {Record<string, Value>} values
 * @param {HTMLElement} words
 */
function fileRow(setting, values, words) {
  const { key, title, choices, longest_file } = setting;
  const held = !choices.includes(current(setting, values) ?? null);
  const select = menu(setting, values);
  select.append(h("option", { selected: held }, "Your own file…"));
  const picker = h("input", { type: "file", "aria-label": `${title}: your own file` });
  const verdict = h("small", { role: "status" }, held && "The file chosen before is kept.");
  const own = h("div", { class: "own-file", hidden: !held }, picker, verdict);

  select.addEventListener("change", () => {
    own.hidden = select.selectedIndex < choices.length;
    picker.value = "";
    verdict.textContent = "";
    picker.setCustomValidity(own.hidden ? "" : `${title}: choose your file, or one of ours.`);
  });
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    picker.setCustomValidity(`${file.name} is still being read.`);
    const { text = "", fault = "" } = await readTextFile(file, longest_file);
    if (picker.files?.[0] !== file) return;
    // The server tells a file from the name of a choice by a line break.
    if (!fault) values[key] = /[=\n]/.test(text) ? text : `${text}\n`;
    picker.setCustomValidity(fault);
    verdict.textContent = fault || `${file.name} is loaded.`;
    verdict.className = fault && "trouble";
    // The picker's own event came before the file had been read.
    picker.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return h("div", { class: "file-rule" }, h("label", {}, words, select), own);
}
