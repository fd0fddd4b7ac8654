// Form helpers.

import { h } from "standoff/kit/dom.js";
import { errorMessage } from "./api.js";

/** @import { Child } from "standoff/kit/dom.js" */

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
export function dropdown(name, options, chosen) {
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

/**
 * A form that shows the API errors of its own submission.
 * @param {string} submitLabel On the button.
 * @param {(value: (name: string) => string) => Promise<unknown>} send
 * @param {...Child} content
 */
export function form(submitLabel, send, ...content) {
  const errorText = h("p", { class: "error form-error", role: "alert" });
  const submit = h("button", { type: "submit", class: "button primary" }, submitLabel);
  const element = h("form", { class: "setup", novalidate: true }, ...content, errorText, submit);
  element.addEventListener("change", () => errorText.replaceChildren());
  element.onsubmit = async (event) => {
    event.preventDefault();
    const values = new FormData(element);
    errorText.textContent = "";
    submit.disabled = true;
    await send((name) => String(values.get(name) ?? "")).catch((error) =>
      errorText.append(errorMessage(error)),
    );
    submit.disabled = false;
  };
  return element;
}

/**
 * Calls `callback` once the typing has stopped.
 * @param {() => unknown} callback
 */
export function debounce(callback, ms = 300) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(callback, ms);
  };
}
