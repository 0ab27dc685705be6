"""NoGOA's calls in one period, counted by evidence code and shown on a few genes."""

from nogoa.noise.evidence_ratios import count_by_code
from nogoa.steps.parts import labelled, stack
from nogoa.steps.stored_branch import load_nogoa
from nogoa.steps.stored_release import PAIRING_COLUMNS, load_release
from nogoa.store import save_frame
from nogoa.study.examples import direct_calls, worked_examples
from nogoa.study.protocol import Protocol


def explain_calls(
    branches: list[str],
    outcomes: list[str],
    votes: list[str],
    evidence: str,
    gaf: str,
    obo: str,
    codes: str,
    examples: str,
    label: dict[str, str],
    gene_key: str,
    alpha: float,
    example_genes: list[str],
) -> None:
    counts, calls = [], []
    for branch, outcome, scores in load_nogoa(branches, outcomes, votes, evidence, alpha):
        noisy = outcome.noisy(branch)
        flagged = Protocol(branch, noisy).flagged_cells(scores)
        by_code = count_by_code(branch, noisy=noisy, predicted=flagged, correct=noisy & flagged)
        counts.append(labelled(by_code, label, branch=branch.name))
        calls.append(direct_calls(branch, noisy, flagged, scores))
    save_frame(codes, stack(counts))
    release, table = load_release(gaf, obo, PAIRING_COLUMNS), stack(calls)
    table["symbol"] = release.symbols(gene_key, table["gene"].to_numpy(str))
    save_frame(examples, labelled(worked_examples(table, release.ontology, example_genes), label))
