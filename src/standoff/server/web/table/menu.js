// The table's menu: players, links, pausing, leaving, and preferences.

import { button, capitalised, h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { confirmFirst, openSheet, sheetButton } from "standoff/kit/overlay.js";
import { PREFERENCES, prefer, preferred } from "standoff/kit/preferences.js";
import { recall } from "standoff/kit/storage.js";
import { radioTiles } from "../common/setup-form.js";
import { forgetToken } from "../common/tokens.js";
import { alertPlayer } from "./alerts.js";
import { shuffleProof } from "./fair-shuffle.js";
import { showMoves } from "./help.js";
import { invitation } from "./invitation.js";
import { botsField, setStandIn, showPlayers } from "./players.js";
import { showOwnLink } from "./seat-link.js";
import { tvLink } from "./tv.js";

/** @import { Preference } from "standoff/kit/preferences.js" */
/** @import { TableClient } from "./client.js" */

/** @type {(iconName: string, label: string, action: () => unknown) => HTMLElement} */
const item = (iconName, label, action) => button([icon(iconName), label], action);

/** @param {TableClient} client */
export function showMenu(client) {
  const { info, me, isHost, tv } = client;
  const playing = info.status === "playing";
  const pause = () => client.requestAsHost("pause", { on: !info.paused });
  const orders = async () => (await import("../desk/orders.js")).showOrders(client);
  const onTv = tvLink(client);
  onTv.prepend(icon("tv"));
  const items = [
    me && playing && item("log", "All my moves", () => showMoves(client)),
    me && playing && info.moderator && item("clock", "Standing orders", orders),
    item("people", isHost ? "Manage players" : "Players", () => showPlayers(client)),
    isHost && playing && sheetButton([icon("pause"), info.paused ? "Resume" : "Pause"], pause),
    item("chat", "Invite", () => openSheet("Invite someone", invitation(info))),
    tv ? h("a", { class: "button", href: `?t=${info.id}` }, icon("tv"), "Leave TV mode") : onTv,
    me && item("phone", "Move to another device", () => showOwnLink(client)),
    item("seal", "Fair shuffle", () => openSheet("A fair shuffle", shuffleProof(client))),
    me &&
      playing &&
      !me.stand_in &&
      sheetButton([icon("bot"), "Let a bot play for me"], () => setStandIn(client, me, true)),
    me && item("door", "Leave the table", () => leave(client)),
  ];
  const keys = /** @type {Preference[]} */ (Object.keys(PREFERENCES));
  const offered = keys.filter((key) => key !== "vibration" || "vibrate" in navigator);
  const bots = isHost && playing && info.people.some(({ bot }) => bot) && botsField(client);
  openSheet("Menu", h("div", { class: "menu" }, items), bots, offered.map(preference));
}

/** @param {Preference} key */
function preference(key) {
  const { title, choices } = PREFERENCES[key];
  /** @type {[string, string][]} */
  const options = choices.map((choice) => [choice, capitalised(choice)]);
  return radioTiles(title, key, options, preferred(key), (choice) => {
    prefer(key, choice);
    if (key !== "motion" && choice !== "off") alertPlayer("turn");
  });
}

/** @param {TableClient} client */
function leave(client) {
  const { id, token, me, info } = client;
  const warning =
    info.status === "playing"
      ? "A bot takes your seat for good. For a break, let a bot play for you instead."
      : "You give up your seat for the rest of the night.";
  confirmFirst("Leave the table", warning, async () => {
    if (!(await client.request(`people/${me?.place}/remove`, {}))) return;
    // A host who leaves is the host no more.
    if (me?.host) forgetToken(id, recall(`host:${id}`));
    forgetToken(id, token);
    location.assign("./");
  });
}
