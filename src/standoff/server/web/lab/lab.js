// The Lab: change a rule, let bots play it thousands of times, and read who gains.

import { byId, loadStyle } from "standoff/kit/dom.js";
import { call } from "../api.js";
import { followJob } from "./job.js";
import { labForm } from "./lab-form.js";
import { myRuns } from "./runs.js";

/** @import { Game } from "standoff/kit/types.js" */

/** @param {string} jobId Empty for the form. */
export async function showLab(jobId) {
  /** @type {[Game[], unknown]} */
  const [games] = await Promise.all([
    call("games"),
    loadStyle(new URL("lab.css", import.meta.url)),
  ]);
  if (jobId) return followJob(games, jobId);
  document.title = "The Lab · Standoff";
  /** No reload, which would lose the job's token in a browser that stores nothing. */
  const enter = (/** @type {string} */ id) => {
    history.pushState(null, "", `?lab=${id}`);
    scrollTo(0, 0);
    return followJob(games, id);
  };
  byId("screen").replaceChildren(await myRuns(games), labForm(games, enter));
}
