"""What the page says of the audit as a whole."""

from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import Any

from nogoa.audit.checks.declaring import NOT_CHECKED, PARTLY_CHECKED
from nogoa.audit.reading import names_of_species, species_taxa
from nogoa.audit.result import Audit
from nogoa.vocabulary import EXPERIMENTAL_CODES


def about(audit: Audit) -> dict[str, Any]:
    """The facts of `audit` as JSON. Files go by name alone, since the page may be mailed.

    Example: `about(audit)["species"]`
    """
    taxa = species_taxa(audit.file)
    checks, inputs = audit.checked.summary, audit.inputs
    checks = checks.assign(
        count=checks["count"].fillna(0), lacking=checks["status"].isin([NOT_CHECKED, PARTLY_CHECKED])
    )
    inputs = inputs.assign(
        name=[Path(address).name for address in inputs["address"]],
        date=inputs["date"].mask(inputs["date"] == "", inputs["header_date"]),
    )
    return {
        "species": audit.species,
        "species_names": [name.lower() for name in names_of_species(audit.file, audit.species)],
        "taxon": str(taxa[0]) if len(taxa) == 1 else "",
        "has_taxa": bool(taxa),
        "file": Path(audit.file.path).name,
        "day": str(audit.day or ""),
        "version": metadata.version("nogoa"),
        "ranked": len(audit.review),
        "notes": asdict(audit.notes),
        "checks": checks.drop(columns="findings").to_dict("records"),
        "inputs": inputs[["kind", "name", "date", "sha256", "note"]].to_dict("records"),
        "references": audit.knowledge.reference_titles,
        "experimental_codes": sorted(EXPERIMENTAL_CODES),
        "decisions": audit.decisions.table.to_dict("records"),
    }
