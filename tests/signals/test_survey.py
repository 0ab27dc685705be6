"""The survey and the misfit against plain loops."""

import math
import random

import numpy as np
import pytest
from examples import release, row, term

from nogoa.releases.inventory import take_inventory
from nogoa.signals.companions import companions
from nogoa.signals.dossier import Dossier
from nogoa.signals.misfit import fit, unit_rows


@pytest.fixture(params=range(4))
def survey(request, tmp_path):
    choose = random.Random(request.param)
    terms = [term(1)] + [term(t, *choose.choices(range(1, t), k=2)) for t in range(2, 30)]
    rows = [
        row(f"g{choose.randrange(25)}", choose.randint(1, 29), reference=f"PMID:{choose.randrange(3)}")
        for _ in range(120)
    ]
    return Dossier(take_inventory(release(tmp_path, "a", rows, terms))).survey


def above(survey, position):
    return set(survey.ancestors[[position]].indices)


def test_lost_information_is_what_no_other_origin_gives(survey):
    held = {}
    for gene, position in zip(survey.genes, survey.terms, strict=True):
        held.setdefault(gene, set()).update(above(survey, position))

    def bits(position):
        return math.log2((len(held) + 1) / (sum(position in terms for terms in held.values()) + 1))

    for at, (gene, position) in enumerate(zip(survey.genes, survey.terms, strict=True)):
        others = (survey.genes == gene) & ((survey.origins != survey.origins[at]) | survey.corroborated)
        kept = above(survey, position) & set().union(*(above(survey, t) for t in survey.terms[others]))
        expected = bits(position) - max(map(bits, kept), default=0)
        assert survey.lost_information[at] == pytest.approx(expected, abs=1e-5)
    assert 0 < np.count_nonzero(survey.lost_information) < survey.count


def test_an_annotation_is_not_its_own_peer(survey):
    values = np.random.default_rng(0).random(survey.count)
    for at in range(0, survey.count, 9):
        changed = values.copy()
        changed[at] += 5
        shifts = survey.peer_mean(changed) - survey.peer_mean(values)
        peers = (survey.terms == survey.terms[at]) & (np.arange(survey.count) != at)
        assert abs(shifts[at]) < 1e-4
        assert (shifts[peers] > 0.1).all()


def test_the_rest_of_a_gene_leaves_out_the_same_origin(survey, monkeypatch):
    monkeypatch.setattr("nogoa.signals.misfit._BLOCK_GENES", 4)
    vectors = unit_rows(np.random.default_rng(0).standard_normal((survey.term_count, 6), np.float32))
    found = fit(survey, vectors)
    for at in range(survey.count):
        others = survey.terms[(survey.genes == survey.genes[at]) & (survey.origins != survey.origins[at])]
        rest = survey.information[others] @ vectors[others]
        if rest.any():
            assert found.cosine[at] == pytest.approx(
                rest @ vectors[survey.terms[at]] / np.linalg.norm(rest), abs=1e-4
            )
        else:
            assert found.misfit[at] == 0


def test_a_companion_is_on_most_of_a_terms_genes_and_is_not_above_it(tmp_path):
    terms = [term(1), term(2, 1), term(3, 2), term(4, 1), term(5, 1), term(6, 1)]
    rows = [row(f"a{n}", t) for n in range(6) for t in (3, 4)] + [row("a0", 5)]
    rows += [row(f"b{n}", 6) for n in range(200)]
    dossier = Dossier(take_inventory(release(tmp_path, "a", rows, terms)))
    assert dossier.names[companions(dossier.survey)[[2]].indices].tolist() == ["term 4"]
