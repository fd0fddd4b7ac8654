import { reason } from "./api.js";
import { showHome } from "./home.js";
import { showTable, showTrouble } from "./table.js";

window.addEventListener("popstate", () => location.reload());

const query = new URLSearchParams(location.search);
const tableId = query.get("t");
if (tableId) showTable(tableId);
else showHome(query.get("game")).catch((error) => showTrouble(reason(error)));
