// The filters, and the list that they leave.

import { addressOf, go, refined } from "./address.js";
import {
  annotations,
  checkTitle,
  findGene,
  findTerm,
  geneName,
  isError,
  labelOf,
  NONE,
  rows,
  symbolOf,
  sources,
  termName,
  violationsOf,
  violationTitle,
} from "./data.js";
import { VERDICTS } from "./decisions.js";
import { button, byId, count, fill, h, number, select } from "./dom.js";
import { entryAddress, entryVerdict, membersOf } from "./entries.js";
import { FILTER_NAMES, matching, SCOPES } from "./filters.js";
import { errorOf, extent, reach } from "./groups.js";
import { BRANCH_NAMES, codeTags, levelTag, newTag, verdictMark } from "./parts.js";

const PAGE_SIZE = 30;

const choices = (values) =>
  values
    .filter(Boolean)
    .sort()
    .map((value) => [value, value]);
const MENUS = [
  ["queue", "Queue", choices(annotations.queue.values)],
  ["cause", "Cause", choices(annotations.cause.values)],
  ["evidence", "Evidence", choices(rows.code.values)],
  ["branch", "Branch", [...BRANCH_NAMES]],
  ["by", "Assigned by", choices(rows.assigned_by.values)],
  [
    "new",
    "Age",
    annotations.new.values.some(Boolean)
      ? [
          ["yes", "New in this release"],
          ["no", "In the last release too"],
        ]
      : [],
  ],
  ["decision", "Decision", ["undecided", ...VERDICTS].map((verdict) => [verdict, verdict])],
];
const orElse = (find, name) => (id) => (find(id) === NONE ? id : name(find(id)));
const CHIPS = { gene: orElse(findGene, geneName), term: orElse(findTerm, termName), source: String, check: checkTitle };

export function drawFilters(view) {
  const menu = (name, label, options) => {
    const value = view[name] ?? "";
    // An address can name a value that this file lacks, and the filter must still show.
    const all = options.some(([key]) => key === value) ? options : [...options, [value, value]];
    const control = select(`filter-${name}`, label, all, value, (chosen) => go(refined({ [name]: chosen })));
    control.classList.toggle("set", value !== "");
    return control;
  };
  const active = FILTER_NAMES.filter((name) => view[name]);
  const unfold = () => byId("unfold").setAttribute("aria-expanded", byId("filters").classList.toggle("unfolded"));
  fill(
    byId("filters"),
    menu("show", "Show", SCOPES),
    button(`Filters${active.length ? ` (${active.length})` : ""}`, unfold, {
      id: "unfold",
      "aria-expanded": String(byId("filters").matches(".unfolded")),
    }),
    Object.keys(CHIPS)
      .filter((name) => view[name])
      .map((name) =>
        h(
          "a.chip",
          { href: refined({ [name]: "" }), title: `Remove the filter on this ${name}` },
          `${name}: ${CHIPS[name](view[name])} ×`,
        ),
      ),
    h(
      "span.menus",
      null,
      MENUS.filter(([name, , options]) => view[name] || options.length > 1).map(([name, label, options]) =>
        menu(name, label, [["", label], ...options]),
      ),
      active.length > 0 && h("a", { href: addressOf({ view: "list", group: view.group }) }, "Clear"),
    ),
  );
}

/** An entry's name, its subject, and a line about it. */
function summary(entry, view) {
  const { kind, annotation } = entry;
  const members = membersOf(entry);
  if (kind === "broken")
    return [count(violationsOf(NONE).length, "broken line"), "", h("span.tag.error", null, "error")];
  if (kind === "source") return [sources[entry.source], termName(entry.term), reach(members)];
  if (kind === "error")
    return [
      ...extent(members),
      [levelTag(members[0]), " ", annotations.cause.at(members[0]) || violationTitle(errorOf(entry))],
    ];
  const [warning] = violationsOf(annotation);
  const cause = annotations.cause.at(annotation) || (warning !== undefined && violationTitle(warning));
  const tagged = isError(annotation) || ["all", "warnings"].includes(view.show);
  return [
    symbolOf(annotation),
    labelOf(annotation),
    [tagged && levelTag(annotation), newTag(annotation), codeTags(annotation), " ", cause],
  ];
}

function listItem(view, entry, position, isOpen, takesTab) {
  const [name, subject, line] = summary(entry, view);
  return h(
    "li",
    null,
    h(
      "a",
      {
        id: `entry-${position}`,
        href: entryAddress(entry),
        "aria-current": isOpen && "true",
        tabindex: takesTab ? 0 : -1,
      },
      h("span.what", null, h("b", null, name), " ", subject),
      verdictMark(entryVerdict(entry)),
      h("span.soft", null, line),
    ),
  );
}

/** Says so if the same filters find more among all annotations. */
function beyondScope(view, total) {
  const filtered = view.show !== "all" && FILTER_NAMES.some((name) => view[name]);
  const all = filtered ? matching({ ...view, show: "all" }).length : total;
  return all > total && [" · ", h("a", { href: refined({ show: "all" }) }, `${number(all)} in the whole file`)];
}

export function drawTally(view, { entries, total }) {
  const grouped =
    entries.length !== total && ` in ${number(entries.length)} ${entries.length === 1 ? "entry" : "entries"}`;
  fill(byId("tally"), count(total, "annotation"), grouped, beyondScope(view, total));
}

export function drawList(view, entries, open, isListed) {
  const asked = view.page ? Math.floor(view.page) - 1 || 0 : Math.floor(open / PAGE_SIZE);
  const page = Math.max(0, Math.min(asked, Math.ceil(entries.length / PAGE_SIZE) - 1));
  const [first, last] = [page * PAGE_SIZE, Math.min((page + 1) * PAGE_SIZE, entries.length)];
  const tabStop = open >= first && open < last ? open : first;
  const turn = (label, step, possible) =>
    button(label, () => go(addressOf({ ...view, page: page + 1 + step })), { id: `turn${step}`, disabled: !possible });
  fill(
    byId("entries"),
    entries
      .slice(first, last)
      .map((entry, at) => listItem(view, entry, first + at, isListed && first + at === open, first + at === tabStop)),
    !entries.length && h("li.empty", null, "Nothing matches these filters."),
  );
  fill(
    byId("pager"),
    entries.length > PAGE_SIZE && [
      turn("Previous", -1, page > 0),
      `${number(first + 1)}–${number(last)} of ${number(entries.length)}`,
      turn("Next", 1, last < entries.length),
    ],
  );
  byId(`entry-${tabStop}`)?.scrollIntoView({ block: "nearest" });
}
