import { byId, h } from "standoff/kit/dom.js";

/** @param {string} message A fatal error, which replaces the whole screen. */
export function showErrorPage(message) {
  document.title = "Standoff";
  byId("tools").replaceChildren();
  byId("screen").replaceChildren(
    h(
      "section",
      { class: "paper panel error-page" },
      h("img", { src: "static/server/web/common/street.svg", alt: "" }),
      h("h1", {}, "No luck, stranger"),
      h("p", {}, message),
      h("a", { class: "button primary", href: "./" }, "To the front page"),
    ),
  );
}
