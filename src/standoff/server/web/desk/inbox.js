// The pane where the moderator pastes a post and picks its author.

import { classes, h, patch } from "standoff/kit/dom.js";
import { announce } from "standoff/kit/overlay.js";
import { field, textBox } from "../common/fields.js";
import { PreviewPane } from "./preview.js";

/** @import { DeskClient } from "./client.js" */

const MODERATOR = -1;

/**
 * @param {DeskClient} client
 * @param {() => void} applied
 */
export function inbox(client, applied) {
  const box = textBox("text", 6, "Paste it as it is: quotes, chat and all.");
  const secret = h("input", { type: "checkbox" });
  const secretLabel = h("label", { class: "check" }, secret, "It came as a private message");
  const authors = h("div", { class: "choices authors" });
  const previewPane = new PreviewPane(client, request, done, select);
  /** A seat, or the moderator with a deck list. @type {number | undefined} */
  let author;
  let isChosen = false;
  let version = 0;

  function request() {
    const text = box.value;
    if (!text.trim() || author === undefined) return null;
    if (author === MODERATOR) return { route: "desk/reshuffle", body: { text } };
    const name = client.desk.players[author]?.name;
    return { route: "desk/post", body: { author: name, text, private: secret.checked } };
  }

  function done() {
    box.value = "";
    isChosen = false;
    draw();
    announce(`Applied. ${client.desk.status}`);
    applied();
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  function select(start, end) {
    // A browser scrolls to the caret on focus, and not to a selection.
    box.setSelectionRange(start, start);
    box.focus();
    box.setSelectionRange(start, end);
  }

  /** @param {number} seat */
  function choose(seat) {
    [author, isChosen] = [seat, true];
    draw();
    previewPane.changed();
  }

  /**
   * @param {number} seat
   * @param {string} name
   * @param {string | false} note
   */
  function choice(seat, name, note) {
    const radio = { type: "radio", name: "author", value: seat, onchange: () => choose(seat) };
    const words = h("span", {}, h("bdi", {}, name), note && h("small", {}, note));
    return h(
      "label",
      { class: classes({ awaited: note === "awaited", out: note === "out" }) },
      h("input", radio),
      words,
    );
  }

  function draw() {
    const { desk } = client;
    const posting = desk.players.filter(({ plays }) => plays === "post");
    // A text that is in the box never changes its author by itself.
    if (!isChosen && !box.value) {
      author = (posting.find(({ awaited }) => awaited) ?? posting[0])?.seat;
      secret.checked = desk.sealed;
    }
    patch(
      authors,
      posting.map((one) => choice(one.seat, one.name, one.awaited ? "awaited" : one.out && "out")),
      desk.roster !== null && choice(MODERATOR, "Me", "a new deck list"),
    );
    for (const radio of authors.querySelectorAll("input")) {
      radio.checked = radio.value === String(author);
    }
    secretLabel.hidden = author === MODERATOR;
    element.hidden = desk.over || authors.children.length === 0;
    if (version !== desk.version) previewPane.recheck();
    version = desk.version;
  }

  box.oninput = () => previewPane.changed();
  secret.onchange = () => choose(author ?? 0);
  box.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) previewPane.apply();
  };
  const element = h(
    "section",
    { class: "paper pane inbox", "aria-labelledby": "inbox-title" },
    h("h2", { id: "inbox-title" }, "Paste a post"),
    h("fieldset", {}, h("legend", {}, "From"), authors),
    field("Text", box),
    secretLabel,
    previewPane.element,
  );
  client.listeners.add(draw);
  return element;
}
