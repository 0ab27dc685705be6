// Every decision so far, and what has become of its annotation.

import { addressOf, go, listAddress } from "./address.js";
import { findGene, findTerm, NONE, termName } from "./data.js";
import { allDecisions, decide, rowsCovered } from "./decisions.js";
import { button, byId, count, h, number, select, table } from "./dom.js";
import { FILE_NAME, saveDecisions } from "./files.js";
import { verdictMark } from "./parts.js";

const OUTCOMES = ["Still in the file", "Fixed upstream", "No longer in the file", "The gene is not in the file"];

function outcomeOf(decision) {
  if (rowsCovered(decision).length) return OUTCOMES[0];
  if (decision.gene && findGene(decision.gene) === NONE) return OUTCOMES[3];
  return OUTCOMES[decision.decision === "wrong" ? 1 : 2];
}

/** Those that were taken back stay in the file, to overrule older copies, but are not shown. */
export const shownDecisions = () => allDecisions().filter(({ decision, note }) => decision !== "undecided" || note);

function ledgerLine(decision) {
  const { gene, symbol, term, term_name, source, outcome } = decision;
  const who = gene ? `${symbol || gene}${source && `, from ${source}`}` : `All from ${source}`;
  const open = gene ? `gene ${term} ${gene}` : `source ${term || "all"} ${source}`;
  const takeBack = () => {
    decide([{ gene, term, source }], "undecided", location.hash);
    go(location.hash, { replace: true });
  };
  return [
    verdictMark(decision.decision),
    outcome === OUTCOMES[0] ? h("a", { href: listAddress({ open }) }, who) : who,
    term ? (findTerm(term) === NONE ? term_name || term : termName(findTerm(term))) : "every term",
    decision.note,
    h("span.unbroken", null, decision.decided_at.slice(0, 10)),
    outcome === OUTCOMES[1] ? h("span.tag.right", null, outcome) : h("span.unbroken", null, outcome),
    decision.decision !== "undecided" && button("Take back", takeBack),
  ];
}

export function ledger(view) {
  const all = shownDecisions()
    .map((decision) => ({ ...decision, outcome: outcomeOf(decision) }))
    .sort((one, other) => other.decided_at.localeCompare(one.decided_at));
  const having = (value) => all.filter(({ decision, outcome }) => !value || decision === value || outcome === value);
  const options = ["", "wrong", "right", "unsure", ...OUTCOMES].map((value) => [
    value,
    `${value || "All"} (${number(having(value).length)})`,
  ]);
  const only = view.only ?? "";
  return [
    h(
      "div.lead",
      null,
      h("h1", null, count(all.length, "decision")),
      h(
        "div",
        null,
        button("Load a file", () => byId("load").click()),
        " ",
        button("Save to a file", saveDecisions, { class: "primary" }),
      ),
    ),
    h(
      "p",
      null,
      "Decisions are kept in this browser as you make them. Save them, and put ",
      h("code", null, FILE_NAME),
      " in the folder where you run the next audit. It will dismiss the right ones, take the wrong ones out of the cleaned file, ",
      "and say which of those upstream has fixed. Loading a file, or a dismissed.tsv, adds to what is here.",
    ),
    all.length > 0 &&
      h(
        "section.panel",
        null,
        select("only", "Show", options, only, (value) => go(addressOf({ view: "decisions", only: value }))),
        table(["Decision", "Gene or source", "Term", "Note", "Date", "Now", "Change"], having(only), ledgerLine, 100),
      ),
  ];
}
