// Small pieces that several views show.

import { listAddress } from "./address.js";
import { annotations, codesOf, geneName, genes, isError, isExperimental, isFinding, labelOf, termId, termName, terms } from "./data.js";
import { h, section } from "./dom.js";
import { annotationEntry, entryAddress, entryVerdict } from "./entries.js";
import { publicLink } from "./links.js";

export const BRANCH_NAMES = new Map([["MF", "Molecular function"], ["BP", "Biological process"], ["CC", "Cellular component"]]);
export const CODE_NAMES = new Map(Object.entries({
  EXP: "experiment", IDA: "direct assay", IPI: "physical interaction", IMP: "mutant phenotype",
  IGI: "genetic interaction", IEP: "expression pattern", HTP: "high-throughput experiment",
  HDA: "high-throughput direct assay", HMP: "high-throughput mutant phenotype",
  HGI: "high-throughput genetic interaction", HEP: "high-throughput expression pattern",
  IBA: "inherited from an ancestor", IBD: "inferred from descendants", IKR: "key residues lost", IRD: "rapid divergence",
  ISS: "sequence or structural similarity", ISO: "orthology", ISA: "sequence alignment", ISM: "sequence model",
  IGC: "genomic context", RCA: "reviewed computational analysis", TAS: "traceable author statement",
  NAS: "untraceable author statement", IC: "inferred by a curator", ND: "no data", IEA: "electronic annotation",
}));
const MARKS = { wrong: "✗ wrong", right: "✓ right", unsure: "? unsure", mixed: "partly decided" };

export const verdictMark = (verdict) => verdict in MARKS && h(`span.tag.${verdict}`, null, MARKS[verdict]);
export const codeTag = (code) =>
  code && h(`abbr.code${isExperimental(code) ? ".experimental" : ""}`, { title: CODE_NAMES.get(code) }, code);
export const codeTags = (annotation) => codesOf(annotation).map((code) => [" ", codeTag(code)]);

export const levelTag = (annotation) =>
  isError(annotation) ? h("span.tag.error", null, "error") : isFinding(annotation) && h("span.tag.suspect", null, "suspect");
export const newTag = (annotation) => annotations.new.at(annotation) === "yes" && h("span.tag.new", null, "new");

export const geneLink = (gene) => h("a", { href: listAddress({ show: "all", gene: genes.id[gene] }) }, geneName(gene));
export const annotationLink = (annotation, label = labelOf(annotation)) =>
  h("a", { href: entryAddress(annotationEntry(annotation)) }, label);

/** An annotation in one line, without its gene. */
export const annotationLine = (annotation) => [
  annotationLink(annotation), codeTags(annotation), " ",
  verdictMark(entryVerdict(annotationEntry(annotation))) || levelTag(annotation),
];

export const termSection = (term) =>
  section([h("a", { href: listAddress({ show: "all", term: termId(term) }) }, termName(term)), " ", h("span.id", null, publicLink(termId(term)))],
    h("p", null, terms.definition[term]));
