// The moderator's desk: paste a post, see how it was read, apply it, and copy the reply.

import { button, byId, h, patch } from "standoff/kit/dom.js";
import { recall, remember } from "standoff/kit/memory.js";
import { notify } from "standoff/kit/overlay.js";
import { call } from "../api.js";
import { cover } from "../setup.js";
import { showTrouble } from "../trouble.js";
import { Client } from "./client.js";
import { inbox } from "./inbox.js";
import { messageTray, replyTray } from "./outbox.js";
import { showCorrection, showRewind, showSettings } from "./rulings.js";
import { seatTray } from "./seats.js";
import { showStart } from "./start.js";

/** @import { Link } from "./types.js" */

const NO_KEY =
  "This browser does not hold the key to that desk. Open its private link, " +
  "which is in its settings, or which `standoff forum link` prints.";

/** @param {string} id Empty for a new desk. */
export async function showDesk(id) {
  const style = h("link", { rel: "stylesheet", href: new URL("desk.css", import.meta.url).href });
  await new Promise((resolve, reject) => {
    document.head.append(Object.assign(style, { onload: resolve, onerror: reject }));
  });
  if (id) return sitDown(id, []);
  return showStart(async (made, links, warnings) => {
    history.pushState(null, "", `?desk=${made}`);
    await sitDown(made, links);
    scrollTo(0, 0);
    notify(warnings.join(" "));
  });
}

/**
 * @param {string} id
 * @param {Link[]} links
 */
async function sitDown(id, links) {
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  history.replaceState(null, "", location.pathname + location.search);
  const token = given ?? recall(`desk:${id}`);
  if (!/^[\w-]+$/.test(token)) return showTrouble(NO_KEY);
  const path = `tables/${encodeURIComponent(id)}`;
  const client = new Client(await call(`${path}/desk`, { token }), token);
  const seat = recall(`seat:${id}`);
  if (seat && (await call(`${path}/summary`, { token: seat }).catch(() => false))) {
    return showTrouble("This browser holds a seat in that game, so it cannot also moderate it.");
  }
  remember(`desk:${id}`, token);
  client.links = links;

  const reply = replyTray(client);
  const messages = messageTray(client);
  function showWhatIsDue() {
    const next = client.desk.reply.due ? reply : messages;
    /** @type {HTMLElement | null} */ (next.querySelector(".primary"))?.focus();
  }
  byId("screen").replaceChildren(
    h(
      "div",
      { class: "desk" },
      masthead(client),
      h("div", { class: "column" }, inbox(client, showWhatIsDue), seatTray(client)),
      h("div", { class: "column outgoing" }, reply, messages),
    ),
  );
  client.redraw();
  client.follow(() => showTrouble(NO_KEY));
}

/** @param {Client} client */
function masthead(client) {
  const element = h("header", { class: "masthead" });
  client.watchers.add(() => {
    const { id, game, title, status, paused, over, roster, reply } = client.desk;
    const due = Number(reply.due) + client.owed;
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
