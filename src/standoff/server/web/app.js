import { reason } from "./api.js";
import { showHome } from "./home.js";
import { showTable, showTrouble } from "./table.js";

window.addEventListener("popstate", () => location.reload());

const tableId = new URLSearchParams(location.search).get("t");
if (tableId) showTable(tableId);
else showHome().catch((error) => showTrouble(reason(error)));
