// The curator's decisions, under the rules of decisions.py. Each has the columns of a decisions file.

import {
  about,
  annotations,
  findAnnotation,
  findSource,
  findTerm,
  genes,
  NONE,
  rows,
  rowsGiving,
  rowsOf,
  sources,
  termId,
  terms,
} from "./data.js";

export const VERDICTS = ["wrong", "right", "unsure"];
const ROW_VERDICTS = ["", ...VERDICTS];
// One item a decision, so that two open tabs never overwrite each other's work.
const STORAGE_PREFIX = `nogoa decision\t${about.taxon || about.species}\t`;

const held = new Map();
const undoable = [];
let rowVerdicts = null;
export const storage = { works: true };

const keyOf = ({ gene, term, source }) => [gene, term, source].join("\t");
export const allDecisions = () => [...held.values()];
export const decisionOn = (subject) => held.get(keyOf(subject));
export const unsavedCount = () => allDecisions().filter((decision) => decision.unsaved).length;

/** What a decision is about: an annotation, a source, or the annotation's rows from the source. */
export function subjectOf({ annotation = NONE, source = NONE, term = annotations.term[annotation] ?? NONE }) {
  const gene = annotations.gene[annotation];
  return {
    gene: genes.id[gene] ?? "",
    symbol: genes.symbol[gene] ?? "",
    term: term === NONE ? "" : termId(term),
    term_name: terms.name[term] ?? "",
    source: sources[source] ?? "",
    taxon: about.taxon,
  };
}

export function rowsCovered({ gene, term, source }) {
  const [termAt, sourceAt] = [term ? findTerm(term) : NONE, findSource(source)];
  if (term && termAt === NONE) return [];
  if (!gene) return rowsGiving(sourceAt, termAt);
  return rowsOf(findAnnotation(gene, termAt)).filter((row) => !source || rows.source.at(row) === source);
}

function verdictsByRow() {
  const closeness = ({ gene, term, source }) => (gene ? 4 : 0) + (term ? 2 : 0) + (source ? 1 : 0);
  const verdicts = new Int8Array(rows.line.length);
  for (const decision of allDecisions().sort((one, other) => closeness(one) - closeness(other))) {
    const verdict = ROW_VERDICTS.indexOf(decision.decision);
    if (verdict !== NONE) for (const row of rowsCovered(decision)) verdicts[row] = verdict;
  }
  return verdicts;
}

/** "wrong", "right", "unsure" or "". Of two decisions that cover the row, the more particular holds. */
export const rowVerdict = (row) => ROW_VERDICTS[(rowVerdicts ??= verdictsByRow())[row]];

/** The verdict that some rows share, "" if they have none, or else "mixed". */
export function verdictOn(some) {
  const first = some.length ? rowVerdict(some[0]) : "";
  return some.every((row) => rowVerdict(row) === first) ? first : "mixed";
}

function hold(decision) {
  const term = decision.term ? findTerm(decision.term) : NONE;
  const current = term === NONE ? decision : { ...decision, term: termId(term) };
  const earlier = decisionOn(current);
  if (earlier && earlier.decided_at > current.decided_at) return false;
  // The same time with another content means that the file was edited, which a saved copy must not undo.
  if (earlier?.decided_at === current.decided_at && !current.unsaved) return false;
  held.set(keyOf(current), current);
  return current;
}

function changed(decisions) {
  try {
    for (const decision of decisions) localStorage.setItem(STORAGE_PREFIX + keyOf(decision), JSON.stringify(decision));
  } catch {
    storage.works = false;
  }
  rowVerdicts = null;
  dispatchEvent(new Event("decisions"));
}

function amend(subject, change) {
  const earlier = decisionOn(subject);
  // Later than what it replaces, even if that came from a clock that runs ahead.
  const time = Math.max(Date.now(), (Date.parse(earlier?.decided_at) || 0) + 1);
  const decided_at = new Date(time).toISOString();
  return hold({ decision: "undecided", note: "", ...earlier, ...subject, ...change, decided_at, unsaved: true });
}

/** `place` is the address to which undoing returns. */
export function decide(subjects, decision, place) {
  const before = subjects.map((subject) => [subject, decisionOn(subject)?.decision ?? "undecided"]);
  undoable.push({ before, place });
  changed(subjects.map((subject) => amend(subject, { decision })));
}

export const setNote = (subjects, note) => changed(subjects.map((subject) => amend(subject, { note })));

/** Take back the last decision, and give the address at which it was made. */
export function undoDecision() {
  const last = undoable.pop();
  if (last) changed(last.before.map(([subject, decision]) => amend(subject, { decision })));
  return last?.place;
}

/** Add the decisions of a file, and give those that changed anything. Where two clash, the newer holds. */
export function mergeDecisions(decisions) {
  const differs = (one) => ["decision", "note", "decided_at"].some((name) => decisionOn(one)?.[name] !== one[name]);
  const taken = decisions.map((one) => differs(one) && hold({ ...one, unsaved: true })).filter(Boolean);
  changed(taken);
  return taken;
}

export function markSaved() {
  const unsaved = allDecisions().filter((decision) => decision.unsaved);
  for (const decision of unsaved) decision.unsaved = false;
  changed(unsaved);
}

function readStorage() {
  try {
    for (const [name, text] of Object.entries(localStorage))
      if (name.startsWith(STORAGE_PREFIX)) hold(JSON.parse(text));
  } catch {
    storage.works = false;
  }
}

about.decisions.forEach(hold);
readStorage();
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(STORAGE_PREFIX) && newValue && hold(JSON.parse(newValue))) changed([]);
});
