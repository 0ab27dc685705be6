// What a list holds. An entry is an annotation, the annotations with one definite error, what one source
// gives one term (or every term), or the file's broken lines.

import {
  annotations,
  annotationsIn,
  findAnnotation,
  findSource,
  findTerm,
  genes,
  isError,
  isFinding,
  NONE,
  rows,
  rowsGiving,
  rowsInError,
  rowsOf,
  sources,
  sourcesIn,
  termId,
  worstFirst,
} from "./data.js";
import { rowVerdict, subjectOf, verdictOn } from "./decisions.js";
import { addressOf, currentView } from "./address.js";
import { count, number } from "./dom.js";

export const annotationEntry = (annotation) => ({ kind: "annotation", annotation });
export const sourceEntry = (source, term) => ({ kind: "source", source, term });
export const errorEntry = (error) => ({ kind: "error", error });
export const BROKEN = { kind: "broken" };

export const sameEntry = (one, other) =>
  one.kind === other.kind &&
  one.annotation === other.annotation &&
  one.error === other.error &&
  one.source === other.source &&
  one.term === other.term;

/** Its name in an address, which still holds in the page of a later release. */
export function entryName({ kind, annotation, source, term, error }) {
  if (kind === "source") return `source ${term === NONE ? "all" : termId(term)} ${sources[source]}`;
  if (kind === "error") return `error - ${annotations.error.values[error]}`;
  if (kind === "broken") return "broken";
  const prefix = annotations.negated[annotation] ? "NOT" : "gene";
  return `${prefix} ${termId(annotations.term[annotation])} ${genes.id[annotations.gene[annotation]]}`;
}

/** Undefined if this file has no such entry. */
export function entryNamed(name) {
  const [, kind, id = "", rest = ""] = /^(\S*)(?: (\S*) (.*))?/s.exec(name);
  if (kind === "broken") return BROKEN;
  const term = findTerm(id);
  let entry = annotationEntry(findAnnotation(rest, term, kind === "NOT"));
  if (kind === "error") entry = errorEntry(annotations.error.values.indexOf(rest));
  if (kind === "source" && (term !== NONE || id === "all")) entry = sourceEntry(findSource(rest), term);
  return rowsAtStake(entry).length ? entry : undefined;
}

/** The address that opens it beside the current list. */
export const entryAddress = (entry) => addressOf({ ...currentView(), view: "list", page: "", open: entryName(entry) });

const errorMembers = new Map();
for (const annotation of worstFirst) {
  if (!isError(annotation)) break;
  const error = annotations.error.codes[annotation];
  if (!errorMembers.has(error)) errorMembers.set(error, []);
  errorMembers.get(error).push(annotation);
}

export function membersOf(entry) {
  if (entry.kind === "source") return annotationsIn(rowsGiving(entry.source, entry.term));
  if (entry.kind === "error") return errorMembers.get(entry.error) ?? [];
  return entry.kind === "annotation" && entry.annotation !== NONE ? [entry.annotation] : [];
}

/** An error in one row, such as a retracted paper, says nothing against the annotation's other rows. */
export const doubtedRows = (annotation) => (isError(annotation) ? rowsInError(annotation) : rowsOf(annotation));

export const rowsAtStake = (entry) =>
  entry.kind === "source" ? rowsGiving(entry.source, entry.term) : membersOf(entry).flatMap(doubtedRows);

export const entryVerdict = (entry) => verdictOn(rowsAtStake(entry));

/** Whether its findings are decided, or all of it if it has none. */
export function isSettled(entry) {
  const all = rowsAtStake(entry);
  const flagged = all.filter((row) => isFinding(rows.annotation[row]));
  return (flagged.length ? flagged : all).every(rowVerdict);
}

/** Each source and term behind an entry. One ticket goes with each. */
export function sourcePairs(entry) {
  if (entry.kind === "source") return [entry];
  const pairs = new Map();
  for (const annotation of membersOf(entry).filter((one) => !annotations.negated[one])) {
    const term = annotations.term[annotation];
    for (const source of sourcesIn(doubtedRows(annotation))) pairs.set(`${source} ${term}`, sourceEntry(source, term));
  }
  const found = [...pairs.values()];
  // An error that takes in all of one source, as a retraction does, needs a single ticket.
  const whole =
    found.length > 1 && found.every(({ source }) => source === found[0].source) && sourceEntry(found[0].source, NONE);
  return whole && rowsAtStake(whole).length === rowsAtStake(entry).length ? [whole] : found;
}

export function doubtedSubjects(annotation) {
  if (annotations.negated[annotation]) return [];
  const doubted = doubtedRows(annotation);
  const named = sourcesIn(doubted);
  const whole = doubted.length === rowsOf(annotation).length || doubted.some((row) => !rows.source.at(row));
  return whole ? [subjectOf({ annotation })] : named.map((source) => subjectOf({ annotation, source }));
}

/** A mapping is often right for most of its genes, so the default spares those that are not flagged. */
function sourceScopes(entry) {
  const { source, term } = entry;
  const members = membersOf(entry);
  const flagged = members.filter(isFinding);
  const all = (some, label) => ({
    label: `All ${number(membersOf(sourceEntry(source, some)).length)} ${label}`,
    subjects: [subjectOf({ source, term: some })],
  });
  return [
    flagged.length > 0 &&
      flagged.length < members.length && {
        label: `The ${number(flagged.length)} flagged`,
        subjects: flagged.map((annotation) => subjectOf({ annotation, source })),
      },
    term !== NONE && all(term, "with this term"),
    all(NONE, "from this source"),
  ].filter(Boolean);
}

/** What a decision on it can apply to, as a label and subjects. The first is the default. */
export function scopesOf(entry) {
  const { kind, annotation } = entry;
  if (kind === "source") return sourceScopes(entry);
  const subjects = membersOf(entry).flatMap(doubtedSubjects);
  if (!subjects.length) return [];
  if (kind === "error") return [{ label: `All ${count(membersOf(entry).length, "annotation")}`, subjects }];
  const named = sourcesIn(rowsOf(annotation));
  return [
    subjects[0].source && { label: "Only the lines with the error", subjects },
    { label: "This annotation", subjects: [subjectOf({ annotation })] },
    ...(named.length > 1 ? named : []).map((one) => ({
      label: `Only its lines from ${sources[one]}`,
      subjects: [subjectOf({ annotation, source: one })],
    })),
  ].filter(Boolean);
}
