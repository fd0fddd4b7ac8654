// House rules as a form, and as text. Both are generated from the game's list of settings.

import { h, list } from "standoff/kit/dom.js";

/** @import { Value } from "standoff/kit/types.js" */
/** @import { Game, Setting } from "./types.js" */

const MAX_BYTES_PER_CHARACTER = 4;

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
 * @param {Game} game
 * @param {Record<string, Value>} changed
 */
export function changedRules(game, changed) {
  const items = game.house_rules
    .filter(({ key }) => key in changed)
    .map((rule) => formatRule(rule, changed[rule.key] ?? null));
  return items.length > 0 && list("ul", { class: "tags", "aria-label": "House rules" }, items);
}

/**
 * Edits `values` in place. A rule that is not in it has its default.
 * @param {Game} game
 * @param {Record<string, Value>} values
 */
export function rulesForm(game, values) {
  const single = game.house_rules.filter(({ key }) => !key.includes("."));
  const counts = game.house_rules.filter(({ key }) => key.includes("."));
  /** @param {Setting} setting */
  const row = (setting, help = "") => {
    const caption = h("span", {}, setting.title, h("small", {}, help));
    if (setting.longest_file) return fileRow(setting, values, caption);
    return h("label", {}, caption, (setting.choices.length ? dropdown : number)(setting, values));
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
    // The server tells a file from the name of a choice by a line break.
    if (!fileError) values[key] = /[=\n]/.test(text) ? text : `${text}\n`;
    picker.setCustomValidity(fileError);
    status.textContent = fileError || `${file.name} is loaded.`;
    status.className = fileError && "error";
    // The picker's own event came before the file had been read.
    picker.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return h("div", { class: "file-rule" }, h("label", {}, caption, select), own);
}

/**
 * The encoding is never guessed, since a wrong guess garbles names.
 * @param {File} file
 * @param {number} maxLength In characters.
 * @returns {Promise<{text?: string, fileError?: string}>}
 */
async function readTextFile(file, maxLength) {
  const limit = `the limit is ${maxLength.toLocaleString("en")}`;
  if (file.size > MAX_BYTES_PER_CHARACTER * (maxLength + 1)) {
    return { fileError: `${file.name} is too long: ${limit} characters.` };
  }
  const text = (await decoded(file))?.replace(/\r\n?/g, "\n");
  if (text === undefined) return { fileError: `${file.name} could not be read.` };
  const { length } = [...text];
  if (text.includes("\0") || text.includes("\ufffd")) {
    return { fileError: `${file.name} is not a text file in UTF-8. Save it as one.` };
  }
  if (!text.trim()) return { fileError: `${file.name} is empty.` };
  if (length <= maxLength) return { text };
  return { fileError: `${file.name} has ${length.toLocaleString("en")} characters, and ${limit}.` };
}

/**
 * As UTF-8, or as the UTF-16 that a byte order mark names. Other bytes become U+FFFD.
 * @param {File} file
 * @returns {Promise<string | null>}
 */
function decoded(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(/** @type {string | null} */ (reader.result));
    reader.readAsText(file, "utf-8");
  });
}
