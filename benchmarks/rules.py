"""Time the search for positive rules on one release, against pyfim and mlxtend.

    python benchmarks/rules.py goa_human.gaf.gz go-basic.obo --coverage 500

All three get the same records and list every rule of strength over 0.95 with up to --max-items on the left,
since the peers cannot leave out implied rules. The lists are compared. Each runs once, on one thread, in a
process of its own with a limit on time and memory. Making each one's form of the input is not timed, nor is
turning its output into a common form. The last line is the search as the workflow uses it.
"""

import argparse
import multiprocessing
import resource
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from nogoa.associations.genes import gene_records, read_genome
from nogoa.associations.records import Records, plain_records
from nogoa.associations.search import find_rules, strong_rules
from nogoa.associations.thresholds import Thresholds
from nogoa.releases.release import read_release


class Result(NamedTuple):
    """`rules` has a row for each: the left items padded with -1, the head, the coverage and the support."""

    seconds: float
    rules: np.ndarray


Miner = Callable[[Records, Thresholds], Result]


def load_records(gaf: str, obo: str) -> Records:
    records = gene_records([read_genome(read_release(gaf, obo), "", "id", ["ND"])], {}).records
    return replace(records, items=records.items.assign(incidental=False))


def timed(function: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = function()
    return time.process_time() - start, result


def ours(records: Records, limits: Thresholds, pruned: bool = False) -> Result:
    def search(records: Records) -> Any:
        return (
            find_rules(records, "positive", limits)
            if pruned
            else strong_rules(records, "positive", limits, False)
        )

    many = limits.positive_coverage + 1
    search(plain_records([*map(str, range(2 * many))] * 2, list("ac" * many + "bd" * many))[1])  # compiles
    seconds, rules = timed(lambda: search(records))
    return Result(
        seconds, np.column_stack([rules.left, rules.head, rules.coverage, rules.coverage - rules.exceptions])
    )


def pyfim(records: Records, limits: Thresholds) -> Result:
    import fim

    lists = [row.tolist() for row in np.split(records.matrix.indices, records.matrix.indptr[1:-1])]
    options = {"supp": -limits.positive_coverage - 1, "conf": 100 * limits.positive_strength, "report": "ba"}
    seconds, rules = timed(lambda: fim.arules(lists, zmin=2, zmax=limits.max_items + 1, **options))
    return Result(seconds, _rows(((left, head, *counts) for head, left, *counts in rules), limits))


def mlxtend(records: Records, limits: Thresholds) -> Result:
    from mlxtend.frequent_patterns import association_rules, fpgrowth

    total, fewest = records.matrix.shape[0], (limits.positive_coverage + 1) * limits.positive_strength
    frequent = np.flatnonzero(records.matrix.sum(axis=0) >= fewest)
    frame = pd.DataFrame(records.matrix[:, frequent].toarray(), columns=frequent)

    def search() -> pd.DataFrame:
        sets = fpgrowth(frame, fewest / total, use_colnames=True, max_len=limits.max_items + 1)
        metrics = ["antecedent support", "support"]
        return association_rules(sets, total, min_threshold=limits.positive_strength, return_metrics=metrics)

    seconds, table = timed(search)
    rules = (
        (left, *heads, round(coverage * total), round(support * total))
        for left, heads, coverage, support in table.itertuples(index=False)
        if len(heads) == 1
    )
    return Result(seconds, _rows(rules, limits))


def _rows(rules: Any, limits: Thresholds) -> np.ndarray:
    """The peers keep a strength that equals the threshold, and mlxtend cannot bound the coverage."""
    width = limits.max_items
    padded = ((*left, *[-1] * (width - len(left)), *rest) for left, *rest in rules)
    rows = np.fromiter(padded, np.dtype((np.int32, width + 3)))
    strong = rows[:, -1] / rows[:, -2] > limits.positive_strength + 1e-12
    return rows[strong & (rows[:, -2] > limits.positive_coverage)]


def digest(rules: np.ndarray) -> int:
    """The same for the same rules and counts, in any order."""
    rows = np.column_stack([np.sort(rules[:, :-3], axis=1), rules[:, -3:]]).astype(np.int64)
    return int(pd.util.hash_pandas_object(pd.DataFrame(rows), index=False).to_numpy().sum())


def isolated(
    miner: Miner, records: Records, limits: Thresholds, seconds: int, gigabytes: int
) -> tuple | None:
    """The miner's CPU seconds, its number of rules and their digest, or None if it ran out of time or memory."""

    def work() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_AS, (gigabytes << 30,) * 2)
        with threadpool_limits(1):
            result = miner(records, limits)
        results.put((result.seconds, len(result.rules), digest(result.rules)))

    context = multiprocessing.get_context("fork")
    results, process = context.SimpleQueue(), context.Process(target=work)
    process.start()
    process.join()
    return None if results.empty() else results.get()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("gaf")
    parser.add_argument("obo")
    parser.add_argument("--coverage", type=int, default=50)
    parser.add_argument("--max-items", type=int, default=2)
    parser.add_argument("--seconds", type=int, default=60, help="the CPU time that each may use")
    parser.add_argument("--gigabytes", type=int, default=10, help="the address space that each may use")
    arguments = parser.parse_args()
    records = load_records(arguments.gaf, arguments.obo)
    usual = Thresholds(arguments.max_items, positive_coverage=arguments.coverage)
    limits = replace(usual, min_conviction=0, max_rules=100_000_000)
    print(f"{records.matrix.shape[0]:,} records, {records.matrix.nnz:,} items in all")
    own = None
    for name, miner in {"nogoa": ours, "pyfim": pyfim, "mlxtend": mlxtend}.items():
        result = isolated(miner, records, limits, arguments.seconds, arguments.gigabytes)
        own = result if miner is ours else own
        line = (
            f"{result[0]:7.2f} CPU s, {result[1]:,} rules" if result else "did not finish within the limits"
        )
        if result and own and miner is not ours:
            line += f", {'the same' if result[2] == own[2] else 'NOT THE SAME'}, {result[0] / own[0]:.1f} times as long"
        print(f"{name:8}{line}", flush=True)
    seconds, rules = ours(records, usual, pruned=True)
    print(f"nogoa   {seconds:7.2f} CPU s, {len(rules):,} rules that no other implies")


if __name__ == "__main__":
    main()
