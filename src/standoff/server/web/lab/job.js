// One job: its progress, and then its report.

import { button, byId, capitalised, counted, h, list, patch } from "standoff/kit/dom.js";
import { ApiError, callApi, errorMessage, notifyError } from "../common/api.js";
import { gameHeader } from "../common/setup-form.js";
import { savePlan, tokenOf } from "./history.js";
import { figures, nextSteps, verdict } from "./report.js";

/** @import { Game } from "../common/types.js" */
/** @import { Job } from "./types.js" */

const POLL_MS = 500;
// The first games of a job say little about its speed.
const WARM_UP_SECONDS = 2;

/** @param {number} count */
const formatCount = (count) => count.toLocaleString("en");

/**
 * @param {Game[]} games
 * @param {string} id
 */
export async function pollJob(games, id) {
  const panel = h("section", { class: "paper panel lab-job" });
  const timeLeft = timeLeftEstimator();
  /** @type {Job | undefined} */
  let job;
  for (; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
    let offline = false;
    try {
      // A plan may hold a pack, so it is fetched only once.
      job = { ...job, ...(await callApi(`lab/jobs/${encodeURIComponent(id)}?brief=${!!job}`)) };
    } catch (error) {
      offline =
        error instanceof ApiError && ([0, 429].includes(error.status) || error.status >= 500);
      if (!offline || !job) return showMissing(errorMessage(error));
    }
    const known = /** @type {Job} */ (job);
    const game = /** @type {Game} */ (games.find((one) => one.id === known.game));
    if (known.status !== "queued" && known.status !== "running") return showFinished(game, known);
    patch(
      panel,
      heading(game, known),
      progress(known, offline ? "Reconnecting…" : timeLeft(known)),
    );
    document.title = `${Math.floor((100 * known.done) / known.total)}% · The Lab · Standoff`;
    if (!panel.isConnected) showScreen(panel);
  }
}

/** @param {...HTMLElement} parts */
function showScreen(...parts) {
  byId("screen").replaceChildren(...parts);
  byId("screen").querySelector("h1")?.focus({ preventScroll: true });
}

/**
 * @param {Game} game
 * @param {Job} job
 */
function heading(game, { plan, changes }) {
  const style = Object.keys(game.presets).length > 1 && plan.preset?.replaceAll("_", " ");
  const facts = [style && `${capitalised(style)} style`, counted(plan.players, "player")];
  return gameHeader(
    game,
    h("h1", { tabindex: -1 }, game.title),
    h("p", {}, facts.filter(Boolean).join(" · ")),
    changes.length > 0 && list("ul", { class: "tags", "aria-label": "What changes" }, changes),
  );
}

/**
 * @param {Job} job
 * @param {string} note
 */
function progress({ id, status, ahead, done, total, stage, stopping }, note) {
  let words = `${stage}…`;
  if (stopping) words = "Stopping…";
  else if (status === "queued" && ahead) words = `Waiting for ${counted(ahead, "other job")}…`;
  const token = tokenOf(id);
  const cancel = () => callApi(`lab/jobs/${id}/cancel`, { body: {}, token }).catch(notifyError);
  return [
    h("p", { class: "stage", role: "status" }, words),
    h("progress", { "aria-label": "Games played", max: total, value: done || null }),
    h(
      "p",
      { class: "tally" },
      h("span", {}, `${formatCount(done)} of ${formatCount(total)} games`),
      h("span", {}, note),
    ),
    h("small", {}, "You can leave this page: the job goes on, and the Lab lists it."),
    token && button(done ? "Stop and report" : "Cancel", cancel),
  ];
}

/** @returns {(job: Job) => string} */
function timeLeftEstimator() {
  let since = { at: 0, done: 0, stage: "" };
  return ({ done, total, stage }) => {
    const now = performance.now() / 1000;
    if (stage !== since.stage) since = { at: now, done, stage };
    if (now - since.at < WARM_UP_SECONDS || done === since.done) return "";
    const left = ((total - done) * (now - since.at)) / (done - since.done);
    if (left > 90) return `about ${Math.round(left / 60)} minutes left`;
    return `about ${5 * Math.max(1, Math.round(left / 5))} seconds left`;
  };
}

/**
 * @param {Game} game
 * @param {Job} job
 */
function showFinished(game, job) {
  const reported = job.status === "done";
  document.title = `${reported ? "Report" : capitalised(job.status)} · The Lab · Standoff`;
  const again = { class: "button", href: "?lab", onclick: () => savePlan(job.plan) };
  const back = h("a", again, reported ? "Change and run again" : "Back to the Lab");
  if (!reported) {
    const why = job.detail ?? "This job was cancelled before it had anything to report.";
    const words = h("p", { class: job.detail ? "trouble" : "" }, why);
    return showScreen(
      h("section", { class: "paper panel lab-job" }, heading(game, job), words, back),
    );
  }
  const left = h("div", { class: "setup" }, heading(game, job), verdict(job));
  const top = h("section", { class: "paper panel lab-report" }, left, nextSteps(game, job, back));
  showScreen(top, figures(job));
}

/** @param {string} why */
function showMissing(why) {
  document.title = "The Lab · Standoff";
  showScreen(
    h(
      "section",
      { class: "paper panel lab-job" },
      h("h1", { tabindex: -1 }, "The Lab"),
      h("p", { class: "error" }, why),
      h("a", { class: "button primary", href: "?lab" }, "Back to the Lab"),
    ),
  );
}
