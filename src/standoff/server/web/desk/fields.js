// The pieces of the desk's forms.

import { h } from "standoff/kit/dom.js";
import { reason } from "../api.js";
import { clockInWords } from "../setup.js";

/** @import { Child } from "standoff/kit/dom.js" */

const HOUR = 3600;
const CLOCKS = [12, 24, 48, 72, 168].map((hours) => hours * HOUR);

/** @type {[string, string][]} */
export const FORMATS = [
  ["plain", "Plain text"],
  ["bbcode", "BBCode (phpBB)"],
  ["markdown", "Markdown (Discourse)"],
  ["discord", "Discord"],
];

/**
 * @param {string} label
 * @param {Child} control
 * @param {string} [help]
 */
export function field(label, control, help) {
  return h("label", { class: "field" }, label, control, help && h("small", {}, help));
}

/**
 * @param {string} name
 * @param {[string | number, string][]} options Each value, and its label.
 * @param {string | number} [chosen]
 */
export function menu(name, options, chosen) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return h("select", { name }, items);
}

/**
 * @param {string} name
 * @param {number} rows
 * @param {string} [placeholder]
 */
export function textBox(name, rows, placeholder) {
  return h("textarea", { name, rows, placeholder, spellcheck: "false", autocapitalize: "off" });
}

/** @param {number | null} chosen */
export function clockField(chosen) {
  /** @type {[string | number, string][]} */
  const options = [...new Set([null, ...CLOCKS, chosen])].map((one) => [
    one ?? "",
    clockInWords(one),
  ]);
  const help = "Players are told the deadline. What happens when it passes is up to you.";
  return field("Clock", menu("clock", options, chosen ?? ""), help);
}

/**
 * A form that shows its own refusals.
 * @param {string} verb On the button.
 * @param {(value: (name: string) => string) => Promise<unknown>} send
 * @param {...Child} content
 */
export function form(verb, send, ...content) {
  const trouble = h("p", { class: "trouble", role: "alert" });
  const submit = h("button", { type: "submit", class: "button primary" }, verb);
  const element = h("form", { class: "setup", novalidate: true }, ...content, trouble, submit);
  element.onsubmit = async (event) => {
    event.preventDefault();
    const values = new FormData(element);
    trouble.textContent = "";
    submit.disabled = true;
    await send((name) => String(values.get(name) ?? "")).catch((error) =>
      trouble.append(reason(error)),
    );
    submit.disabled = false;
  };
  return element;
}

/**
 * Calls `act` once the typing has stopped.
 * @param {() => unknown} act
 */
export function afterTyping(act, ms = 300) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, ms);
  };
}
