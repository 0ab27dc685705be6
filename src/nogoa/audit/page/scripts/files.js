// Saves and loads the decisions file, which decisions.py reads.

import { about, bareId, genes, goId, lazy } from "./data.js";
import { allDecisions, markSaved, mergeDecisions, VERDICTS } from "./decisions.js";
import { announce, count, h, showDialog } from "./dom.js";

const COLUMNS = ["decision", "gene", "symbol", "term", "term_name", "source", "note", "taxon", "decided_at"];
const MAX_MEGABYTES = 64;
export const FILE_NAME = `decisions-${about.species.replace(/[^\p{L}\p{N}.-]+/gu, "_")}.tsv`;

function writeCell(text) {
  // An apostrophe keeps a spreadsheet from running the cell as a formula.
  const guarded = text
    .replace(/[\t\r\n]+/g, " ")
    .trim()
    .replace(/^(?='*[=+\-@])/, "'");
  return guarded.includes('"') ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

export function saveDecisions() {
  const lines = allDecisions().map((decision) => COLUMNS.map((name) => writeCell(decision[name])));
  const text = [COLUMNS, ...lines].map((cells) => `${cells.join("\t")}\n`).join("");
  // The mark at the start tells a spreadsheet that the text is UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/tab-separated-values" }));
  h("a", { href, download: FILE_NAME }).click();
  markSaved();
  announce(`Saved as ${FILE_NAME}. Put it in the folder where you run the next audit.`);
}

function* splitLines(text, delimiter) {
  const cell = new RegExp(` *(?:"([^"]*(?:""[^"]*)*)" *|([^${delimiter}\\n]*))([${delimiter}\\n]|$)`, "gy");
  let [cells, line] = [[], 1];
  for (const [whole, quoted, plain, end] of text.matchAll(cell)) {
    cells.push((plain ?? quoted.replaceAll('""', '"')).trim());
    if (end !== delimiter) yield [line, cells.splice(0)];
    line += whole.split("\n").length - 1;
  }
}

/** Each line's number, and its cells by the names in the header, which is the first line to name gene and term. */
function readTable(text) {
  const columnName = (cell) =>
    cell
      .toLowerCase()
      .replace(/^#\s*/, "")
      .replace(/[\s_-]+/g, "_");
  const isHeader = (cells) => ["gene", "term"].every((name) => cells.map(columnName).includes(name));
  for (const delimiter of "\t,;|") {
    const lines = [...splitLines(text.replace(/\r\n?/g, "\n"), delimiter)];
    const header = lines.findIndex(([, cells]) => isHeader(cells));
    if (header < 0) continue;
    const names = lines[header][1].map(columnName);
    return lines
      .slice(header + 1)
      .filter(([, cells]) => cells.some(Boolean) && !/^#(?!N\/A$|[A-Z/0]+[!?]$)/.test(cells[0]) && !isHeader(cells))
      .map(([line, cells]) => [line, Object.fromEntries(names.map((name, at) => [name, cells[at] ?? ""]))]);
  }
  throw new Error("it has no header line with the columns gene and term");
}

/** Finds genes by the `spellings` of each. Letter case counts only where a name has an exact match. */
function nameFinder(spellings) {
  const index = lazy(() => {
    const named = new Map();
    genes.id.forEach((id, gene) => {
      const keys = new Set(spellings(gene).flatMap((name) => [`=${name}`, `~${name.toLowerCase()}`]));
      for (const key of keys) named.has(key) ? named.get(key).push(id) : named.set(key, [id]);
    });
    return named;
  });
  return (name) => index().get(`=${name}`) ?? index().get(`~${name.toLowerCase()}`);
}

const idsByName = nameFinder((gene) => [genes.id[gene], bareId(genes.id[gene]), genes.symbol[gene]]);
const idsBySynonym = nameFinder((gene) => genes.synonyms[gene].split("|"));
const idsNamed = (name) => idsByName(name) ?? (idsBySynonym(name)?.length === 1 ? idsBySynonym(name) : [name]);

function readDecision(cells, line, dismissing) {
  const refuse = (cause) => {
    throw new Error(`line ${line} ${cause}`);
  };
  const read = Object.fromEntries(COLUMNS.map((name) => [name, (cells[name] ?? "").replace(/^'(?='*[=+\-@])/, "")]));
  if (dismissing) Object.assign(read, { decision: "right", source: "", taxon: "", decided_at: "" });
  read.decision = read.decision.toLowerCase() || "undecided";
  if (![...VERDICTS, "undecided"].includes(read.decision)) refuse("has a decision that is not wrong, right or unsure");
  if (!read.gene && !read.source) refuse("names neither a gene nor a source");
  if (read.gene || read.term) {
    read.term = goId(/^GO[:_] ?(\d{1,7})$/i.exec(read.term)?.[1] ?? refuse("has no GO id such as GO:0005634"));
  }
  if (read.decided_at) {
    const time = new Date(read.decided_at.replace(/^(\S{10})[T ]([\d:.]+)$/, "$1T$2Z"));
    if (!/^\d{4}-/.test(read.decided_at) || isNaN(time))
      refuse("has a decided_at that is not a time such as 2026-01-27");
    read.decided_at = time.toISOString();
  }
  read.taxon =
    /^(?:[a-z]+:)?(\d*)(?:\.0+)?$/i.exec(read.taxon)?.[1] ?? refuse("has a taxon that is not an NCBI number");
  return read;
}

const forEachGene = (one) => (one.gene ? idsNamed(one.gene).map((gene) => ({ ...one, gene })) : [one]);

async function loadFile(file) {
  if (file.size > MAX_MEGABYTES << 20) throw new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB`);
  const lines = readTable(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  // The other columns of a dismissed list are the curator's own, unless this page wrote the file.
  const dismissing = (cells) => !("decision" in cells) || (/^dismissed/i.test(file.name) && !("decided_at" in cells));
  const isOurName = (name) => !name || about.species_names.includes(name.toLowerCase());
  const ours = lines
    .map(([line, cells]) => [cells.species, readDecision(cells, line, dismissing(cells))])
    .filter(([species, { taxon }]) => isOurName(species) && (!about.has_taxa || isOurName(taxon)));
  const taken = mergeDecisions(ours.flatMap(([, decision]) => forEachGene(decision)));
  const others = lines.length - ours.length;
  const skipped = others ? ` Left out: ${count(others, "line")} for another species.` : "";
  return `${file.name}: read ${count(ours.length, "line")}, which changed ${count(taken.length, "decision")}.${skipped}`;
}

/** A file with a bad line adds nothing. */
export async function loadDecisions(files) {
  const failed = (file) => (error) => `${file.name} was not loaded: ${error.message}.`;
  const outcomes = [];
  for (const file of files) outcomes.push(await loadFile(file).catch(failed(file)));
  showDialog(
    "Load decisions",
    outcomes.map((outcome) => h("p", null, outcome)),
  );
}
