// House rules as a form, and as text. Both are generated from the game's list of settings.

import { capitalised, h, list } from "standoff/kit/dom.js";
import { readTextFile } from "./text-file.js";

/** @import { Value } from "standoff/kit/types.js" */
/** @import { Game, Pack, Setting } from "./types.js" */

/**
 * @param {Setting} setting
 * @param {Value} value
 */
function formatValue(setting, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "string") return String(value ?? "auto");
  const isFile = setting.longest_file && !setting.choices.includes(value);
  return isFile ? "own file" : value.replaceAll("_", " ");
}

/**
 * @param {Setting} setting
 * @param {...Value} values
 */
export function formatRule(setting, ...values) {
  return `${setting.title}: ${values.map((value) => formatValue(setting, value)).join(", ")}`;
}

/**
 * @param {Game & {pack?: Pack | null}} game
 * @param {Record<string, Value>} changed
 */
export function changedRules(game, changed) {
  const items = game.house_rules
    .filter(({ key }) => key in changed)
    .map((rule) =>
      rule.key === "pack" && game.pack
        ? `${rule.title}: ${game.pack.name}`
        : formatRule(rule, changed[rule.key] ?? null),
    );
  return items.length > 0 && list("ul", { class: "tags", "aria-label": "House rules" }, items);
}

/**
 * Edits `values` in place. A rule that is not in it has its default. The pack has its own picker.
 * @param {Setting[]} settings
 * @param {Record<string, Value>} values
 */
export function rulesForm(settings, values) {
  const single = settings.filter(({ key }) => !key.includes(".") && key !== "pack");
  const rows = single.map((setting) => {
    const caption = h("span", {}, setting.title, h("small", {}, setting.help));
    if (setting.longest_file) return fileRow(setting, values, caption);
    return h("label", {}, caption, (setting.choices.length ? dropdown : number)(setting, values));
  });
  return h("div", { class: "rules-form" }, rows, countFields(settings, values));
}

/**
 * The rules that come in groups, such as `cards.ace`.
 * @param {Setting[]} settings
 * @param {Record<string, Value>} values
 */
export function countFields(settings, values) {
  const groups = [...new Set(settings.flatMap(({ key }) => key.match(/^\w+\./) ?? []))];
  const grids = groups.map((group) => {
    const rows = settings
      .filter(({ key }) => key.startsWith(group))
      .map((one) => h("label", {}, h("span", {}, one.title), number(one, values)));
    const title = capitalised(group.slice(0, -1).replaceAll("_", " "));
    return [groups.length > 1 && h("b", {}, title), h("div", { class: "counts" }, rows)];
  });
  const words = groups.length > 1 ? "Copies and numbers of the cards" : "Copies of each card";
  const heading = groups.length > 0 && h("p", { class: "subhead" }, words);
  return h("div", { class: "copies" }, heading, ...grids);
}

/**
 * @param {Setting} setting
 * @param {Record<string, Value>} values
 */
function current({ key, default: fallback }, values) {
  return key in values ? values[key] : fallback;
}

/**
 * @param {Setting} setting
 * @param {Record<string, Value>} values
 */
function dropdown(setting, values) {
  const { key, choices } = setting;
  const options = choices.map((choice) =>
    h("option", { selected: choice === current(setting, values) }, formatValue(setting, choice)),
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
    placeholder: formatValue(setting, setting.default),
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
 * @param {HTMLElement} caption
 */
function fileRow(setting, values, caption) {
  const { key, title, choices, longest_file } = setting;
  const hasFile = !choices.includes(current(setting, values) ?? null);
  const select = dropdown(setting, values);
  select.append(h("option", { selected: hasFile }, "Your own file…"));
  const picker = h("input", { type: "file", "aria-label": `${title}: your own file` });
  const status = h("small", { role: "status" }, hasFile && "The file chosen before is kept.");
  const own = h("div", { class: "own-file", hidden: !hasFile }, picker, status);

  select.addEventListener("change", () => {
    own.hidden = select.selectedIndex < choices.length;
    picker.value = "";
    status.textContent = "";
    picker.setCustomValidity(own.hidden ? "" : `${title}: choose your file, or one of ours.`);
  });
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    picker.setCustomValidity(`${file.name} is still being read.`);
    const { text = "", fileError = "" } = await readTextFile(file, longest_file);
    if (picker.files?.[0] !== file) return;
    if (!fileError) values[key] = text;
    picker.setCustomValidity(fileError);
    status.textContent = fileError || `${file.name} is loaded.`;
    status.className = fileError && "error";
    // The picker's own event came before the file had been read.
    picker.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return h("div", { class: "file-rule" }, h("label", {}, caption, select), own);
}
