// The lab's local storage: this browser's jobs, and the last plan that it submitted.

import { h } from "standoff/kit/dom.js";
import { recall, remember, rememberedKeys } from "standoff/kit/storage.js";
import { ApiError, callApi } from "../common/api.js";
import { cover } from "../common/setup-form.js";

/** @import { Game } from "../common/types.js" */
/** @import { Job, Plan } from "./types.js" */

const SHOWN = 3;
const STATUS = {
  queued: "Waiting",
  running: "Running",
  done: "Report",
  cancelled: "Cancelled",
  failed: "Failed",
};

/** @param {Plan} plan */
export function savePlan(plan) {
  remember("lab-plan", JSON.stringify(plan));
}

/** @returns {Partial<Plan>} */
export function lastPlan() {
  try {
    return JSON.parse(recall("lab-plan")) ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {string} id
 * @param {string} token
 */
export function saveJob(id, token) {
  remember(`job:${id}`, `${Date.now()} ${token}`);
}

/** @param {string} id */
export function tokenOf(id) {
  return recall(`job:${id}`).split(" ")[1] ?? "";
}

/** @param {Game[]} games */
export async function myRuns(games) {
  const keys = rememberedKeys()
    .filter((key) => key.startsWith("job:"))
    .toSorted((a, b) => recall(b).localeCompare(recall(a)));
  for (const key of keys.slice(20)) remember(key, "");
  /** @type {(key: string) => Promise<Job[]>} */
  const fetchJob = (key) =>
    callApi(`lab/jobs/${key.slice("job:".length)}?brief=true`).then(
      (job) => [job],
      (error) => {
        if (error instanceof ApiError && error.status === 404) remember(key, "");
        return [];
      },
    );
  const jobs = (await Promise.all(keys.slice(0, SHOWN).map(fetchJob))).flat();
  const rows = jobs.map(({ id, game: gameId, changes, status }) => {
    const game = /** @type {Game} */ (games.find((one) => one.id === gameId));
    const about = changes.join(" · ") || "The rules as they stand";
    const words = h("span", {}, h("b", {}, game.title), h("small", {}, about));
    const link = { class: "paper", href: `?lab=${id}` };
    return h("li", {}, h("a", link, cover(game.id), words, h("em", {}, STATUS[status])));
  });
  const content = rows.length > 0 && [h("h2", {}, "My latest runs"), h("ul", {}, rows)];
  return h("section", { class: "my-tables my-runs" }, content);
}
