// A job's report: the verdict, what can be done with it, and the figures.

import { button, h } from "standoff/kit/dom.js";
import { openSheet } from "standoff/kit/overlay.js";
import { dropdown, field } from "../common/fields.js";
import { tableForm } from "../front/new-table.js";

/** @import { Game } from "../common/types.js" */
/** @import { Job, Variant } from "./types.js" */

// A link that describes its game outlives the job, but a pack can make it too long.
const MAX_LINK = 8000;

/** @param {Job} job */
export function verdict({ verdict: sentences, warnings, detail }) {
  const cautions = [...(detail ? [detail] : []), ...warnings];
  return h(
    "section",
    { class: "verdict" },
    h("h2", {}, "Verdict"),
    sentences.map((one) => h("p", {}, one)),
    cautions.map((one) => h("p", { class: "warning" }, h("b", {}, "Warning. "), one)),
  );
}

/**
 * @param {Game} game
 * @param {Job} job
 * @param {HTMLElement} back
 */
export function nextSteps(game, { id, plan, variants }, back) {
  /** @type {[number, string][]} */
  const labels = variants.map(({ title }, at) => [at, title]);
  const which = dropdown("variant", labels, plan.kind === "compare" ? 1 : 0);
  const rules = () => /** @type {Variant} */ (variants[which.selectedIndex]).rules;
  const { players, preset, bots, seed } = plan;
  const play = () => openSheet(game.title, tableForm(game, { players, preset, rules: rules() }));

  const number = h("input", { type: "number", min: 1, max: plan.games, value: 1, required: true });
  /** @param {Event} event */
  function watch(event) {
    event.preventDefault();
    const played = { number: number.valueAsNumber };
    const whole = JSON.stringify({
      game: game.id,
      players,
      preset,
      rules: rules(),
      bots,
      seed,
      ...played,
    });
    const short = JSON.stringify({ job: id, variant: which.selectedIndex, ...played });
    const fits = encodeURIComponent(whole).length <= MAX_LINK;
    location.assign(`?watch#${encodeURIComponent(fits ? whole : short)}`);
  }

  const files = ["html", "csv", "json"].map((ending) => {
    const href = `api/lab/jobs/${id}/report.${ending}`;
    return h("a", { class: "button", href, download: true }, ending.toUpperCase());
  });
  return h(
    "div",
    { class: "setup next-steps" },
    variants.length > 1 && field("Rules to play or watch", which),
    button("Play with these rules", play, "primary"),
    h(
      "form",
      { class: "row", onsubmit: watch },
      field(`Game, 1 to ${plan.games.toLocaleString("en")}`, number),
      h("button", { type: "submit", class: "button" }, "Watch it"),
    ),
    h("fieldset", {}, h("legend", {}, "Download the report"), h("div", { class: "row" }, files)),
    back,
  );
}

/**
 * The report's own page, less what this one says already. It is as tall as its content.
 * @param {Job} job
 */
export function figures({ id }) {
  const frame = h("iframe", {
    class: "figures",
    title: "The report's figures",
    sandbox: "allow-same-origin allow-top-navigation-by-user-activation",
    src: `api/lab/jobs/${id}/report.html?inline=true`,
  });
  frame.onload = () => {
    const body = frame.contentDocument?.body;
    if (!body) return;
    for (const part of body.querySelectorAll(":scope > header, h1, .verdict")) part.remove();
    body.style.background = "none";
    const fit = () => {
      frame.style.height = `${body.ownerDocument.documentElement.offsetHeight}px`;
    };
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(body);
    fit();
  };
  return frame;
}
