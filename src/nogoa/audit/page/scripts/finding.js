// One annotation, with all that is needed to settle it.

import { listAddress } from "./address.js";
import {
  about,
  annotations,
  annotationsOf,
  findGene,
  findTerm,
  genes,
  hasExperiment,
  isError,
  isFinding,
  labelOf,
  NONE,
  rows,
  rowsOf,
  sources,
  splitIds,
  symbolOf,
  terms,
  violations,
  violationsOf,
  violationTitle,
} from "./data.js";
import { rowVerdict } from "./decisions.js";
import { button, distinct, firstFew, h, number, section, separated } from "./dom.js";
import { doubtedRows, entryAddress, membersOf, sourceEntry } from "./entries.js";
import { FEW_GENES, reach } from "./groups.js";
import { publicLink } from "./links.js";
import {
  annotationLine,
  BRANCH_NAMES,
  CODE_NAMES,
  codeTag,
  geneLink,
  levelTag,
  newTag,
  reasonBox,
  termSection,
  verdictMark,
} from "./parts.js";
import { termPicture } from "./picture.js";
import { showTicket } from "./ticket.js";

function whyListed(annotation) {
  const said = new Map(violationsOf(annotation).map((at) => [violations.message.at(at), at]));
  const rank = annotations.rank[annotation];
  const standing = rank ? `It is number ${number(rank)} of ${number(about.ranked)}, worst first.` : "It is not ranked.";
  // A reason ends with the messages of the checks, which have boxes of their own here.
  const without = (text, message) => text.replace(message.replace(/\.$/, ""), "");
  const reason = [...said.keys()].reduce(without, annotations.reason.at(annotation));
  return [
    [...said].map(([message, at]) =>
      h(`p.why.${violations.severity.at(at)}`, null, h("b", null, violationTitle(at)), message),
    ),
    !isFinding(annotation) && h("p.why", null, h("b", null, "Not among the suspects"), standing),
    isFinding(annotation) &&
      !isError(annotation) &&
      reasonBox(annotations.cause.at(annotation), reason.replace(/[\s;]+$/, "")),
  ];
}

/** A donor or partner that is in this file goes by its symbol. */
function donor(id) {
  const gene = findGene(id);
  return h("li", null, publicLink(id), gene !== NONE && [" (", geneLink(gene), ")"]);
}

/** As in "part_of(GO:0034644)", with the names of the terms and genes that this page knows. */
function extension(text) {
  const nameOf = (id) => (id.startsWith("GO:") ? terms.name[findTerm(id)] : genes.symbol[findGene(id)]);
  const parts = text.split(/(?<=\()([^()]+)(?=\))/);
  return parts.map((part, at) => (at % 2 ? publicLink(part, nameOf(part) || part) : part.replace(/[,|]/g, "$& ")));
}

function evidenceLine(row) {
  const [code, source, references] = [rows.code.at(row), rows.source.at(row), splitIds(rows.reference.at(row))];
  const donors = splitIds(rows.with_from.at(row)).sort((one, other) => (other === source) - (one === source));
  const day = rows.date.at(row).replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  const facts = [rows.qualifier.at(row), rows.assigned_by.at(row), day, `line\u00a0${number(rows.line[row])}`];
  return h(
    "li",
    null,
    h(
      "div",
      null,
      codeTag(code),
      " ",
      CODE_NAMES.has(code) && `${CODE_NAMES.get(code)} · `,
      separated(
        references.map((id) => publicLink(id)),
        ", ",
      ),
      " ",
      verdictMark(rowVerdict(row)),
    ),
    references.map((id) => Object.hasOwn(about.references, id) && h("div.soft", null, about.references[id])),
    donors.length > 0 && h("div", null, "With/from ", h("ul.inline", null, firstFew(donors, 5, donor))),
    rows.extension.at(row) && h("div", null, extension(rows.extension.at(row))),
    h("div.soft", null, separated([...facts, rows.removed[row] && "not in the cleaned file"], " · ")),
  );
}

/** An annotation's rows by their source, with what else that source gave the term to. */
function evidenceSection(annotation) {
  const own = [...doubtedRows(annotation), ...rowsOf(annotation)];
  const fromSource = (source) => {
    const pair = sourceEntry(source, annotations.term[annotation]);
    const members = sources[source] && !annotations.negated[annotation] ? membersOf(pair) : [];
    return h(
      "li",
      null,
      members.length > 0 && button("Ticket", () => showTicket(pair)),
      h(
        "ul",
        null,
        firstFew(
          distinct(own).filter((row) => rows.source.codes[row] === source),
          1,
          evidenceLine,
        ),
      ),
      members.length > 1 &&
        h(
          "p",
          null,
          "This source gives it to ",
          h("a", { href: entryAddress(pair) }, reach(members)),
          members.length <= FEW_GENES && `: ${members.map(symbolOf).join(", ")}`,
        ),
    );
  };
  return section(
    "Evidence",
    h("ul.evidence", null, firstFew(distinct(own.map((row) => rows.source.codes[row])), 4, fromSource)),
  );
}

/** Those in the term's own branch make up the picture. NOT annotations come first, since they may settle it. */
function otherAnnotations(annotation) {
  const branchOf = (one) => terms.branch.at(annotations.term[one]);
  const others = annotationsOf(annotations.gene[annotation])
    .filter((other) => other !== annotation)
    .sort((one, other) => hasExperiment(other) - hasExperiment(one));
  const lines = (heading, some) =>
    some.length > 0 && [
      h("h3", null, heading),
      h(
        "ul.lines",
        null,
        firstFew(some, 8, (other) => h("li", null, annotationLine(other, annotation))),
      ),
    ];
  const branches = distinct([branchOf(annotation), ...BRANCH_NAMES.keys(), ""]).map((branch) => {
    const some = others.filter((other) => branchOf(other) === branch && !annotations.negated[other]);
    if (!branch || branch !== branchOf(annotation))
      return lines(BRANCH_NAMES.get(branch) ?? "Obsolete or unknown terms", some);
    return [h("h3", null, `${BRANCH_NAMES.get(branch)}: where this term lies`), termPicture(annotation, some)];
  });
  return section(
    `Its other annotations (${number(others.length)})`,
    lines(
      "Ruled out",
      others.filter((other) => annotations.negated[other]),
    ),
    branches,
  );
}

function geneSection(annotation) {
  const gene = annotations.gene[annotation];
  const closest = annotations.closest_genes
    .at(annotation)
    .split(/[|,\s]+/)
    .filter(Boolean);
  const named = (symbol) => (genes.symbol.includes(symbol) ? geneLink(genes.symbol.indexOf(symbol)) : symbol);
  return section(
    [geneLink(gene), " ", h("span.id", null, publicLink(genes.id[gene]))],
    genes.synonyms[gene] && h("p.soft", null, `Also ${genes.synonyms[gene].replaceAll("|", ", ")}`),
    closest.length > 0 && h("p.soft", null, "Annotated most like ", separated(closest.map(named), ", ")),
  );
}

export function annotationDetail(annotation) {
  const queue = annotations.queue.at(annotation);
  return {
    title: [h("b", null, symbolOf(annotation)), " ", labelOf(annotation)],
    tags: [levelTag(annotation), newTag(annotation), queue && h("a.tag", { href: listAddress({ queue }) }, queue)],
    subtitle: genes.description[annotations.gene[annotation]],
    content: h(
      "div.columns",
      null,
      h(
        "div",
        null,
        whyListed(annotation),
        evidenceSection(annotation),
        termSection(annotations.term[annotation]),
        geneSection(annotation),
      ),
      otherAnnotations(annotation),
    ),
  };
}
