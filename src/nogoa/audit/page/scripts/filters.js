// From a view's filters to the entries of its list. Every filter is an exact match.

import {
  annotations,
  findGene,
  findings,
  findTerm,
  isError,
  isFinding,
  NONE,
  rows,
  rowsOf,
  splitIds,
  terms,
  violations,
  violationsOf,
  worstFirst,
} from "./data.js";
import { rowVerdict } from "./decisions.js";
import { annotationEntry, BROKEN, errorEntry, isSettled, sourceEntry } from "./entries.js";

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

const withRow = (passes) => (annotation) => rowsOf.first(annotation, passes) !== NONE;
const withViolation = (passes) => (annotation) => violationsOf.first(annotation, passes) !== NONE;

function citing(id) {
  const [references, donors] = [rows.reference, rows.with_from].map(({ values }) =>
    values.map((text) => text.includes(id) && splitIds(text).includes(id)),
  );
  const isOwn = equalTo(rows.source)(id);
  return (row) => isOwn(row) || references[rows.reference.codes[row]] || donors[rows.with_from.codes[row]];
}

const atPosition = (positions, find) => (id) => {
  const wanted = find(id);
  return (annotation) => positions[annotation] === wanted;
};

const SCOPE_TESTS = new Map([
  ["errors", isError],
  ["suspects", (annotation) => !isError(annotation)],
  ["warnings", withViolation(equalTo(violations.severity)("warning"))],
]);

function decidedAs(verdict) {
  if (verdict !== "undecided") return withRow((row) => rowVerdict(row) === verdict);
  return (annotation) => rowsOf.first(annotation, rowVerdict) === NONE || !isSettled(annotationEntry(annotation));
}

const ANNOTATION_FILTERS = {
  gene: atPosition(annotations.gene, findGene),
  term: atPosition(annotations.term, findTerm),
  queue: equalTo(annotations.queue),
  cause: equalTo(annotations.cause),
  new: equalTo(annotations.new),
  branch: (branch) => (annotation) => terms.branch.at(annotations.term[annotation]) === branch,
  check: (check) => withViolation(equalTo(violations.check)(check)),
  decision: decidedAs,
};
// One row must pass all of these.
const ROW_FILTERS = { evidence: equalTo(rows.code), by: equalTo(rows.assigned_by), source: citing };
export const FILTER_NAMES = Object.keys({ ...ANNOTATION_FILTERS, ...ROW_FILTERS });

const testsOf = (filters, view) =>
  Object.keys(filters)
    .filter((name) => view[name])
    .map((name) => filters[name](view[name]));
const allOf = (tests) => (tests.length ? tests.reduce((one, other) => (at) => one(at) && other(at)) : () => true);

/** The annotations that pass a view's filters, worst first. */
export function matching(view) {
  const rowTests = testsOf(ROW_FILTERS, view);
  const tests = [
    SCOPE_TESTS.get(view.show),
    ...testsOf(ANNOTATION_FILTERS, view),
    rowTests.length && withRow(allOf(rowTests)),
  ];
  const passes = allOf(tests.filter(Boolean));
  if (view.show !== "all" && view.show !== "warnings") return findings.filter(passes);
  // Testing in the file's order is several times faster than jumping about in it by rank.
  const passed = new Uint8Array(worstFirst.length);
  for (let annotation = 0; annotation < passed.length; annotation++) passed[annotation] = passes(annotation);
  const found = new Int32Array(worstFirst.length);
  let size = 0;
  for (let at = 0; at < worstFirst.length; at++) if (passed[worstFirst[at]]) found[size++] = worstFirst[at];
  return found.subarray(0, size);
}

/** The annotations with one definite error become one entry, unless filters have left only some of them. */
function byError(found) {
  const [shown, all] = [found, worstFirst].map((some) => {
    const sizes = new Int32Array(annotations.error.values.length);
    for (let at = 0; at < some.length && isError(some[at]); at++) sizes[annotations.error.codes[some[at]]]++;
    return sizes;
  });
  const [entries, listed] = [[], new Set()];
  for (let at = 0; at < found.length; at++) {
    const annotation = found[at];
    const error = annotations.error.codes[annotation];
    if (error === NONE || all[error] === 1 || shown[error] < all[error]) entries.push(annotationEntry(annotation));
    else if (!listed.has(error)) {
      entries.push(errorEntry(error));
      listed.add(error);
    }
  }
  return entries;
}

/** Each source and term behind the annotations: those with the most findings first, and then the rest in the file's order. */
function bySource(found, view) {
  const passes = allOf(testsOf(ROW_FILTERS, view));
  const isFound = new Uint8Array(worstFirst.length);
  for (let at = 0; at < found.length; at++) isFound[found[at]] = 1;
  const [sizes, lastSeen] = [new Int32Array(rows.pair.length), new Int32Array(rows.pair.length).fill(NONE)];
  const firstRows = [];
  const note = (row) => {
    const annotation = rows.annotation[row];
    if (
      annotations.negated[annotation] ||
      lastSeen[rows.pair[row]] === annotation ||
      !rows.source.at(row) ||
      !passes(row)
    )
      return;
    if (!sizes[rows.pair[row]]++) firstRows.push(row);
    lastSeen[rows.pair[row]] = annotation;
  };
  for (const annotation of findings) if (isFound[annotation]) rowsOf(annotation).forEach(note);
  firstRows.sort((one, other) => sizes[rows.pair[other]] - sizes[rows.pair[one]]);
  if (!found.every(isFinding)) {
    for (let row = 0; row < rows.pair.length; row++)
      if (isFound[rows.annotation[row]] && !sizes[rows.pair[row]]) note(row);
  }
  return firstRows.map((row) => sourceEntry(rows.source.codes[row], annotations.term[rows.annotation[row]]));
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
