// What there is to post in the thread, and, kept well apart, what to send in private.

import { button, classes, h, patch } from "../kit/dom.js";
import { copyable } from "./copying.js";
import { FORMATS, menu } from "./fields.js";

/** @import { Client } from "./client.js" */
/** @import { Letter } from "./types.js" */

/** A letter counts as sent once all its parts have been copied. */
class Post {
  /** @type {Map<string | null, Set<string>>} */
  #copied = new Map();
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /** @param {Letter} letter */
  async sent({ to, mark }) {
    await this.#client.attempt("desk/sent", { to, mark });
    this.#copied.delete(to);
  }

  /**
   * @param {Letter} letter
   * @param {string} what
   */
  parts(letter, what, folded = false) {
    const copied = this.#copied.get(letter.to) ?? new Set();
    /** @param {number} at */
    const isCopied = (at) => !letter.due || copied.has(letter.parts[at] ?? "");
    /** @param {number} at */
    const onCopy = (at) => {
      if (!letter.due) return;
      this.#copied.set(letter.to, copied.add(letter.parts[at] ?? ""));
      if (letter.parts.every((part) => copied.has(part))) this.sent(letter);
      else this.#client.redraw();
    };
    return copyable(letter.parts, what, { folded, isCopied, onCopy });
  }
}

/** @param {Client} client */
export function replyTray(client) {
  const post = new Post(client);
  const state = h("span", { role: "status" });
  const body = h("div", { class: "letter" });
  const format = menu("format", FORMATS);
  format.onchange = () => client.attempt("desk/settings", { format: format.value });
  const again = h("input", { type: "checkbox" });
  again.onchange = () => {
    client.again = again.checked;
    client.refresh().catch(() => {
      client.again = again.checked = !again.checked;
    });
  };

  client.watchers.add(() => {
    const { reply } = client.desk;
    format.value = client.desk.format;
    state.className = classes({ badge: true, fresh: reply.due });
    patch(state, reply.due ? "New" : "Posted");
    patch(
      body,
      post.parts(reply, "the reply"),
      reply.due && button("Mark as posted", () => post.sent(reply), "quiet"),
    );
  });
  return h(
    "section",
    { class: "paper tray reply", "aria-labelledby": "reply-title", tabindex: -1 },
    h("header", {}, h("h2", { id: "reply-title" }, "For the thread"), state),
    body,
    h(
      "footer",
      {},
      h("label", { class: "field" }, h("span", { class: "unseen" }, "Format"), format),
      h("label", { class: "check" }, again, "Repeat what was last sent"),
    ),
  );
}

/** @param {Client} client */
export function messageTray(client) {
  const post = new Post(client);
  const label = { "aria-labelledby": "messages-title" };
  const element = h("section", { class: "paper tray messages", ...label });
  /** Secrets stay folded until they are asked for. @type {Set<string | null>} */
  const unfolded = new Set();
  let showsAll = false;

  /** @param {Letter} letter */
  function envelope(letter) {
    const { to, due } = letter;
    const isOpen = unfolded.has(to);
    const onclick = () => {
      if (!unfolded.delete(to)) unfolded.add(to);
      draw();
    };
    const fold = { type: "button", class: "button quiet", onclick, "aria-expanded": isOpen };
    return h(
      "li",
      { class: classes({ letter: true, secret: true, folded: !isOpen, sent: !due }) },
      h("h3", {}, "To ", h("bdi", {}, to), !due && h("small", {}, " sent")),
      h("button", { ...fold, "aria-label": `Read the message to ${to}` }, isOpen ? "Hide" : "Read"),
      post.parts(letter, `the message to ${to}`, !isOpen),
      isOpen && due && button("Mark as sent", () => post.sent(letter), "quiet"),
    );
  }

  /** @param {import("./types.js").Link} link */
  function seatLink({ to, link }) {
    return h(
      "li",
      { class: "letter secret" },
      h("h3", {}, "To ", h("bdi", {}, to)),
      h("small", {}, "Their link to their seat. It is shown only now."),
      copyable([link], `the link for ${to}`),
    );
  }

  /** Those copied since the last news stay in their places, so that no button moves under a tap. */
  const listed = new Set();
  function draw() {
    const { messages } = client.desk;
    const due = messages.filter((letter) => letter.due);
    if (due.some(({ to }) => !listed.has(to))) listed.clear();
    for (const { to } of due) listed.add(to);
    const shown = messages.filter(({ to }) => showsAll || listed.has(to));
    const toggle = () => {
      showsAll = !showsAll;
      draw();
    };
    const badge = classes({ badge: true, fresh: due.length });
    element.hidden = messages.length + client.links.length === 0;
    patch(
      element,
      h(
        "header",
        {},
        h("h2", { id: "messages-title" }, "In private"),
        h("span", { class: badge }, due.length ? `${due.length} to send` : "All sent"),
      ),
      h("ul", {}, client.links.map(seatLink), shown.map(envelope)),
      listed.size < messages.length &&
        button(showsAll ? "Show fewer" : "Show everyone's last message", toggle, "quiet"),
    );
  }
  client.watchers.add(draw);
  return element;
}
