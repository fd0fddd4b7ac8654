// The two things that appear over the page: a sheet to read or choose from, and a passing notice.

import { button, byId, h, patch } from "./dom.js";

const NOTICE_MS = 5000;

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
sheet.addEventListener("click", (event) => {
  // The backdrop counts as the dialog itself.
  if (event.target === sheet) sheet.close();
});

/**
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 */
export function openSheet(title, ...content) {
  if (!sheet.open) sheet.replaceChildren();
  const close = { type: "button", class: "close", "aria-label": "Close", onclick: closeSheet };
  patch(
    sheet,
    h("header", {}, h("h2", { id: "sheet-title" }, title), h("button", close, "×")),
    h("div", { class: "sheet-body", tabindex: 0 }, ...content),
  );
  if (!sheet.open) sheet.showModal();
}

export function closeSheet() {
  sheet.close();
}

/**
 * A button that puts the sheet away, and then acts.
 * @param {import("./dom.js").Child} label
 * @param {() => unknown} act
 */
export function sheetButton(label, act, style = "") {
  const onclick = () => {
    closeSheet();
    act();
  };
  return button(label, onclick, style);
}

let timer = 0;

/** @param {string} text Empty to take the notice down. */
export function notify(text) {
  byId("toast").textContent = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => notify(""), NOTICE_MS);
}
