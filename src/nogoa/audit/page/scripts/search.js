// The search box. It offers what the file holds, and a choice becomes an exact filter.

import { go, listAddress } from "./address.js";
import {
  bareId,
  findTerm,
  geneName,
  genes,
  lazy,
  NONE,
  rows,
  sources,
  splitIds,
  termId,
  termName,
  terms,
} from "./data.js";
import { byId, fill, h, number } from "./dom.js";
import { CODE_NAMES } from "./parts.js";

const AT_A_TIME = 12;
const MOST_SORTED = 200;
const BY_NAME = new Intl.Collator("en", { numeric: true });
const [EXACT, SYNONYM, START, INSIDE, NO_MATCH] = [0, 1, 2, 3, 4];

export const citedIds = lazy(() => {
  const cited = new Set(sources);
  for (const text of [...rows.reference.values, ...rows.with_from.values])
    for (const id of splitIds(text)) cited.add(id);
  return [...cited];
});

/** All that matches, closest first. Each is a function that gives its kind, label, detail and filter. */
function matches(query) {
  const wanted = query.toLowerCase();
  const pattern = new RegExp(query.replace(/[^\w\s]/g, "\\$&"), "i");
  const tiers = [[], [], [], []];
  const closeness = (text) => {
    if (!pattern.test(text)) return NO_MATCH;
    const lower = text.toLowerCase();
    return lower === wanted ? EXACT : lower.startsWith(wanted) ? START : INSIDE;
  };
  const idCloseness = (id) => (pattern.test(id) ? Math.min(closeness(id), closeness(bareId(id))) : NO_MATCH);
  const offer = (tier, describe) => {
    if (tier === EXACT && describe().label === query) tiers[EXACT].unshift(describe);
    else tiers[tier]?.push(describe);
  };

  for (const evidence of rows.code.values) {
    if (closeness(evidence) > EXACT) continue;
    offer(EXACT, () => ({ kind: "Evidence", label: evidence, detail: CODE_NAMES.get(evidence), filter: { evidence } }));
  }
  genes.id.forEach((id, gene) => {
    const synonyms = pattern.test(genes.synonyms[gene]) ? genes.synonyms[gene].split("|") : [];
    const byName = Math.min(closeness(genes.symbol[gene]), idCloseness(id));
    const bySynonym = Math.min(...synonyms.map((synonym) => Math.max(closeness(synonym), SYNONYM)));
    const tier = Math.min(byName, bySynonym, Math.max(closeness(genes.description[gene]), INSIDE));
    if (tier === NO_MATCH) return;
    const also = bySynonym < byName ? `also ${synonyms.find((one) => closeness(one) <= bySynonym)} · ` : "";
    offer(tier, () => ({
      kind: "Gene",
      label: geneName(gene),
      detail: also + (genes.description[gene] || id),
      filter: { gene: id },
    }));
  });
  const typedTerm = /^GO[:_]\d+$/i.test(query) ? findTerm(query) : NONE;
  terms.name.forEach((name, term) => {
    const tier = term === typedTerm ? EXACT : closeness(name);
    if (tier === NO_MATCH || !terms.used[term]) return;
    offer(tier, () => ({ kind: "Term", label: termName(term), detail: termId(term), filter: { term: termId(term) } }));
  });
  for (const by of rows.assigned_by.values) offer(closeness(by), () => ({ kind: "Group", label: by, filter: { by } }));
  for (const source of citedIds()) {
    const tier = idCloseness(source);
    if (tier !== NO_MATCH)
      offer(Math.max(tier, SYNONYM), () => ({ kind: "Source", label: source, filter: { source } }));
  }
  if (tiers[START].length <= MOST_SORTED)
    tiers[START].sort((one, other) => BY_NAME.compare(one().label, other().label));
  return [].concat(...tiers);
}

const [searchBox, suggestions] = [byId("search"), byId("suggestions")];
let [offered, highlighted, offeredLimit] = [[], 0, AT_A_TIME];

function choose(position) {
  if (position === offeredLimit) {
    offeredLimit *= 4;
    return drawSuggestions();
  }
  if (!offered[position]) return;
  searchBox.value = "";
  searchBox.blur();
  go(listAddress({ show: "all", ...offered[position]().filter }));
}

function drawSuggestions() {
  const option = (position, ...content) =>
    h(
      "li",
      {
        id: `option-${position}`,
        role: "option",
        "aria-selected": String(position === highlighted),
        onclick: () => choose(position),
      },
      content,
    );
  const shown = offered.slice(0, offeredLimit).map((describe, position) => {
    const { kind, label, detail } = describe();
    return option(
      position,
      h("span.kind", null, kind),
      h("span", null, h("b", null, label), " ", h("span.soft", null, detail)),
    );
  });
  const rest = offered.length - shown.length;
  const open = document.activeElement === searchBox && searchBox.value.trim() !== "";
  fill(
    suggestions,
    shown,
    rest > 0 && option(offeredLimit, `${number(rest)} more match. Show more`),
    !offered.length && option(0, "No gene, term, source or evidence code in this file matches."),
  );
  suggestions.hidden = !open;
  searchBox.setAttribute("aria-expanded", open);
  searchBox.setAttribute("aria-activedescendant", `option-${highlighted}`);
  if (open) byId(`option-${highlighted}`).scrollIntoView({ block: "nearest" });
}

searchBox.addEventListener("input", () => {
  const query = searchBox.value.trim();
  [offered, highlighted, offeredLimit] = [query ? matches(query) : [], 0, AT_A_TIME];
  drawSuggestions();
});
searchBox.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Enter" && searchBox.value) choose(highlighted);
  if (!step) return;
  event.preventDefault();
  highlighted = (highlighted + step + suggestions.children.length) % suggestions.children.length;
  drawSuggestions();
});
for (const change of ["focus", "blur"]) searchBox.addEventListener(change, drawSuggestions);
// A click must not take the focus from the box, which would close the list under the pointer.
suggestions.addEventListener("mousedown", (event) => event.preventDefault());
