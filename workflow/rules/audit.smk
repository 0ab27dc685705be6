# In: each species' newest release, its history, and a curator's decisions. Out: results/audit.

import re

from nogoa.audit.columns import GENERAL_SETTINGS
from nogoa.pipeline import audit_files
from nogoa.settings import GIVEN_FILES

OTHER_FILES["audit"] = lambda: audit_files.published(study)


# A rule's outputs are fixed, and the audit's depend on the file's format and on whether there is a gene list.
for variant, audited in plain_errors(audit_files.variants)(study).items():

    rule:
        name:
            variant.rule_name
        input:
            files(lambda w: audit_files.inputs(study, study.timeline(w))),
        output:
            *(published(f"results/audit/{{species}}/{name}") for name in variant.names),
            **parts("audit"),
        log:
            "results/logs/audit_release/{species}.log",
        wildcard_constraints:
            species="|".join(map(re.escape, audited)),
        conda:
            ENVIRONMENT
        threads: lambda w: audit_files.threads(study, study.timeline(w))
        resources:
            mem_mb=memory(1500, 50),
            runtime=minutes(20, 1),
        params:
            **job(
                "audit/audit",
                *GENERAL_SETTINGS,
                "audit",
                "knowledge",
                *(f"associations.{key}" for key in GIVEN_FILES),
                methods=["NoGOA"],
            ),
            request=lambda w: audit_files.request(study, study.timeline(w)),
        script:
            "../../scripts/audit/audit.py"
