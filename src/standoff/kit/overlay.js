// What appears over the page: a modal sheet, a toast, and a busy indicator.

import { button, byId, h, patch } from "./dom.js";

const TOAST_MS = 3000;
const MS_PER_LETTER = 60;

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
const page = h("div", { class: "sheet-page" });
const toast = byId("toast");
const indicator = byId("sending");
sheet.append(page);
sheet.addEventListener("click", (event) => {
  // The backdrop counts as the dialog itself.
  if (event.target === sheet) sheet.close();
});
sheet.addEventListener("close", placeToast);

/** @type {(() => void) | undefined} */
let redraw;
/** The open sheet's title, if it offers moves. */
let question = "";

/**
 * The same title again redraws the sheet in place, and keeps its focus and scrolling.
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 */
export function openSheet(title, ...content) {
  const isNew = !sheet.open || page.querySelector("h2")?.textContent !== title;
  const close = { class: "close", "aria-label": "Close", onclick: closeSheet };
  const body = h("div", { class: "sheet-body", tabindex: 0 }, ...content);
  if (isNew) page.replaceChildren();
  patch(
    page,
    h("header", {}, h("h2", { id: "sheet-title" }, title), h("button", close, "×")),
    body,
  );
  if (!sheet.open) sheet.showModal();
  if (isNew) body.focus();
  redraw = undefined;
  question = "";
  placeToast();
}

/** @param {() => void} draw Opens a sheet, and is called again whenever the table changes. */
export function liveSheet(draw) {
  draw();
  redraw = draw;
}

export function refreshSheet() {
  if (sheet.open && redraw) liveSheet(redraw);
}

/**
 * A sheet of moves, which are valid only until the player's prompt changes.
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 */
export function questionSheet(title, ...content) {
  openSheet(title, ...content);
  question = title;
}

/** The sheet stays open, or a tap that is on its way would land on the table. */
export function withdrawQuestion() {
  if (!sheet.open || !question) return;
  const back = button("Back to the table", closeSheet, "primary");
  openSheet("The game has moved on", h("p", {}, `“${question}” is out of date.`), back);
}

/**
 * Asks for confirmation of something that cannot be undone.
 * @param {string} action
 * @param {string} warning
 * @param {() => unknown} act
 */
export function confirmFirst(action, warning, act) {
  const cancel = button("Never mind", closeSheet);
  openSheet(`${action}?`, h("p", {}, warning), sheetButton(action, act, "danger"), cancel);
}

export function closeSheet() {
  sheet.close();
}

/**
 * A button that closes the sheet, and then acts.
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

/** An open sheet dims all that is outside it, and hides it from screen readers. */
function placeToast() {
  const parent = sheet.open ? sheet : document.body;
  if (toast.parentNode !== parent) parent.append(toast, indicator);
}

let timer = 0;

/** @param {string} text A toast's text, or empty to hide it. */
export function notify(text) {
  toast.textContent = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => notify(""), TOAST_MS + MS_PER_LETTER * text.length);
}

/** @type {Set<{text: string}>} */
const waits = new Set();

/**
 * Shows a busy indicator until `work` is done. Of several, the oldest shows.
 * @template T
 * @param {string} text
 * @param {Promise<T>} work
 */
export function withBusyIndicator(text, work) {
  const wait = { text };
  const show = () => patch(indicator, [...waits][0]?.text);
  waits.add(wait);
  show();
  return work.finally(() => {
    waits.delete(wait);
    show();
  });
}

/** @param {string} text For screen readers only. */
export function announce(text) {
  byId("voice").replaceChildren(text);
}
