// The opening view: what was found, what was not checked, and how far to trust the list.

import { addressOf, listAddress } from "./address.js";
import { about, annotations, genes, NONE, rows, violationsOf } from "./data.js";
import { allDecisions } from "./decisions.js";
import { capitalised, count, distinct, firstFew, h, number, separated, table } from "./dom.js";
import { annotationEntry, isSettled } from "./entries.js";
import { listOf, matching } from "./filters.js";

const panel = (title, ...content) => h("section.panel", null, h("h2", null, title), content);
const sentences = (...texts) => texts.map((text) => text && h("p", null, text));
const settledIn = (found) => found.filter((annotation) => isSettled(annotationEntry(annotation))).length;

function card(style, total, label, detail, href) {
  return h(`a.card.${style}`, { href }, h("b", null, total), h("span", null, label), h("span.soft", null, detail));
}

function cards(unchecked) {
  const errors = listOf({ show: "errors" });
  const [suspects, warnings, fresh] = [{ show: "suspects" }, { show: "warnings" }, { new: "yes" }].map(
    (view) => matching(view).length,
  );
  const broken = violationsOf(NONE).length;
  const aboutErrors = [
    errors.total > 0 && `From ${count(errors.entries.length - Math.sign(broken), "cause")}.`,
    broken > 0 && `Also ${count(broken, "broken line")}.`,
    unchecked.length > 0 && `${count(unchecked.length, "check")} did not run in full.`,
  ];
  const hasHistory = annotations.new.values.some(Boolean);
  return h(
    "div.cards",
    null,
    card(
      "error",
      number(errors.total),
      "definite errors",
      aboutErrors.filter(Boolean).join(" "),
      listAddress({ show: "errors" }),
    ),
    card(
      "suspect",
      number(suspects),
      "suspects",
      "Worst first. Each needs your judgement.",
      listAddress({ show: "suspects" }),
    ),
    hasHistory &&
      card(
        "new",
        number(fresh),
        "of these are new",
        "The last release did not have them.",
        listAddress({ new: "yes" }),
      ),
    card(
      "warning",
      number(warnings),
      "with a warning",
      "They break one of GO's lesser rules.",
      listAddress({ show: "warnings" }),
    ),
  );
}

/** The findings by queue or by cause, largest first, with how many are decided. */
function breakdown(name, heading) {
  const findings = Array.from(matching({}));
  const groups = distinct(findings.map(annotations[name].at))
    .filter(Boolean)
    .map((value) => [value, findings.filter((annotation) => annotations[name].at(annotation) === value)])
    .sort(([, one], [, other]) => other.length - one.length);
  return (
    groups.length > 0 &&
    panel(
      heading,
      h(
        "ul.breakdown",
        null,
        firstFew(groups, 7, ([value, found]) => {
          const settled = settledIn(found);
          return h(
            "li",
            null,
            h("a", { href: listAddress({ [name]: value }) }, value),
            h("b", null, number(found.length)),
            h("progress", { max: found.length, value: settled, "aria-label": `Decided in ${value}` }),
            h("span.soft", null, `${number(settled)} decided`),
          );
        }),
      ),
    )
  );
}

function notChecked(unchecked) {
  const remedies = distinct(unchecked.map((check) => check.note));
  return (
    unchecked.length > 0 &&
    panel(
      "Not checked",
      remedies.map((remedy) =>
        h(
          "p.notice",
          null,
          h(
            "b",
            null,
            unchecked
              .filter((check) => check.note === remedy)
              .map((check) => check.title)
              .join("; "),
          ),
          h("br"),
          capitalised(remedy),
        ),
      ),
    )
  );
}

function checkTable() {
  const outcome = (check) =>
    separated(
      [
        check.count > 0 &&
          h("a", { href: listAddress({ show: check.severity + "s", check: check.check }) }, count(check.count, "line")),
        check.status === "checked" ? !check.count && "none" : check.status,
      ],
      ", ",
    );
  const checks = [...about.checks].sort(
    (one, other) => one.severity.localeCompare(other.severity) || other.count - one.count,
  );
  return table(["Check", "Id", "Severity", "Found"], checks, (check) => [
    check.title,
    check.check,
    check.severity,
    outcome(check),
  ]);
}

export function overview() {
  const unchecked = about.checks.filter((check) => check.lacking);
  const findings = matching({});
  const settled = allDecisions().length && settledIn(findings);
  return [
    h(
      "div.lead",
      null,
      h(
        "div",
        null,
        h("h1", null, `Review of ${about.species}`),
        h(
          "p.soft",
          null,
          `${about.file}${about.day && `, ${about.day}`}: ${count(rows.line.length, "line")} on ${count(genes.id.length, "gene")}.`,
        ),
      ),
      findings.length > 0 &&
        h(
          "a.primary",
          { id: "start", href: listAddress(settled ? { decision: "undecided" } : {}) },
          settled ? `Continue (${number(settled)} of ${number(findings.length)} decided)` : "Start the review",
        ),
    ),
    cards(unchecked),
    notChecked(unchecked),
    panel("How far to trust the list", sentences(about.notes.ranking, about.notes.history)),
    about.notes.decisions &&
      panel(
        "Your earlier decisions",
        h("p", null, about.notes.decisions, " ", h("a", { href: addressOf({ view: "decisions" }) }, "See which"), "."),
      ),
    h("div.columns", null, breakdown("queue", "Queues: who owns the fix"), breakdown("cause", "Causes")),
    panel("Checks", checkTable()),
    panel("The cleaned file", sentences(about.notes.cut)),
    panel(
      "Inputs",
      table(["Kind", "File", "Date", "SHA-256"], about.inputs, (input) => [
        input.kind,
        separated([input.name, input.note], ": "),
        input.date,
        h("code", null, input.sha256),
      ]),
      sentences(`Made by nogoa ${about.version}. This page holds the whole file, and sends nothing anywhere.`),
    ),
  ];
}
