// The audited file. A gene, term, annotation, row, source or violation is its position in the tables of tables.py.

import { distinct } from "./dom.js";
import { unpack } from "./packing.js";

const unpacked = await unpack();
export const { about } = unpacked;
export const { genes, terms, edges, merged, annotations, rows, violations } = unpacked.tables;
export const sources = rows.source.values;
export const NONE = -1;

/** Put off `make` until its result is first needed. */
export function lazy(make) {
  let made;
  return () => (made ??= make());
}

/** A function that gives the positions at which `keys`, from NONE up to `size`, has a value, and pass a test. */
function positionsBy(keys, size) {
  // A counting sort, after which the positions of a key begin at starts[key + 1].
  const starts = new Int32Array(size + 3);
  for (let at = 0; at < keys.length; at++) starts[keys[at] + 3]++;
  for (let at = 1; at < starts.length; at++) starts[at] += starts[at - 1];
  const positions = new Int32Array(keys.length);
  for (let at = 0; at < keys.length; at++) positions[starts[keys[at] + 2]++] = at;
  const find = (key, passes = () => true) => {
    const found = [];
    for (let at = starts[key + 1]; at < starts[key + 2]; at++) if (passes(positions[at])) found.push(positions[at]);
    return found;
  };
  find.first = (key, passes) => {
    for (let at = starts[key + 1]; at < starts[key + 2]; at++) if (passes(positions[at])) return positions[at];
    return NONE;
  };
  return find;
}

/** A function that finds a value's position, or NONE. */
function finder(values) {
  const index = new Map();
  values.forEach((value, at) => index.set(value, at));
  return (value) => index.get(value) ?? NONE;
}

export const annotationsOf = positionsBy(annotations.gene, genes.id.length);
export const rowsOf = positionsBy(rows.annotation, annotations.gene.length);
const rowsFrom = positionsBy(rows.source.codes, sources.length);
const rowsOfPair = positionsBy(rows.pair, rows.pair.length);
/** Those of NONE are the broken lines. */
export const violationsOf = positionsBy(violations.annotation, annotations.gene.length);
const edgesOf = positionsBy(edges.child, terms.number.length);
export const parentsOf = (term) => edgesOf(term).map((edge) => edges.parent[edge]);

export const findGene = finder(genes.id);
export const findSource = finder(sources);
const findNumber = finder(terms.number);
const findMerged = finder(merged.number);

/** The position of a GO id, which may since have been merged into another. */
export function findTerm(id) {
  const wanted = Number(id.slice("GO:".length));
  return findNumber(merged.into[findMerged(wanted)] ?? wanted);
}

export function findAnnotation(geneId, term, negated = false) {
  const gene = findGene(geneId);
  const matches = (one) => annotations.term[one] === term && Boolean(annotations.negated[one]) === negated;
  return annotationsOf(gene).find(matches) ?? NONE;
}

export const goId = (goNumber) => `GO:${String(goNumber).padStart(7, "0")}`;
export const termId = (term) => goId(terms.number[term]);
export const termName = (term) => terms.name[term] || termId(term);
export const geneName = (gene) => genes.symbol[gene] || genes.id[gene];
export const bareId = (id) => id.slice(id.indexOf(":") + 1);
export const splitIds = (text) => text.split(/\s*[|,]\s*/).filter(Boolean);
export const symbolOf = (annotation) => geneName(annotations.gene[annotation]);

/** Its term, after NOT, and after a qualifier that weakens the claim if all its rows have it. */
export function labelOf(annotation) {
  const hedges = distinct(
    rowsOf(annotation).map(
      (row) => /contributes_to|colocalizes_with|acts_upstream_of\w*/.exec(rows.qualifier.at(row))?.[0],
    ),
  );
  const words = [
    annotations.negated[annotation] && "NOT",
    hedges.length === 1 && hedges[0],
    termName(annotations.term[annotation]),
  ];
  return words.filter(Boolean).join(" ");
}

export const codesOf = (annotation) => distinct(rowsOf(annotation).map(rows.code.at)).filter(Boolean);
export const isExperimental = (code) => about.experimental_codes.includes(code);
export const hasExperiment = (annotation) => codesOf(annotation).some(isExperimental);
export const sourcesIn = (some) => distinct(some.map((row) => rows.source.codes[row])).filter((at) => sources[at]);

export const isError = (annotation) => annotations.error.codes[annotation] !== NONE;
export const isFinding = (annotation) => isError(annotation) || annotations.suspect[annotation] === 1;
export const errorsOf = (one) => violationsOf(one, (at) => violations.severity.at(at) === "error");
export const rowsInError = (annotation) => distinct(errorsOf(annotation).map((at) => violations.row[at]));
/** One id can stand for both an error and a warning. */
export const checkTitle = (id, severity) =>
  about.checks.find((check) => check.check === id && check.severity === (severity ?? check.severity))?.title ?? id;
export const violationTitle = (at) => checkTitle(violations.check.at(at), violations.severity.at(at));

/** The rows by which a source gives a term, or any term if that is NONE. NOT rows give nothing. */
export function rowsGiving(source, term) {
  const gives = (row) => !annotations.negated[rows.annotation[row]];
  if (term === NONE) return rowsFrom(source, gives);
  const first = rowsFrom.first(source, (row) => annotations.term[rows.annotation[row]] === term);
  return rowsOfPair(rows.pair[first] ?? NONE, gives);
}

function putInOrder() {
  const [ranked, unranked] = [new Int32Array(about.ranked), []];
  annotations.rank.forEach((rank, annotation) => (rank ? (ranked[rank - 1] = annotation) : unranked.push(annotation)));
  const [errors, others] = [[], []];
  for (const part of [ranked, unranked])
    part.forEach((annotation) => (isError(annotation) ? errors : others).push(annotation));
  return Int32Array.from(errors.concat(others));
}

/** Every annotation: errors first, and then by rank. */
export const worstFirst = putInOrder();
export const findings = worstFirst.filter(isFinding);
const places = new Int32Array(worstFirst.length);
worstFirst.forEach((annotation, place) => (places[annotation] = place));

/** The annotations of some rows, worst first. */
export function annotationsIn(some) {
  const ordered = new Int32Array(some.map((row) => places[rows.annotation[row]])).sort();
  const found = [];
  for (let at = 0; at < ordered.length; at++) if (ordered[at] !== ordered[at - 1]) found.push(worstFirst[ordered[at]]);
  return found;
}
