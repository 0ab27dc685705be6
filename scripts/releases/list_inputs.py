"""The sheet's files to the table of where each came from."""

import logging
from datetime import date
from functools import cache

import pandas as pd

from nogoa.checksum import checked_sha256
from nogoa.formats.gaf import generated_date
from nogoa.formats.rows import open_sampled
from nogoa.formats.sheet import DATE_SLACK_DAYS
from nogoa.pipeline.job import running

log = logging.getLogger("nogoa")

with running(snakemake) as job:
    rows, checksum = [], cache(checked_sha256)
    for path, row in zip(job.input.files, job.params.rows, strict=True):
        header = open_sampled(path, limited=False)[0].header if row["kind"] == "gaf" else ""
        written, note = generated_date(header), ""
        if written and (days := abs((written - date.fromisoformat(row["date"])).days)) > DATE_SLACK_DAYS:
            note = f"its header is dated {written}, {days} days from the sheet's {row['date']}"
            log.warning("%s: %s. Is it the release that you meant?", row["address"], note)
        found = {"header_date": str(written or ""), "sha256": checksum(path, row["sha256"]), "note": note}
        rows.append(row | found)
    job.save_table("inputs", pd.DataFrame(rows))
