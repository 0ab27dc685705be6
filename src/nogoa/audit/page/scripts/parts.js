// Small pieces that several views show.

import { listAddress } from "./address.js";
import {
  annotations,
  codesOf,
  geneName,
  genes,
  isError,
  isExperimental,
  isFinding,
  labelOf,
  rowsOf,
  sourcesIn,
  termId,
  terms,
} from "./data.js";
import { h, section } from "./dom.js";
import { annotationEntry, entryAddress, entryVerdict } from "./entries.js";
import { publicLink } from "./links.js";

export const BRANCH_NAMES = new Map([
  ["MF", "Molecular function"],
  ["BP", "Biological process"],
  ["CC", "Cellular component"],
]);
export const CODE_NAMES = new Map(
  Object.entries({
    EXP: "experiment",
    IDA: "direct assay",
    IPI: "physical interaction",
    IMP: "mutant phenotype",
    IGI: "genetic interaction",
    IEP: "expression pattern",
    HTP: "high-throughput experiment",
    HDA: "high-throughput direct assay",
    HMP: "high-throughput mutant phenotype",
    HGI: "high-throughput genetic interaction",
    HEP: "high-throughput expression pattern",
    IBA: "inherited from an ancestor",
    IBD: "inferred from descendants",
    IKR: "key residues lost",
    IRD: "rapid divergence",
    ISS: "sequence or structural similarity",
    ISO: "orthology",
    ISA: "sequence alignment",
    ISM: "sequence model",
    IGC: "genomic context",
    RCA: "reviewed computational analysis",
    TAS: "traceable author statement",
    NAS: "untraceable author statement",
    IC: "inferred by a curator",
    ND: "no data",
    IEA: "electronic annotation",
  }),
);
export const SIGNS = { wrong: "✗", right: "✓", unsure: "?" };

export const verdictMark = (verdict) =>
  verdict in SIGNS
    ? h(`span.tag.${verdict}`, null, `${SIGNS[verdict]} ${verdict}`)
    : verdict === "mixed" && h("span.tag", null, "in part");
export const codeTag = (code) =>
  code && h(`abbr.code${isExperimental(code) ? ".experimental" : ""}`, { title: CODE_NAMES.get(code) }, code);
export const codeTags = (annotation) => codesOf(annotation).map((code) => [" ", codeTag(code)]);

export const levelTag = (annotation) =>
  isError(annotation)
    ? h("span.tag.error", null, "error")
    : isFinding(annotation) && h("span.tag.suspect", null, "suspect");
export const newTag = (annotation) => annotations.new.at(annotation) === "yes" && h("span.tag.new", null, "new");

export const geneLink = (gene) => h("a", { href: listAddress({ show: "all", gene: genes.id[gene] }) }, geneName(gene));
export const annotationLink = (annotation, label = labelOf(annotation)) =>
  h("a", { href: entryAddress(annotationEntry(annotation)) }, label);

/** One of a gene's annotations beside the one `inDoubt`. If it rests on the same sources, it is no further support. */
export function annotationLine(annotation, inDoubt) {
  const [own, doubted] = [annotation, inDoubt].map((one) => sourcesIn(rowsOf(one)));
  return [
    annotationLink(annotation),
    codeTags(annotation),
    " ",
    verdictMark(entryVerdict(annotationEntry(annotation))) || levelTag(annotation),
    " ",
    own.length > 0 && own.every((source) => doubted.includes(source)) && h("span.tag", null, "same source"),
  ];
}

/** A reason, with each of its clauses on a line of its own. */
export const reasonBox = (heading, reason) =>
  h(
    "p.why.suspect",
    null,
    h("b", null, heading),
    reason
      .split(/(?<=^On '.*?': |; )/)
      .map((clause) => h(clause.endsWith(": ") ? "span.soft" : "span.clause", null, clause)),
  );

export const termSection = (term) =>
  section(
    ["Definition ", h("span.id", null, publicLink(termId(term)))],
    h(
      "p",
      null,
      terms.definition[term],
      " ",
      h("a.soft", { href: listAddress({ show: "all", term: termId(term) }) }, "All genes with this term"),
    ),
  );
