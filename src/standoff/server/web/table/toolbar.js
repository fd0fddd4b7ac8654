// The buttons along the top of a table.

import { classes, h } from "standoff/kit/dom.js";
import { icon } from "standoff/kit/icons.js";
import { showRules } from "./help.js";
import { showMenu } from "./menu.js";
import { toggleFullScreen } from "./tv.js";

/** @import { TableScreen } from "./screen.js" */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{art?: string, ready?: boolean, badge?: number, open?: boolean}} how
 */
export function tool(label, onclick, { art = label, ready, badge, open } = {}) {
  const style = classes({ tool: true, ready, "panel-toggle": open !== undefined });
  return h(
    "button",
    { class: style, "aria-expanded": open, onclick },
    icon(art),
    label,
    Boolean(badge) && h("b", { class: "unread" }, badge, h("span", { class: "unseen" }, " new")),
  );
}

/**
 * Hint and Undo are never disabled: at the wrong moment, the server explains why not. At a desk,
 * only the moderator takes moves back.
 * @param {TableScreen} screen
 */
export function toolbar(screen) {
  const { client } = screen;
  const { info, table, me, tv } = client;
  const menu = tool("Menu", () => showMenu(client));
  if (tv) {
    return [
      document.fullscreenEnabled && tool("Fill screen", toggleFullScreen, { art: "tv" }),
      menu,
    ];
  }
  const playing = me && info.status === "playing";
  /** @type {(label: string, name: "log" | "chat", badge?: number) => HTMLElement} */
  const panel = (label, name, badge) =>
    tool(label, () => screen.toggle(name), { open: screen.panel === name, badge });
  return [
    playing && tool("Hint", () => screen.hint.request()),
    playing &&
      !info.moderator &&
      tool("Undo", () => client.request("undo", {}), { ready: table.can_undo }),
    panel("Chat", "chat", screen.chat.countUnread()),
    info.status !== "lobby" && panel("Log", "log"),
    tool("Rules", () => showRules(client)),
    menu,
  ];
}
