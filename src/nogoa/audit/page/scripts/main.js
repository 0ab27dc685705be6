// Draws the view that the address names.

import { currentView } from "./address.js";
import { storage, unsavedCount } from "./decisions.js";
import { byId, fill, number } from "./dom.js";
import { loadDecisions, saveDecisions } from "./files.js";
import { showHelp } from "./keys.js";
import { ledger, shownDecisions } from "./ledger.js";
import { overview } from "./overview.js";
import { drawReview, forgetList } from "./review.js";
import { citedIds } from "./search.js";

const PAGE_TITLE = document.title;

function drawCounts() {
  const [decided, unsaved] = [shownDecisions().length, unsavedCount()];
  fill(byId("decided"), decided > 0 && number(decided));
  fill(byId("unsaved"), unsaved > 0 && number(unsaved));
  byId("save").classList.toggle("primary", unsaved > 0);
  byId("no-storage").hidden = storage.works;
}

function draw() {
  const view = currentView();
  const name = ["list", "decisions"].includes(view.view) ? view.view : "overview";
  const tab = name === "list" && view.group === "source" ? "sources" : name;
  for (const link of byId("tabs").children) link.setAttribute("aria-current", link.id === `tab-${tab}` && "page");
  document.title = PAGE_TITLE;
  document.body.dataset.view = name === "list" && view.open ? "entry" : name;
  if (name === "list") return drawReview(view);
  forgetList();
  fill(byId("sheet"), name === "decisions" ? ledger(view) : overview());
}

byId("save").addEventListener("click", saveDecisions);
byId("help").addEventListener("click", showHelp);
byId("load").addEventListener("change", async ({ target }) => {
  await loadDecisions([...target.files]);
  target.value = "";
  draw();
});
addEventListener("hashchange", draw);
addEventListener("decisions", drawCounts);
addEventListener("storage", draw);
addEventListener("beforeunload", (event) => !storage.works && unsavedCount() && event.preventDefault());
draw();
drawCounts();
// Made while the curator reads, so that the first search is as quick as the rest.
setTimeout(citedIds, 200);
