// The working view: a list, the entry that is open beside it, and the controls that decide on that entry.

import { addressOf, currentView, go } from "./address.js";
import { NONE, sources } from "./data.js";
import { decide, decisionOn, rowsCovered, setNote, undoDecision, verdictOn, VERDICTS } from "./decisions.js";
import { announce, button, byId, capitalised, distinct, fill, h, number, select, shortcut } from "./dom.js";
import { entryAddress, entryNamed, isSettled, sameEntry, scopesOf, sourcePairs } from "./entries.js";
import { listOf } from "./filters.js";
import { annotationDetail } from "./finding.js";
import { brokenDetail, errorDetail, sourceDetail } from "./groups.js";
import { publicLink } from "./links.js";
import { drawFilters, drawList, drawTally } from "./list.js";
import { showTicket } from "./ticket.js";

const DETAILS = {
  annotation: (entry) => annotationDetail(entry.annotation),
  error: errorDetail,
  source: sourceDetail,
  broken: brokenDetail,
};

// The list is made when its filters change, not after each decision, so that nothing moves under the pointer.
// `position` is the last place in it that was open: a link can open an entry that it does not hold.
const work = { filters: null, list: null, position: 0, entry: null, listed: false, scopes: [], scope: 0 };

export const forgetList = () => (work.filters = null);
const subjectsInScope = () => work.scopes[work.scope]?.subjects ?? [];
const shared = (values) => (distinct(values).length === 1 ? values[0] : undefined);
const ownVerdict = () => shared(subjectsInScope().map((subject) => decisionOn(subject)?.decision));
const openAt = (position) => go(entryAddress(work.list.entries[position]), { replace: true });

export function step(by) {
  const position = work.listed || by > 0 ? work.position + by : work.position;
  if (work.list.entries[position]) openAt(position);
}

/** Giving the same verdict again takes it back. */
export function giveVerdict(verdict) {
  const subjects = subjectsInScope();
  if (!subjects.length) return;
  const again = ownVerdict() === verdict;
  const [title, { entries }] = [byId("title").firstChild.textContent, work.list];
  decide(subjects, again ? "undecided" : verdict, entryAddress(work.entry));
  const advancing = !again && work.listed && isSettled(work.entry);
  const next = advancing ? entries.findIndex((entry, at) => at > work.position && !isSettled(entry)) : NONE;
  if (next === NONE) drawReview(currentView());
  else openAt(next);
  announce(
    h(
      "span",
      null,
      `${again ? "Taken back" : `Marked ${verdict}`}: ${title}.`,
      advancing && next === NONE && " That was the last in this list.",
    ),
    button(["Undo ", shortcut("z")], undo),
  );
}

export function undo() {
  const place = undoDecision();
  if (place) go(place, { replace: true });
  announce(place ? "Undone." : "There is nothing to undo.");
}

function withSource(act) {
  const [pair] = work.entry ? sourcePairs(work.entry) : [];
  if (pair) act(pair);
}
export const openSource = () => withSource((pair) => go(entryAddress(pair)));
export const openPublicPage = () => withSource(({ source }) => publicLink(sources[source]).click());
export const openTicket = () => withSource(showTicket);

function decisionBar() {
  const subjects = subjectsInScope();
  if (!subjects.length)
    return (
      work.entry.kind === "annotation" && h("p.soft", null, "A NOT annotation always stays, and takes no decision.")
    );
  const own = ownVerdict();
  const notes = subjects.map((subject) => decisionOn(subject)?.note ?? "");
  const note = h(
    "textarea",
    {
      id: "note",
      rows: 1,
      "aria-label": "Note",
      placeholder: shared(notes) === undefined ? "Replace their notes" : "Note",
      oninput: () => setNote(subjects, note.value),
    },
    shared(notes),
  );
  const rescope = (scope) => {
    work.scope = Number(scope);
    fill(byId("decide"), decisionBar());
  };
  const covered = verdictOn(subjects.flatMap(rowsCovered));
  const elsewhere =
    covered &&
    covered !== own &&
    (covered === "mixed"
      ? "Some of these lines have a decision of their own."
      : `Another decision makes this ${covered}.`);
  return [
    h(
      "div.verdicts",
      { role: "group", "aria-label": "The annotation is" },
      VERDICTS.map((verdict) =>
        button([capitalised(verdict), " ", shortcut(verdict[0])], () => giveVerdict(verdict), {
          id: verdict,
          class: verdict,
          "aria-pressed": String(own === verdict),
        }),
      ),
    ),
    work.scopes.length > 1
      ? select(
          "scope",
          "The decision applies to",
          work.scopes.map(({ label }, at) => [at, label]),
          work.scope,
          rescope,
        )
      : work.entry.kind !== "annotation" && h("span.scope", null, work.scopes[0].label),
    note,
    elsewhere && h("p.soft", null, elsewhere),
  ];
}

function drawDetail(view) {
  if (!work.entry) {
    for (const id of ["heading", "decide"]) fill(byId(id));
    return fill(
      byId("content"),
      view.open &&
        h(
          "p.notice",
          null,
          "This file does not hold what the address names. ",
          h("a", { href: addressOf({ ...view, open: "" }) }, "Show the list"),
        ),
    );
  }
  const { title, tags, subtitle, content } = DETAILS[work.entry.kind](work.entry);
  const { entries } = work.list;
  const arrow = (label, sign, by, possible) =>
    button(sign, () => step(by), { id: `step${by}`, "aria-label": label, title: label, disabled: !possible });
  fill(
    byId("heading"),
    h(
      "nav",
      { "aria-label": "Entries" },
      h("a.back", { href: addressOf({ ...view, open: "" }) }, "‹ List"),
      h(
        "span.soft",
        null,
        work.listed ? `${number(work.position + 1)} of ${number(entries.length)}` : "Not in this list",
      ),
      arrow("Previous (k)", "↑", -1, entries.length && (work.position > 0 || !work.listed)),
      arrow("Next (j)", "↓", 1, work.position + 1 < entries.length),
    ),
    h("h1", { id: "title" }, title),
    h("span.tags", null, tags),
    subtitle && h("p", null, subtitle),
  );
  fill(byId("decide"), decisionBar());
  fill(byId("content"), content);
  document.title = `${byId("title").textContent} · ${document.title.split(" · ").pop()}`;
}

export function drawReview(view) {
  const filters = addressOf({ ...view, open: "", page: "" });
  const refiltered = filters !== work.filters;
  if (refiltered) Object.assign(work, { filters, list: listOf(view), position: 0 });
  const { entries } = work.list;
  const entry = view.open ? entryNamed(view.open) : entries[work.position];
  const position = entry ? entries.findIndex((listed) => sameEntry(listed, entry)) : NONE;
  const moved = !entry || !work.entry || !sameEntry(entry, work.entry);
  Object.assign(work, { entry, listed: position !== NONE, scopes: entry ? scopesOf(entry) : [] });
  if (moved) work.scope = 0;
  if (work.listed) work.position = position;
  const inList = byId("entries").contains(document.activeElement);
  // Scrolling lays the page out, so it comes before all drawing and after it, and never in between.
  if (moved) byId("content").scrollTop = 0;
  if (refiltered) {
    drawFilters(view);
    drawTally(view, work.list);
  }
  drawDetail(view);
  drawList(view, entries, work.position, work.listed);
  if (inList) byId(`entry-${work.position}`)?.focus({ preventScroll: true });
  // With the focus nowhere, or in a list that a phone has hidden, the arrow keys should scroll the entry.
  if (view.open && !document.activeElement.offsetParent) byId("content").focus({ preventScroll: true });
}
