// All that is needed now and then: people, links, pausing, leaving, and preferences.

import { button, capitalised, h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { recall } from "standoff/kit/memory.js";
import { closeSheet, confirmFirst, openSheet } from "standoff/kit/overlay.js";
import { PREFERENCES, prefer, preferred } from "standoff/kit/preferences.js";
import { tiles } from "../setup.js";
import { forgetToken } from "../tokens.js";
import { showMoves } from "./help.js";
import { invitation } from "./invitation.js";
import { botsField, showPeople, standIn } from "./people.js";
import { seal } from "./seal.js";
import { showOwnLink } from "./seat-link.js";
import { summon } from "./signals.js";
import { tvLink } from "./tv.js";

/** @import { Preference } from "standoff/kit/preferences.js" */
/** @import { Sitting } from "./sitting.js" */

/** @type {(art: string, label: string, act: () => unknown) => HTMLElement} */
const item = (art, label, act) => button([icon(art), label], act);

/** @param {Sitting} sitting */
export function showMenu(sitting) {
  const { about, me, hosting, tv } = sitting;
  const playing = about.status === "playing";
  const closing = (/** @type {() => unknown} */ act) => () => {
    closeSheet();
    act();
  };
  const pause = closing(() => sitting.askAsHost("pause", { on: !about.paused }));
  const orders = async () => (await import("../desk/orders.js")).showOrders(sitting);
  const onTv = tvLink(sitting);
  onTv.prepend(icon("tv"));
  const items = [
    me && playing && item("log", "All my moves", () => showMoves(sitting)),
    me && playing && about.moderator && item("clock", "Standing orders", orders),
    item("people", hosting ? "Manage players" : "Players", () => showPeople(sitting)),
    hosting && playing && item("pause", about.paused ? "Resume" : "Pause", pause),
    item("chat", "Invite", () => openSheet("Invite someone", invitation(about))),
    tv ? h("a", { class: "button", href: `?t=${about.id}` }, icon("tv"), "Leave TV mode") : onTv,
    me && item("phone", "Move to another device", () => showOwnLink(sitting)),
    item("seal", "Fair shuffle", () => openSheet("A fair shuffle", seal(sitting))),
    me &&
      playing &&
      !me.stand_in &&
      item(
        "bot",
        "Let a bot play for me",
        closing(() => standIn(sitting, me, true)),
      ),
    me && item("door", "Leave the table", () => leave(sitting)),
  ];
  const keys = /** @type {Preference[]} */ (Object.keys(PREFERENCES));
  const offered = keys.filter((key) => key !== "vibration" || "vibrate" in navigator);
  const bots = hosting && playing && about.people.some(({ bot }) => bot) && botsField(sitting);
  openSheet("Menu", h("div", { class: "menu" }, items), bots, offered.map(preference));
}

/** @param {Preference} key */
function preference(key) {
  const { title, choices } = PREFERENCES[key];
  /** @type {[string, string][]} */
  const options = choices.map((choice) => [choice, capitalised(choice)]);
  return tiles(title, key, options, preferred(key), (choice) => {
    prefer(key, choice);
    if (key !== "motion" && choice !== "off") summon("turn");
  });
}

/** @param {Sitting} sitting */
function leave(sitting) {
  const { id, token, me, about } = sitting;
  const warning =
    about.status === "playing"
      ? "A bot takes your seat for good. For a break, let a bot play for you instead."
      : "You give up your seat for the rest of the night.";
  confirmFirst("Leave the table", warning, async () => {
    if (!(await sitting.ask(`people/${me?.place}/remove`, {}))) return;
    // A host who leaves is the host no more.
    if (me?.host) forgetToken(id, recall(`host:${id}`));
    forgetToken(id, token);
    location.assign("./");
  });
}
