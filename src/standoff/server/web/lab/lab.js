// The Lab: change a rule, let bots play it thousands of times, and read who gains.

import { byId, loadStyle } from "standoff/kit/dom.js";
import { callApi } from "../common/api.js";
import { myRuns } from "./history.js";
import { pollJob } from "./job.js";
import { labForm } from "./lab-form.js";

/** @import { Game } from "../common/types.js" */

/** @param {string} jobId Empty for the form. */
export async function showLab(jobId) {
  /** @type {[Game[], unknown]} */
  const [games] = await Promise.all([
    callApi("games"),
    loadStyle(new URL("lab.css", import.meta.url)),
  ]);
  if (jobId) return pollJob(games, jobId);
  document.title = "The Lab · Standoff";
  /** No reload, which would lose the job's token in a browser that stores nothing. */
  const openJob = (/** @type {string} */ id) => {
    history.pushState(null, "", `?lab=${id}`);
    scrollTo(0, 0);
    return pollJob(games, id);
  };
  byId("screen").replaceChildren(await myRuns(games), labForm(games, openJob));
}
