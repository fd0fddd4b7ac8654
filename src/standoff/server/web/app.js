import { guardAgainstDoubleTaps } from "standoff/kit/double-tap.js";
import { ApiError } from "./common/api.js";
import { showErrorPage } from "./common/error-page.js";

guardAgainstDoubleTaps();
window.addEventListener("popstate", () => location.reload());
// A page that comes back from the browser's cache would show an old table, and an old seat.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

async function route() {
  const query = new URLSearchParams(location.search);
  const tableId = query.get("t");
  if (tableId) return (await import("./table/table.js")).showTable(tableId, query.has("tv"));
  const deskId = query.get("desk");
  if (deskId !== null) return (await import("./desk/desk.js")).showDesk(deskId);
  const jobId = query.get("lab");
  if (jobId !== null) return (await import("./lab/lab.js")).showLab(jobId);
  const watched = query.get("watch");
  if (watched !== null) return (await import("./lab/watch.js")).showSimulatedGame(watched);
  return (await import("./front/home.js")).showHome(query.get("game"));
}

route().catch((error) => {
  if (error instanceof ApiError) return showErrorPage(error.message);
  showErrorPage("The page could not be loaded. Reload it to try again.");
  throw error;
});
