// The keyboard's shortcuts, and the help that lists them.

import { currentView } from "./address.js";
import { byId, h, showDialog, table } from "./dom.js";
import { saveDecisions } from "./files.js";
import { giveVerdict, openPublicPage, openSource, openTicket, step, undo } from "./review.js";

const inList = (act) => () => currentView().view === "list" && act();
const SHORTCUTS = new Map([
  ["j", ["Next in the list", inList(() => step(1))]],
  ["k", ["Previous in the list", inList(() => step(-1))]],
  ["w", ["The annotation is wrong", inList(() => giveVerdict("wrong"))]],
  ["r", ["The annotation is right", inList(() => giveVerdict("right"))]],
  ["u", ["Unsure", inList(() => giveVerdict("unsure"))]],
  ["n", ["Write a note. Enter or Esc leaves it", inList(() => byId("note")?.focus())]],
  ["z", ["Undo the last decision", undo]],
  ["g", ["All the genes to which its source gives the term", inList(openSource)]],
  ["o", ["Open its paper or source in a new tab", inList(openPublicPage)]],
  ["t", ["Write the ticket", inList(openTicket)]],
  ["s", ["Save the decisions to a file", saveDecisions]],
  ["/", ["Search", () => byId("search").focus()]],
  ["?", ["This help", showHelp]],
]);
// Single letters can clash with speech input and screen readers, so they can be turned off.
const shortcutSwitch = h("input", { type: "checkbox", checked: true });

export function showHelp() {
  showDialog(
    "Keys",
    table(["Key", "Does"], [...SHORTCUTS], ([key, [meaning]]) => [h("kbd", null, key), meaning]),
    h("p", null, h("label", null, shortcutSwitch, " Use these keys")),
  );
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || byId("dialog").open) return;
  let act;
  if (target.matches("input, textarea")) {
    if (key === "Escape" || (key === "Enter" && target.id === "note")) act = () => target.blur();
  } else if (target.closest("#entries") && (key === "ArrowDown" || key === "ArrowUp")) {
    act = () => step(key === "ArrowDown" ? 1 : -1);
  } else if (shortcutSwitch.checked && (!event.repeat || "jk".includes(key))) {
    act = SHORTCUTS.get(key.toLowerCase())?.[1];
  }
  if (!act) return;
  event.preventDefault();
  act();
});
