// The public page of an id. The page itself fetches nothing: these open only when they are clicked.

import { bareId } from "./data.js";
import { h } from "./dom.js";

export const TRACKER = "https://github.com/geneontology/go-annotation/issues";
const UNIPROT = "https://www.uniprot.org";
const NCBI = "https://www.ncbi.nlm.nih.gov";

// By the id's prefix in lower case. {} stands for the rest of the id.
const ADDRESSES = new Map(
  Object.entries({
    go: "https://www.ebi.ac.uk/QuickGO/term/GO:{}",

    pmid: "https://pubmed.ncbi.nlm.nih.gov/{}/",
    pmcid: "https://pmc.ncbi.nlm.nih.gov/articles/{}/",
    doi: "https://doi.org/{}",
    go_ref: "https://geneontology.org/GO_REF/{}",
    reactome: "https://reactome.org/content/detail/{}",
    sgd_ref: "https://www.yeastgenome.org/reference/{}",
    wb_ref: "https://wormbase.org/resources/paper/{}",

    panther: "https://www.pantherdb.org/panther/lookupId.jsp?id={}",
    interpro: "https://www.ebi.ac.uk/interpro/entry/InterPro/{}/",
    pfam: "https://www.ebi.ac.uk/interpro/entry/pfam/{}/",
    rfam: "https://rfam.org/family/{}",
    hamap: "https://hamap.expasy.org/rule/{}",
    "uniprotkb-kw": `${UNIPROT}/keywords/{}`,
    "uniprotkb-subcell": `${UNIPROT}/locations/{}`,
    sp_kw: `${UNIPROT}/keywords/{}`,
    sp_sl: `${UNIPROT}/locations/{}`,
    unirule: `${UNIPROT}/unirule/{}`,
    arba: `${UNIPROT}/arba/{}`,
    ec: "https://enzyme.expasy.org/EC/{}",
    rhea: "https://www.rhea-db.org/rhea/{}",
    chebi: "https://www.ebi.ac.uk/chebi/searchId.do?chebiId=CHEBI:{}",

    uniprotkb: `${UNIPROT}/uniprotkb/{}`,
    uniprot: `${UNIPROT}/uniprotkb/{}`,
    sgd: "https://www.yeastgenome.org/locus/{}",
    pombase: "https://www.pombase.org/gene/{}",
    japonicusdb: "https://www.japonicusdb.org/gene/{}",
    cgd: "http://www.candidagenome.org/cgi-bin/locus.pl?dbid={}",
    mgi: "https://www.informatics.jax.org/accession/{}",
    rgd: "https://rgd.mcw.edu/rgdweb/report/gene/main.html?id={}",
    hgnc: "https://www.genenames.org/data/gene-symbol-report/#!/hgnc_id/{}",
    fb: "https://flybase.org/reports/{}",
    wb: "https://wormbase.org/get?name={}",
    zfin: "https://zfin.org/{}",
    xenbase: "https://www.xenbase.org/entry/{}",
    dictybase: "http://dictybase.org/gene/{}",
    tair: "https://www.arabidopsis.org/servlets/TairObject?accession={}",
    agi_locuscode: "https://www.arabidopsis.org/locus?name={}",
    ensembl: "https://www.ensembl.org/id/{}",
    complexportal: "https://www.ebi.ac.uk/complexportal/complex/{}",
    rnacentral: "https://rnacentral.org/rna/{}",
    ncbigene: `${NCBI}/gene/{}`,
    geneid: `${NCBI}/gene/{}`,
    refseq: `${NCBI}/search/all/?term={}`,
  }),
);

/** Undefined for an id whose database is not known. */
export function publicAddress(id) {
  const prefix = id.slice(0, Math.max(id.indexOf(":"), 0)).toLowerCase();
  const escaped = encodeURIComponent(bareId(id)).replaceAll("%3A", ":");
  const rest = prefix === "doi" ? escaped.replaceAll("%2F", "/") : escaped;
  return ADDRESSES.get(prefix)?.replace("{}", () => rest);
}

export const outward = (href, label) => h("a.outward", { href, target: "_blank", rel: "noreferrer" }, label);

export function publicLink(id, label = id) {
  const address = publicAddress(id);
  return address ? outward(address, label) : h("span", null, label);
}
