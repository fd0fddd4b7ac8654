import { byId, h } from "standoff/kit/dom.js";

/** @param {string} message Why the page cannot go on. It takes the whole screen. */
export function showTrouble(message) {
  document.title = "Standoff";
  byId("tools").replaceChildren();
  byId("screen").replaceChildren(
    h(
      "section",
      { class: "paper panel dead-end" },
      h("img", { src: "static/server/web/street.svg", alt: "" }),
      h("h1", {}, "No luck, stranger"),
      h("p", {}, message),
      h("a", { class: "button primary", href: "./" }, "To the front page"),
    ),
  );
}
