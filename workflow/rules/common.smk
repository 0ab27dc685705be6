# What every feature's rules share.

from nogoa.noise.registry import LEARNED, METHODS, setting_keys
from nogoa.pipeline import study_files
from nogoa.pipeline.fingerprint import fingerprint
from nogoa.pipeline.job import named
from nogoa.pipeline.parts import WILDCARDS
from nogoa.pipeline.planning import guard_results
from nogoa.pipeline.receipts import stamp
from nogoa.pipeline.startup import STARTED_IN, plain_errors
from nogoa.pipeline.study import STORE, label, part
from nogoa.pipeline.targets import REPORT, STAGES, table_files, tables_of
from nogoa.vocabulary import BRANCHES

ENVIRONMENT = str(ROOT / "envs/nogoa.yaml")
RESULTS = guard_results(workflow, study)
PAIR = f"{STORE}/pairs/{{species}}/{{pair}}"
RELEASE = f"{STORE}/releases/{{species}}/{{release}}"
# The folder of a pair or of one release, each of which holds matrices.
MATRICES = f"{STORE}/{{group}}/{{species}}/{{release}}"
PERIOD = f"{STORE}/periods/{{species}}/{{period}}"
# For each target, a function that lists what it writes beside its tables and figures.
OTHER_FILES = {}


envvars:
    STARTED_IN,


wildcard_constraints:
    species="[^/]+",
    period="[^/]+",
    pair="[^/]+",
    group="pairs|releases",
    release="[^/]+",
    key="[^/]+",
    branch="|".join(BRANCHES),


def job(script, *keys, methods=(), modules=()):
    """The params that rerun a rule: a hash of its source, and the settings that it uses, by their `keys`.

    `methods` are the noise methods that it runs, and `modules` what it imports by name. Each of these may be a
    function of the wildcards that returns a list.
    """

    def resolved(value, wildcards):
        return value(wildcards) if callable(value) else value

    def source(wildcards):
        path = ROOT / f"scripts/{script}.py"
        return fingerprint(path, resolved(methods, wildcards), resolved(modules, wildcards))

    def settings(wildcards):
        used = [name for key in keys for name in (key(wildcards) if callable(key) else [key])]
        used += setting_keys(resolved(methods, wildcards))
        return study.settings.as_config(*used) if used else {}

    return {"source": source, "settings": settings, "results": lambda wildcards: RESULTS}


def files(function):
    """Inputs from a function of the wildcards that returns nested records of paths."""
    guarded = plain_errors(function)
    return unpack(lambda wildcards: named(guarded(wildcards)))


def published(path):
    """An output for the user. It stays in place while its job runs, and so outlasts a failure."""
    return update(path)


def captioned(path, category, name):
    """A published output that `snakemake --report` lists."""
    caption = str(ROOT / "workflow/report/caption.rst")
    return published(report(path, caption=caption, category=category, labels={"name": name}))


def rendered(table):
    tsv, markdown, latex = table_files(table)
    return {"tsv": captioned(tsv, "Tables", table), "md": published(markdown), "tex": published(latex)}


def target(name):
    return plain_errors(lambda wildcards: reporting.request(name))


def parts(stage):
    """A rule's outputs for its rows of every table that is declared with this stage."""
    key = WILDCARDS[STAGES[stage].per]
    return named({"parts": {one.name: part(one.name, key) for one in tables_of(stage) if not one.summary}})


def pair_dates(wildcards):
    return study_files.dates(study.pair(wildcards))


def newest_release(wildcards):
    return study.release_files(study.timeline(wildcards).newest)


def memory(base, per_input_mb=0):
    """Megabytes, from measured use. Each retry asks for as much again."""
    return lambda wildcards, input, attempt: int(attempt * (base + per_input_mb * input.size_mb))


def minutes(base, per_input_mb=0):
    return memory(base, per_input_mb)


def scoring_threads(wildcards):
    threaded = "threads" in METHODS[wildcards.get("method", "SR")].settings
    return study.threads(study.timeline(wildcards).newest) if threaded else 1
