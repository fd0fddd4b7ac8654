// What there is to post in the thread, and, kept well apart, what to send in private.

import { button, classes, h, patch } from "standoff/kit/dom.js";
import { notify } from "standoff/kit/overlay.js";
import { reason } from "../api.js";
import { copyable } from "./copying.js";
import { FORMATS, menu } from "./fields.js";

/** @import { Client } from "./client.js" */
/** @import { Letter, Overview, Player } from "./types.js" */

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

/** @param {Overview} desk */
function webhookNote({ webhook, webhook_due, webhook_trouble }) {
  if (webhook_trouble) {
    return h("p", { class: "trouble", role: "alert" }, `The webhook is behind. ${webhook_trouble}`);
  }
  const state = webhook_due ? "has yet to send the latest" : "has sent everything";
  return webhook && h("small", {}, `The webhook ${state}.`);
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
      webhookNote(client.desk),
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

  /** @param {Player} player */
  function seatLink({ name, link_due }) {
    const made = client.links.find(({ to }) => to === name);
    if (!made && !link_due) return null;
    const sent = () => client.attempt("desk/sent", { to: name, mark: made?.mark });
    /** @param {Event} event */
    async function renew({ currentTarget }) {
      // A second link would void the first.
      const key = /** @type {HTMLButtonElement} */ (currentTarget);
      key.disabled = true;
      await client.substitute({ player: name, plays: "browser" }).catch((e) => notify(reason(e)));
      key.disabled = false;
    }
    const how = { isCopied: () => !link_due, onCopy: sent };
    const again = { type: "button", class: "button primary", onclick: renew };
    const note = !link_due ? " link sent" : made ? " their seat's link" : " link not sent";
    return h(
      "li",
      { class: classes({ letter: true, secret: true, folded: !made, sent: !link_due }) },
      h("h3", {}, "To ", h("bdi", {}, name), h("small", {}, note)),
      made
        ? copyable([made.link], `the link for ${name}`, how)
        : h("button", { ...again, "aria-label": `New link for ${name}` }, "New link"),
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
    const { owed } = client;
    const links = client.desk.players.flatMap((player) => seatLink(player) ?? []);
    const badge = classes({ badge: true, fresh: owed });
    element.hidden = messages.length + links.length === 0;
    patch(
      element,
      h(
        "header",
        {},
        h("h2", { id: "messages-title" }, "In private"),
        h("span", { class: badge }, owed ? `${owed} to send` : "All sent"),
      ),
      h("ul", {}, links, shown.map(envelope)),
      listed.size < messages.length &&
        button(showsAll ? "Show fewer" : "Show everyone's last message", toggle, "quiet"),
    );
  }
  client.watchers.add(draw);
  return element;
}
