"""A GAF file to its stored rows."""

import logging

from nogoa.checksum import checked_sha256
from nogoa.formats.annotations import read_annotation_file
from nogoa.store import save_frame

log = logging.getLogger(__name__)


def parse_gaf(file: str, rows: str, address: str, sha256: str | None) -> None:
    checksum = checked_sha256(file, sha256)
    gaf = read_annotation_file(file)
    log.debug("%d rows", len(gaf.rows))
    generated = gaf.generated.isoformat() if gaf.generated else ""
    save_frame(rows, gaf.rows, address=address, sha256=checksum, header_date=generated)
