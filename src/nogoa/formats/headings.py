"""What the columns of a gene-to-term table are called, by the tools that write such tables."""

import re

TERM = re.compile(
    r"gos|goids?|go(_terms?)?(_ids?|_accessions?|_annotations?|_numbers?)?|gene_ontology(_\w+)?"
    r"|terms?(_ids?)?|goterms?|go_(bp|mf|cc)"
)
# The first of these that any column matches names the gene.
GENE = (
    r"entry|qpid|query(_name)?|gene_?ids?|gene_stable_id|ensembl_gene_id|(gene_product|db_object)_id|entrezid|gid",
    r"genes?|locus(_tag|_id|_name)?|seq(uence)?_?(name|id)|id",
    r"(protein|transcript)(_stable)?(_id|_accession)?|ensembl_(transcript|peptide)_id|accession",
)
# For each of the rows' columns, its headings, the best first.
ROLES = {
    "db": ("db", "gene_product_db"),
    "symbol": (
        "symbol",
        "gene_symbol",
        "db_object_symbol",
        "hgnc_symbol",
        "preferred_name",
        "predicted_gene_name",
        "external_gene_name",
        "gene_name",
        "gene_names_primary",
    ),
    "synonyms": ("synonyms", "gene_names", "gene_synonym"),
    "qualifier": ("qualifier", "go_qualifier", "relation"),
    "negation": ("negated", "negation", "not"),
    "code": (
        "go_term_evidence_code",
        "go_evidence_code",
        "evidence_code",
        "evidence",
        "go_linkage_type",
        "eco_id",
    ),
    "reference": ("reference", "db_reference", "pubmed", "pmid"),
    "with_from": ("with_from", "eggnog_ogs"),
    "aspect": ("aspect", "go_aspect", "go_domain", "namespace_1003", "namespace", "ontology", "category"),
    "description": ("gene_description", "protein_names", "description", "product", "eggnog_annot"),
    "gene_type": ("gene_type", "gene_biotype"),
    "taxon": ("tax_id", "taxid", "taxon_id", "taxon", "organism_id", "organism"),
    "date": ("date",),
    "assigned_by": ("assigned_by",),
    "extension": ("extension", "annotation_extension"),
    "isoform": ("isoform",),
}
# A heading that only this tool writes.
TOOLS = {
    "seed_ortholog": "eggNOG-mapper",
    "seed_eggnog_ortholog": "eggNOG-mapper",
    "qpid": "PANNZER",
    "entry": "UniProt",
    "go_term_accession": "BioMart",
    "ensembl_gene_id": "BioMart",
    "seqname": "Blast2GO",
}


def heading(cell: str) -> str:
    """A column's name, however it was spelled: `heading("Gene stable ID")` is "gene_stable_id"."""
    return re.sub(r"[^a-z0-9]+", "_", cell.lower()).strip("_")
