// The text of a ticket about one source and term, in the Markdown of GO's tracker.

import {
  about,
  annotations,
  annotationsIn,
  errorsOf,
  genes,
  isFinding,
  NONE,
  rows,
  rowsGiving,
  rowsOf,
  sources,
  splitIds,
  symbolOf,
  termId,
  termName,
  violations,
} from "./data.js";
import { decisionOn, subjectOf, verdictOn } from "./decisions.js";
import { button, count, distinct, h, number, showDialog } from "./dom.js";
import { outward, publicAddress, TRACKER } from "./links.js";

const GITHUB_LIMIT = 65536;
const STANDINGS = [
  "Wrong",
  "Unsure",
  "Flagged, and not yet checked",
  "Not flagged, and not checked",
  "Checked, and right",
];

/** Keeps a file's text from being read as markup, or as the mention of a person. */
const markdown = (text) =>
  text
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>|~$&]/g, "\\$&")
    .replace(/[@#](?=\w)/g, "$&\u200b");

function markdownLink(id) {
  const address = publicAddress(id)?.replaceAll("(", "%28").replaceAll(")", "%29");
  return address ? `[${markdown(id)}](${address})` : markdown(id);
}

function ticketText({ source, term }) {
  const given = rowsGiving(source, term);
  const members = annotationsIn(given);
  const listed = (column, show) =>
    distinct(given.flatMap((row) => splitIds(column.at(row))))
      .map(show)
      .join(", ");
  const standing = (annotation) => {
    const verdict = verdictOn(rowsOf(annotation).filter((row) => rows.source.codes[row] === source));
    return STANDINGS[{ wrong: 0, unsure: 1, right: 4 }[verdict] ?? (isFinding(annotation) ? 2 : 3)];
  };
  const geneLine = (annotation) => {
    const gene = annotations.gene[annotation];
    const notes = [{ annotation }, { annotation, source }].map((subject) => decisionOn(subjectOf(subject))?.note);
    const said = [term === NONE && termName(annotations.term[annotation]), genes.description[gene], ...notes].filter(
      Boolean,
    );
    return `- **${markdown(symbolOf(annotation))}** (${markdownLink(genes.id[gene])})${said.length ? ": " : ""}${markdown(said.join(". "))}`;
  };
  const errors = distinct(
    members
      .flatMap(errorsOf)
      .filter((at) => rows.source.codes[violations.row[at]] === source)
      .map(violations.message.at),
  );
  const worst = members.find((annotation) => isFinding(annotation) && standing(annotation) !== STANDINGS[4]);
  const facts = [
    ["Source", markdownLink(sources[source])],
    ["Term", term !== NONE && `${markdownLink(termId(term))} ${markdown(termName(term))}`],
    ["Evidence", listed(rows.code, markdown)],
    ["Reference", listed(rows.reference, markdownLink)],
    ["Assigned by", listed(rows.assigned_by, markdown)],
    ["Seen in", markdown([about.file, about.day].filter(Boolean).join(", "))],
  ];
  const paragraphs = [
    `Please review ${term === NONE ? "the annotations from this source" : "whether this source should give this term to these genes"}.`,
    facts
      .filter(([, value]) => value)
      .map(([name, value]) => `- **${name}:** ${value}`)
      .join("\n"),
    ...distinct([term, NONE]).map((some) => markdown(decisionOn(subjectOf({ source, term: some }))?.note ?? "")),
    ...errors.map(markdown),
    !errors.length &&
      worst !== undefined &&
      markdown(`nogoa flagged ${symbolOf(worst)}: ${annotations.reason.at(worst)}`),
    ...STANDINGS.map((heading) => {
      const some = members.filter((annotation) => standing(annotation) === heading);
      return some.length && `### ${heading} (${number(some.length)})\n${some.map(geneLine).join("\n")}`;
    }),
  ];
  const subject = term === NONE ? "annotations" : `${termId(term)} ${termName(term)}`;
  const targets = distinct(members.map(symbolOf));
  return {
    title: `${sources[source]}: ${subject} on ${targets.length > 4 ? count(targets.length, "gene") : targets.join(", ")}`,
    body: `${paragraphs.filter(Boolean).join("\n\n")}\n`,
  };
}

function copyable(label, field, text) {
  field.value = text;
  const copy = button(`Copy the ${label}`, async () => {
    field.select();
    await navigator.clipboard?.writeText(field.value).then(
      () => (copy.textContent = "Copied"),
      () => {},
    );
  });
  return h("div.copyable", null, field, copy);
}

export function showTicket(pair) {
  const { title, body } = ticketText(pair);
  showDialog(
    "Ticket",
    copyable("title", h("input", { id: "ticket-title", "aria-label": "Title" }), title),
    copyable("text", h("textarea", { id: "ticket-text", "aria-label": "Text", rows: 16 }), body),
    body.length > GITHUB_LIMIT &&
      h("p.notice", null, `This is longer than GitHub's ${number(GITHUB_LIMIT)} characters: attach it as a file.`),
    h(
      "p.soft",
      null,
      "Nothing is sent from here. Paste it into ",
      outward(`${TRACKER}/new`, "a new issue"),
      ", unless ",
      outward(
        `${TRACKER}?q=${encodeURIComponent(sources[pair.source].replace(/^.*:/, ""))}`,
        "this source already has one",
      ),
      ".",
    ),
  );
}
