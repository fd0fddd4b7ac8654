// The chat panel. A line also shows over its speaker's seat, and an announcement as a toast.

import { boxIn, button, classes, h } from "standoff/kit/dom.js";
import { announce, notify } from "standoff/kit/overlay.js";
import { recall, remember } from "standoff/kit/storage.js";
import { playTableSound } from "./alerts.js";
import { autoScroll } from "./log.js";

/** @import { ChatMessage } from "standoff/kit/types.js" */
/** @import { TableClient } from "./client.js" */

const BUBBLE_MS = 4500;
const BUBBLE_WIDTH = 150;
const MAX_LINES = 100;

export class Chat {
  lines = autoScroll(h("ul", { class: "chat-lines", "aria-label": "Chat lines", tabindex: 0 }));
  bubbles = h("div", { class: "bubbles", "aria-hidden": true });
  #input = h("input", { "aria-label": "Say something", placeholder: "Say something" });
  #controls = h("div", { class: "chat-controls" });
  element = h("section", { class: "chat", "aria-label": "Chat" }, this.lines, this.#controls);
  /** @type {number | undefined} The last line's number, once the chat has been shown. */
  #lastNumber;
  #read = 0;

  /** @param {TableClient} client */
  constructor(client) {
    this.client = client;
    this.#input.autocomplete = "off";
    this.#input.enterKeyHint = "send";
    const taunts = client.game.taunts.map((text) =>
      button(text, () => client.request("chat", { text })),
    );
    const send = h("button", { type: "submit", class: "button" }, "Send");
    this.#controls.append(
      h("div", { class: "taunts", role: "group", "aria-label": "Quick lines" }, taunts),
      h("form", { class: "row", onsubmit: (event) => this.#send(event) }, this.#input, send),
    );
  }

  show() {
    const { update, token, tv } = this.client;
    // A table that was restored from a backup has lost its newest lines.
    if (update.first && chatLength(update.chat) <= (this.#lastNumber ?? -1)) {
      this.lines.replaceChildren();
      this.#lastNumber = undefined;
    }
    const added = update.chat.filter(({ number }) => number > (this.#lastNumber ?? -1));
    this.lines.append(...added.map(chatLine));
    while (this.lines.childElementCount > MAX_LINES) this.lines.firstChild?.remove();
    // What came while the socket was down is listed as missed, and not announced.
    if (this.#lastNumber !== undefined && !update.first)
      for (const message of added) this.#announce(message);
    this.#lastNumber = added.at(-1)?.number ?? this.#lastNumber ?? -1;
    this.#controls.hidden = tv || !token;
  }

  /** Others' lines that this browser has not shown. Call it after the chat is laid out. */
  countUnread() {
    const { id, update, me, token } = this.client;
    const length = chatLength(update.chat);
    const visible = this.lines.offsetParent !== null && !document.hidden;
    // A spectator leaves nothing in storage. A restored table may have fewer lines than were read.
    this.#read = visible ? length : Math.min(length, Number(recall(`read:${id}`) || this.#read));
    if (token) remember(`read:${id}`, String(this.#read));
    const own = token ? (me?.place ?? null) : undefined;
    return update.chat.filter(
      ({ number, name, place }) => number >= this.#read && name !== null && place !== own,
    ).length;
  }

  /** @param {Event} event */
  async #send(event) {
    event.preventDefault();
    const text = this.#input.value;
    const sent = await this.client.request("chat", { text });
    // A rejected line stays in the box, to be edited or sent again.
    if (sent && this.#input.value === text) this.#input.value = "";
  }

  /** @param {ChatMessage} message */
  #announce({ name, place, text }) {
    const speaker = this.client.info.people.find((person) => person.place === place);
    const visible = this.lines.offsetParent !== null;
    if (name === null) return notify(text);
    const seat = this.bubbles.parentElement?.querySelector(`[data-seat="${speaker?.seat}"]`);
    if (seat) this.#bubble(seat, text);
    if (speaker?.you) return;
    if (seat || visible) announce(`${name} says: ${text}`);
    else notify(`${name}: ${text}`);
    playTableSound("chat");
  }

  /**
   * @param {Element} seat
   * @param {string} text
   */
  #bubble(seat, text) {
    const { x, y, width, height } = boxIn(seat, this.bubbles);
    const { clientWidth, clientHeight } = this.bubbles;
    const below = y < clientHeight / 4;
    const seatNumber = seat.getAttribute("data-seat");
    const attributes = { class: classes({ "chat-bubble": true, below }), "data-of": seatNumber };
    const bubble = h("p", attributes, h("span", {}, text));
    const middle = Math.max(
      BUBBLE_WIDTH / 2,
      Math.min(x + width / 2, clientWidth - BUBBLE_WIDTH / 2),
    );
    bubble.style.left = `${middle}px`;
    bubble.style.top = `${below ? y + height : y}px`;
    this.bubbles.querySelector(`[data-of="${seatNumber}"]`)?.remove();
    this.bubbles.append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }
}

/** @param {ChatMessage[]} chat Its last lines. */
export function chatLength(chat) {
  return (chat.at(-1)?.number ?? -1) + 1;
}

/** @param {ChatMessage} message */
export function chatLine({ name, text }) {
  if (name === null) return h("li", { class: "announced" }, text);
  return h("li", {}, h("b", {}, h("bdi", {}, name), ": "), h("bdi", {}, text));
}
