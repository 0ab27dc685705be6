// Findings that hold many annotations: one definite error, one source, or the broken lines.

import { listAddress } from "./address.js";
import {
  about,
  annotations,
  errorsOf,
  geneName,
  genes,
  isFinding,
  labelOf,
  NONE,
  rowsOf,
  sources,
  symbolOf,
  termName,
  violations,
  violationsOf,
  violationTitle,
} from "./data.js";
import { decide, decisionOn, subjectOf, verdictOn, VERDICTS } from "./decisions.js";
import { button, count, distinct, fill, firstFew, h, number, section, table } from "./dom.js";
import { doubtedSubjects, entryAddress, membersOf, rowsAtStake, sourceEntry, sourcePairs } from "./entries.js";
import { publicLink } from "./links.js";
import { annotationLink, codeTags, levelTag, reasonBox, SIGNS, termSection } from "./parts.js";
import { showTicket } from "./ticket.js";

export const FEW_GENES = 4;
const termsIn = (members) => distinct(members.map((annotation) => annotations.term[annotation]));
export const reach = (members, noun = "gene") =>
  `${count(members.length, noun)}, ${number(members.filter(isFinding).length)} flagged`;

/** The violation that stands for an error's annotations. */
export const errorOf = (entry) =>
  errorsOf(membersOf(entry)[0]).find((at) => violations.finding.at(at) === annotations.error.values[entry.error]);

/** Which genes and which terms, or how many. */
export function extent(members) {
  const [named, symbols] = [termsIn(members), distinct(members.map((one) => annotations.gene[one])).map(geneName)];
  return [
    symbols.length <= FEW_GENES ? symbols.join(", ") : count(symbols.length, "gene"),
    named.length === 1 ? termName(named[0]) : count(named.length, "term"),
  ];
}

/** What else the sources of an entry have done, each with its ticket. */
function sourceSection(entry) {
  const pairs = sourcePairs(entry);
  const severalTerms = distinct(pairs.map((pair) => pair.term)).length > 1;
  const line = (pair) => {
    const given = pair.term === NONE ? " gives " : ` gives ${severalTerms ? termName(pair.term) : "it"} to `;
    return h(
      "li",
      null,
      h(
        "span",
        null,
        publicLink(sources[pair.source]),
        given,
        h("a", { href: entryAddress(pair) }, reach(membersOf(pair), pair.term === NONE ? "annotation" : "gene")),
      ),
      button("Ticket", () => showTicket(pair)),
    );
  };
  return (
    pairs.length > 0 &&
    section(pairs.length > 1 ? "Sources" : "Source", h("ul.sources", null, firstFew(pairs, 3, line)))
  );
}

/** Decides on one annotation of a group, without leaving the group. */
function memberVerdicts(entry, annotation, atStake) {
  const subjects =
    entry.kind === "source" ? [subjectOf({ annotation, source: entry.source })] : doubtedSubjects(annotation);
  const holder = h("span.verdicts.small");
  const draw = () => {
    const current = verdictOn(rowsOf(annotation, (row) => atStake.has(row)));
    return fill(
      holder,
      subjects.length > 0 &&
        VERDICTS.map((verdict) => {
          const press = () => {
            decide(subjects, decisionOn(subjects[0])?.decision === verdict ? "undecided" : verdict, location.hash);
            draw();
          };
          return button(SIGNS[verdict], press, {
            id: `${verdict}-${annotation}`,
            class: verdict,
            title: verdict,
            "aria-label": `${symbolOf(annotation)} is ${verdict}`,
            "aria-pressed": String(current === verdict),
          });
        }),
    );
  };
  return draw();
}

function memberTable(entry) {
  const members = membersOf(entry);
  const atStake = new Set(rowsAtStake(entry));
  const severalTerms = termsIn(members).length > 1;
  return section(
    count(members.length, "annotation"),
    table(
      ["Gene", "Description", severalTerms && "Term", "All its evidence", "Decision"].filter(Boolean),
      members,
      (one) => [
        [annotationLink(one, symbolOf(one)), " ", entry.kind === "source" && levelTag(one)],
        genes.description[annotations.gene[one]],
        ...(severalTerms ? [labelOf(one)] : []),
        codeTags(one),
        memberVerdicts(entry, one, atStake),
      ],
    ),
  );
}

export function errorDetail(entry) {
  const [members, violation] = [membersOf(entry), errorOf(entry)];
  const [who, subject] = extent(members);
  const named = termsIn(members);
  return {
    title: [h("b", null, who), " ", subject],
    tags: h("span.tag.error", null, "error"),
    content: [
      h("p.why.error", null, h("b", null, violationTitle(violation)), violations.message.at(violation)),
      h("div.columns", null, named.length === 1 && termSection(named[0]), sourceSection(entry)),
      memberTable(entry),
    ],
  };
}

export function sourceDetail(entry) {
  const { source, term } = entry;
  const [members, whole] = [membersOf(entry), sourceEntry(source, NONE)];
  const worst = members.find(isFinding);
  const id = sources[source];
  return {
    title: [h("b", null, id), " ", term === NONE ? "every term" : termName(term)],
    tags: h("span.tag", null, reach(members, "annotation")),
    content: [
      worst !== undefined &&
        annotations.reason.at(worst) &&
        reasonBox(`The worst of them is on ${symbolOf(worst)}`, annotations.reason.at(worst)),
      h(
        "div.columns",
        null,
        term !== NONE && termSection(term),
        section(
          publicLink(id),
          Object.hasOwn(about.references, id) && h("p", null, about.references[id]),
          h(
            "p",
            null,
            "In all, it gives ",
            h("a", { href: entryAddress(whole) }, extent(membersOf(whole)).reverse().join(" to ")),
            ". ",
            h("a", { href: listAddress({ show: "all", source: id }) }, "List every line that names it"),
            ".",
          ),
          button("Write the ticket", () => showTicket(entry)),
        ),
      ),
      memberTable(entry),
    ],
  };
}

export function brokenDetail() {
  const broken = violationsOf(NONE);
  return {
    title: h("b", null, count(broken.length, "broken line")),
    tags: h("span.tag.error", null, "error"),
    content: table(["Line", "What is wrong"], broken, (at) => [number(violations.line[at]), violations.message.at(at)]),
  };
}
