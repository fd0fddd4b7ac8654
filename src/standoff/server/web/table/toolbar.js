// The buttons along the top of a table.

import { classes, h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { showRules } from "./help.js";
import { showMenu } from "./menu.js";
import { toggleFullScreen } from "./tv.js";

/** @import { Room } from "./room.js" */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{art?: string, ready?: boolean, badge?: number, open?: boolean}} how
 */
export function tool(label, onclick, { art = label, ready, badge, open } = {}) {
  const style = classes({ tool: true, ready, "panel-toggle": open !== undefined });
  return h(
    "button",
    { type: "button", class: style, "aria-expanded": open, onclick },
    icon(art),
    label,
    Boolean(badge) && h("b", { class: "unread" }, badge, h("span", { class: "unseen" }, " new")),
  );
}

/**
 * Hint and Undo are never disabled: at the wrong moment, a tap is told why not. At a desk, only
 * the moderator takes moves back.
 * @param {Room} room
 */
export function toolbar(room) {
  const { sitting } = room;
  const { about, table, me, tv } = sitting;
  const menu = tool("Menu", () => showMenu(sitting));
  if (tv) {
    return [
      document.fullscreenEnabled && tool("Fill screen", toggleFullScreen, { art: "tv" }),
      menu,
    ];
  }
  const playing = me && about.status === "playing";
  /** @type {(label: string, name: "log" | "chat", badge?: number) => HTMLElement} */
  const panel = (label, name, badge) =>
    tool(label, () => room.toggle(name), { open: room.panel === name, badge });
  return [
    playing && tool("Hint", () => room.hint.ask()),
    playing &&
      !about.moderator &&
      tool("Undo", () => sitting.ask("undo", {}), { ready: table.can_undo }),
    panel("Chat", "chat", room.chat.countUnread()),
    about.status !== "lobby" && panel("Log", "log"),
    tool("Rules", () => showRules(sitting)),
    menu,
  ];
}
