// The moderator's desk: paste a post, see how it was read, apply it, and copy the reply.

import { button, byId, h, loadStyle, patch } from "standoff/kit/dom.js";
import { notify } from "standoff/kit/overlay.js";
import { recall, remember } from "standoff/kit/storage.js";
import { callApi } from "../common/api.js";
import { showErrorPage } from "../common/error-page.js";
import { cover } from "../common/setup-form.js";
import { DeskClient } from "./client.js";
import { inbox } from "./inbox.js";
import { showNewDesk } from "./new-desk.js";
import { messagesPane, replyPane } from "./outbox.js";
import { playersPane } from "./players.js";
import { showCorrection, showRewind, showSettings } from "./tools.js";

/** @import { Link } from "./types.js" */

const NO_KEY =
  "This browser does not hold the key to that desk. Open its private link, " +
  "which is in its settings, or which `standoff forum link` prints.";

/** @param {string} id Empty for a new desk. */
export async function showDesk(id) {
  await loadStyle(new URL("desk.css", import.meta.url));
  if (id) return openDesk(id, []);
  return showNewDesk(async (made, links, warnings) => {
    history.pushState(null, "", `?desk=${made}`);
    await openDesk(made, links);
    scrollTo(0, 0);
    notify(warnings.join(" "));
  });
}

/**
 * @param {string} id
 * @param {Link[]} links
 */
async function openDesk(id, links) {
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  history.replaceState(null, "", location.pathname + location.search);
  const token = given ?? recall(`desk:${id}`);
  if (!/^[\w-]+$/.test(token)) return showErrorPage(NO_KEY);
  const path = `tables/${encodeURIComponent(id)}`;
  const client = new DeskClient(await callApi(`${path}/desk`, { token }), token);
  const seat = recall(`seat:${id}`);
  if (seat && (await callApi(`${path}/summary`, { token: seat }).catch(() => false))) {
    return showErrorPage("This browser holds a seat in that game, so it cannot also moderate it.");
  }
  remember(`desk:${id}`, token);
  client.links = links;

  const reply = replyPane(client);
  const messages = messagesPane(client);
  function focusNextCopyButton() {
    const next = client.desk.reply.due ? reply : messages;
    /** @type {HTMLElement | null} */ (next.querySelector(".primary"))?.focus();
  }
  byId("screen").replaceChildren(
    h(
      "div",
      { class: "desk" },
      deskHeader(client),
      h("div", { class: "column" }, inbox(client, focusNextCopyButton), playersPane(client)),
      h("div", { class: "column outgoing" }, reply, messages),
    ),
  );
  client.redraw();
  client.startPolling(() => showErrorPage(NO_KEY));
}

/** @param {DeskClient} client */
function deskHeader(client) {
  const element = h("header", { class: "desk-header" });
  client.listeners.add(() => {
    const { id, game, title, status, paused, over, roster, reply } = client.desk;
    const due = Number(reply.due) + client.unsentCount;
    document.title = `${due ? `(${due}) ` : ""}${title}: the desk · Standoff`;
    const record = { class: "button", href: `api/tables/${id}/record`, download: true };
    patch(
      element,
      cover(game),
      h(
        "div",
        {},
        h("h1", {}, title, h("small", {}, " by post")),
        h("p", { class: "status" }, paused ? "The game is paused." : status),
      ),
      h(
        "nav",
        { "aria-label": "The moderator's tools" },
        h("a", { class: "button", href: `?t=${id}`, target: "_blank" }, "Board"),
        roster !== null && button("Correct", () => showCorrection(client)),
        over && h("a", record, "Record"),
        button("Rewind", () => showRewind(client)),
        button("Settings", () => showSettings(client)),
      ),
      h("p", { class: "offline", role: "status" }, client.offline),
    );
  });
  return element;
}
