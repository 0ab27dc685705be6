"""The files of a knowledge folder, and where each is published."""

from pathlib import Path

from nogoa.atomic import StrPath
from nogoa.errors import InputError

_GITHUB = "https://raw.githubusercontent.com/geneontology"
_IMPORTS = (
    "https://current.geneontology.org/ontology/imports",
    f"{_GITHUB}/go-ontology/master/src/ontology/imports",
)
_METADATA = (f"{_GITHUB}/go-site/master/metadata", "https://current.geneontology.org/metadata")

CONSTRAINTS = "go-computed-taxon-constraints.obo"
UNIONS = "go-taxon-groupings.obo"
TAXA = "ncbitaxon_import.obo"
RETRACTIONS = "retracted-publications.txt"
REFERENCES = "gorefs.yaml"
TERM_PAIRS = "rules.txt"
TAXDUMP = "taxdump.tar.gz"
# Tables that are read if present, and never fetched.
NEVER_IN, ONLY_IN, LINEAGES = "never_in_taxon.tsv", "only_in_taxon.tsv", "lineages.tsv"

# The folders in which to look for each file, best first.
PUBLISHED = {
    CONSTRAINTS: _IMPORTS,
    UNIONS: _IMPORTS,
    TAXA: _IMPORTS,
    RETRACTIONS: _METADATA,
    REFERENCES: _METADATA,
    TERM_PAIRS: (f"{_GITHUB}/shared-annotation-check/master",),
    TAXDUMP: ("https://ftp.ncbi.nlm.nih.gov/pub/taxonomy",),
}


def knowledge_files(folder: StrPath | None) -> dict[str, Path]:
    """The knowledge files that `folder` holds, by name. None stands for no folder.

    >>> knowledge_files("go-knowledge")["rules.txt"]
    PosixPath('go-knowledge/rules.txt')
    """
    if folder is None:
        return {}
    paths = [Path(folder, name) for name in (*PUBLISHED, NEVER_IN, ONLY_IN, LINEAGES)]
    if not Path(folder).is_dir():
        raise InputError("no such folder. `nogoa knowledge FOLDER` makes a knowledge folder", folder)
    return {path.name: path for path in paths if path.is_file()}
