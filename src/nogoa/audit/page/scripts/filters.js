// From a view's filters to the entries of its list. Every filter is an exact match.

import { annotations, findGene, findTerm, isError, isFinding, NONE, rows, rowsOf, sources, splitIds, terms, violations, violationsOf, worstFirst } from "./data.js";
import { rowVerdict } from "./decisions.js";
import { annotationEntry, BROKEN, errorEntry, isSettled } from "./entries.js";

export const SCOPES = [
  ["", "Errors and suspects"],
  ["errors", "Definite errors"],
  ["suspects", "Suspects"],
  ["warnings", "Warnings"],
  ["all", "All annotations"],
];

const equalTo = (column) => (wanted) => {
  const code = column.values.indexOf(wanted);
  return (position) => code !== NONE && column.codes[position] === code;
};

/** Marks the annotations of those rows or violations that pass a test. */
function owning(owners, passes) {
  const marked = new Uint8Array(annotations.gene.length);
  for (let at = 0; at < owners.length; at++) if (passes(at)) marked[owners[at]] = 1;
  return (annotation) => marked[annotation] === 1;
}

function citing(id) {
  const [references, donors] = [rows.reference, rows.with_from].map(({ values }) =>
    values.map((text) => text.includes(id) && splitIds(text).includes(id)));
  const isOwn = equalTo(rows.source)(id);
  return (row) => isOwn(row) || references[rows.reference.codes[row]] || donors[rows.with_from.codes[row]];
}

const atPosition = (positions, find) => (id) => {
  const wanted = find(id);
  return (annotation) => positions[annotation] === wanted;
};

function inScope(scope) {
  if (scope === "all") return () => true;
  if (scope === "errors") return isError;
  if (scope === "suspects") return (annotation) => isFinding(annotation) && !isError(annotation);
  return scope === "warnings" ? owning(violations.annotation, equalTo(violations.severity)("warning")) : isFinding;
}

function decidedAs(verdict) {
  if (verdict !== "undecided") return owning(rows.annotation, (row) => rowVerdict(row) === verdict);
  const touched = owning(rows.annotation, rowVerdict);
  return (annotation) => !touched(annotation) || !isSettled(annotationEntry(annotation));
}

const ANNOTATION_FILTERS = {
  gene: atPosition(annotations.gene, findGene),
  term: atPosition(annotations.term, findTerm),
  queue: equalTo(annotations.queue),
  cause: equalTo(annotations.cause),
  new: equalTo(annotations.new),
  branch: (branch) => (annotation) => terms.branch.at(annotations.term[annotation]) === branch,
  check: (check) => owning(violations.annotation, equalTo(violations.check)(check)),
  decision: decidedAs,
};
// One row must pass all of these.
const ROW_FILTERS = { evidence: equalTo(rows.code), by: equalTo(rows.assigned_by), source: citing };
export const FILTER_NAMES = Object.keys({ ...ANNOTATION_FILTERS, ...ROW_FILTERS });

function allOf(filters, view, ...more) {
  const tests = [...Object.keys(filters).filter((name) => view[name]).map((name) => filters[name](view[name])), ...more];
  return (position) => {
    for (const test of tests) if (!test(position)) return false;
    return true;
  };
}

/** The annotations that pass a view's filters, worst first. */
export function matching(view) {
  const byRow = Object.keys(ROW_FILTERS).some((name) => view[name]);
  const rowTests = byRow ? [owning(rows.annotation, allOf(ROW_FILTERS, view))] : [];
  return worstFirst.filter(allOf(ANNOTATION_FILTERS, view, inScope(view.show), ...rowTests));
}

/** The annotations with one definite error become one entry, unless filters have left only some of them. */
function byError(found) {
  const [shown, all] = [found, worstFirst].map((some) => {
    const sizes = new Int32Array(annotations.error.values.length);
    for (let at = 0; at < some.length && isError(some[at]); at++) sizes[annotations.error.codes[some[at]]]++;
    return sizes;
  });
  const [entries, listed] = [[], new Set()];
  for (const annotation of found) {
    const error = annotations.error.codes[annotation];
    if (error === NONE || all[error] === 1 || shown[error] < all[error]) entries.push(annotationEntry(annotation));
    else if (!listed.has(error)) entries.push(errorEntry(error)), listed.add(error);
  }
  return entries;
}

/** Those with the most findings come first. */
function bySource(found, view) {
  const passes = allOf(ROW_FILTERS, view);
  const groups = sources.map(() => null);
  const entries = [];
  for (const annotation of found) {
    const term = annotations.term[annotation];
    for (const row of annotations.negated[annotation] ? [] : rowsOf(annotation)) {
      const source = rows.source.codes[row];
      if (!sources[source] || !passes(row)) continue;
      let entry = (groups[source] ??= new Map()).get(term);
      if (!entry) {
        groups[source].set(term, (entry = { kind: "source", source, term, findings: 0, last: NONE }));
        entries.push(entry);
      }
      if (entry.last !== annotation && isFinding(annotation)) entry.findings++;
      entry.last = annotation;
    }
  }
  return entries.sort((one, other) => other.findings - one.findings);
}

/** A view's `entries`, and the `total` of annotations in them. */
export function listOf(view) {
  const found = matching(view);
  if (view.group === "source") return { entries: bySource(found, view), total: found.length };
  const unfiltered = !FILTER_NAMES.some((name) => view[name]) && !["suspects", "warnings"].includes(view.show);
  const entries = byError(found);
  if (unfiltered && violationsOf(NONE).length) entries.unshift(BROKEN);
  return { entries, total: found.length };
}
