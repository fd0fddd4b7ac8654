// The outgoing panes: the public reply, and the private messages, which are kept well apart.

import { button, classes, h, patch } from "standoff/kit/dom.js";
import { notifyError } from "../common/api.js";
import { dropdown } from "../common/fields.js";
import { copyable } from "./clipboard.js";
import { FORMATS } from "./tools.js";

/** @import { DeskClient } from "./client.js" */
/** @import { DeskState, Message, Player } from "./types.js" */

/** A message counts as sent once all its parts have been copied. */
class CopyTracker {
  /** @type {Map<string | null, Set<string>>} */
  #copied = new Map();
  #client;

  /** @param {DeskClient} client */
  constructor(client) {
    this.#client = client;
  }

  /** @param {Message} message */
  async sent({ to, mark }) {
    await this.#client.changeOrNotify("desk/sent", { to, mark });
    this.#copied.delete(to);
  }

  /**
   * @param {Message} message
   * @param {string} what
   */
  parts(message, what, folded = false) {
    const copied = this.#copied.get(message.to) ?? new Set();
    /** @param {number} at */
    const isCopied = (at) => !message.due || copied.has(message.parts[at] ?? "");
    /** @param {number} at */
    const onCopy = (at) => {
      if (!message.due) return;
      this.#copied.set(message.to, copied.add(message.parts[at] ?? ""));
      if (message.parts.every((part) => copied.has(part))) this.sent(message);
      else this.#client.redraw();
    };
    return copyable(message.parts, what, { folded, isCopied, onCopy });
  }
}

/** @param {DeskState} desk */
function webhookNote({ webhook, webhook_due, webhook_trouble }) {
  if (webhook_trouble) {
    return h("p", { class: "error", role: "alert" }, `The webhook is behind. ${webhook_trouble}`);
  }
  const state = webhook_due ? "has yet to send the latest" : "has sent everything";
  return webhook && h("small", {}, `The webhook ${state}.`);
}

/** @param {DeskClient} client */
export function replyPane(client) {
  const tracker = new CopyTracker(client);
  const state = h("span", { role: "status" });
  const body = h("div", { class: "message" });
  const format = dropdown("format", FORMATS);
  format.onchange = () => client.changeOrNotify("desk/settings", { format: format.value });
  const again = h("input", { type: "checkbox" });
  again.onchange = () => {
    client.again = again.checked;
    client.refresh().catch(() => {
      client.again = again.checked = !again.checked;
    });
  };

  client.listeners.add(() => {
    const { reply } = client.desk;
    format.value = client.desk.format;
    state.className = classes({ badge: true, fresh: reply.due });
    patch(state, reply.due ? "New" : "Posted");
    patch(
      body,
      tracker.parts(reply, "the reply"),
      reply.due && button("Mark as posted", () => tracker.sent(reply), "quiet"),
      webhookNote(client.desk),
    );
  });
  return h(
    "section",
    { class: "paper pane reply", "aria-labelledby": "reply-title", tabindex: -1 },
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

/** @param {DeskClient} client */
export function messagesPane(client) {
  const tracker = new CopyTracker(client);
  const label = { "aria-labelledby": "messages-title" };
  const element = h("section", { class: "paper pane messages", ...label });
  /** Secrets stay folded until they are asked for. @type {Set<string | null>} */
  const unfolded = new Set();
  let showsAll = false;

  /** @param {Message} message */
  function privateMessage(message) {
    const { to, due } = message;
    const isOpen = unfolded.has(to);
    const onclick = () => {
      if (!unfolded.delete(to)) unfolded.add(to);
      draw();
    };
    const described = { "aria-expanded": isOpen, "aria-label": `Read the message to ${to}` };
    return h(
      "li",
      { class: classes({ message: true, secret: true, folded: !isOpen, sent: !due }) },
      h("h3", {}, "To ", h("bdi", {}, to), !due && h("small", {}, " sent")),
      button(isOpen ? "Hide" : "Read", onclick, "quiet", described),
      tracker.parts(message, `the message to ${to}`, !isOpen),
      isOpen && due && button("Mark as sent", () => tracker.sent(message), "quiet"),
    );
  }

  /** @param {Player} player */
  function seatLink({ name, link_due }) {
    const made = client.links.find(({ to }) => to === name);
    if (!made && !link_due) return null;
    const sent = () => client.changeOrNotify("desk/sent", { to: name, mark: made?.mark });
    /** @param {Event} event */
    async function renew({ currentTarget }) {
      // A second link would revoke the first.
      const key = /** @type {HTMLButtonElement} */ (currentTarget);
      key.disabled = true;
      await client.substitute({ player: name, plays: "browser" }).catch(notifyError);
      key.disabled = false;
    }
    const how = { isCopied: () => !link_due, onCopy: sent };
    const again = { class: "button primary", onclick: renew };
    const note = !link_due ? " link sent" : made ? " their seat's link" : " link not sent";
    return h(
      "li",
      { class: classes({ message: true, secret: true, folded: !made, sent: !link_due }) },
      h("h3", {}, "To ", h("bdi", {}, name), h("small", {}, note)),
      made
        ? copyable([made.link], `the link for ${name}`, how)
        : h("button", { ...again, "aria-label": `New link for ${name}` }, "New link"),
    );
  }

  /** Copied messages stay listed until a new one comes, so that no button moves under a tap. */
  const listed = new Set();
  function draw() {
    const { messages } = client.desk;
    const due = messages.filter((message) => message.due);
    if (due.some(({ to }) => !listed.has(to))) listed.clear();
    for (const { to } of due) listed.add(to);
    const shown = messages.filter(({ to }) => showsAll || listed.has(to));
    const toggle = () => {
      showsAll = !showsAll;
      draw();
    };
    const { unsentCount } = client;
    const links = client.desk.players.flatMap((player) => seatLink(player) ?? []);
    const badge = classes({ badge: true, fresh: unsentCount });
    element.hidden = messages.length + links.length === 0;
    patch(
      element,
      h(
        "header",
        {},
        h("h2", { id: "messages-title" }, "In private"),
        h("span", { class: badge }, unsentCount ? `${unsentCount} to send` : "All sent"),
      ),
      h("ul", {}, links, shown.map(privateMessage)),
      listed.size < messages.length &&
        button(showsAll ? "Show fewer" : "Show everyone's last message", toggle, "quiet"),
    );
  }
  client.listeners.add(draw);
  return element;
}
