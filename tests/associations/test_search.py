import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import plain_rules

from nogoa.associations import search
from nogoa.associations.exceptions import find_broken, rule_table
from nogoa.associations.records import Records, plain_records
from nogoa.associations.thresholds import KINDS, Thresholds
from nogoa.errors import InputError
from nogoa.releases.matrices import binary_matrix

thresholds = st.builds(
    Thresholds,
    max_items=st.integers(1, 4),
    negative_strength=st.sampled_from([0.5, 0.75, 0.9, 0.97, 1]),
    negative_support=st.integers(0, 8),
    negative_leverage=st.integers(1, 3),
    positive_strength=st.sampled_from([0.5, 0.75, 0.9, 0.95]),
    positive_coverage=st.integers(0, 8),
    min_conviction=st.sampled_from([0, 1, 2, 5]),
    min_gain=st.sampled_from([0, 0, 0.5, 1, 2]),
    max_rules=st.just(100_000),
)
cases = given(seed=st.integers(0, 10**6), limits=thresholds, kind=st.sampled_from(KINDS))
repeatable = settings(max_examples=120, deadline=None, derandomize=True, database=None)


def matrix_of(rows, width):
    pairs = [(row, item) for row, items in enumerate(rows) for item in items]
    return binary_matrix(*np.array(pairs, int).reshape(-1, 2).T, (len(rows), width))


def random_records(seed, count=None, width=8):
    """Records with a small hierarchy, in which the last two items depend on several others at once."""
    choose, above = random.Random(seed), {}
    for item in range(width):
        above[item] = {item} | (above[choose.randrange(item)] if item and choose.random() < 0.3 else set())
    causes = {
        item: set(choose.sample(range(width - 2), choose.randint(1, 3))) for item in (width - 2, width - 1)
    }
    rows = []
    for _ in range(count or choose.choice([1, 20, 64, 90])):
        own = {item for item in range(width - 2) if choose.random() < 0.55}
        own |= {item for item in causes if ((causes[item] <= own) == item % 2) != (choose.random() < 0.04)}
        rows.append(set().union(*(above[item] for item in own)))
    linked = tuple(choose.sample(range(width), 2))
    items = pd.DataFrame(
        {"id": list("abcdefgh"), "name": list("ABCDEFGH"), "fixed": False, "incidental": False}
    )
    links = binary_matrix([linked[0]], [linked[1]], (width, width))
    return (
        rows,
        above,
        {linked},
        Records(matrix_of(rows, width), items, matrix_of(above.values(), width), links),
    )


def as_dict(rules):
    found = {
        (tuple(sorted(left[left >= 0].tolist())), int(head)): (coverage, exceptions)
        for left, head, coverage, exceptions in zip(
            rules.left, rules.head, rules.coverage, rules.exceptions, strict=True
        )
    }
    assert len(found) == len(rules)
    return found


@repeatable
@cases
def test_all_strong_rules_equal_brute_force(seed, limits, kind):
    rows, _, _, records = random_records(seed)
    found = search.strong_rules(records, kind, limits, prune=False)
    assert as_dict(found) == plain_rules.strong_rules(rows, kind, limits)


@repeatable
@cases
def test_listed_rules_and_their_exceptions_equal_brute_force(seed, limits, kind):
    rows, above, linked, records = random_records(seed)
    candidates = plain_rules.informative_rules(rows, kind, limits, above, linked)
    assert as_dict(search.strong_rules(records, kind, limits)) == candidates

    broken = find_broken(records, kind, limits)
    listed = as_dict(broken.rules)
    assert listed.items() <= candidates.items()
    # These two leave no choice but which of two equivalent rules stays.
    for rule in candidates:
        implying = [other for other in listed if plain_rules.implies(kind, other, rule, above)]
        assert implying == [rule] if rule in listed else implying
    assert list(zip(broken.rule, broken.record, strict=True)) == [
        (position, record)
        for position, rule in enumerate(listed)
        for record, items in enumerate(rows)
        if plain_rules.breaks(items, kind, *rule)
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_long_left_sides_over_several_blocks_of_records(kind):
    limits, sizes = Thresholds(3, 0.9, 5, 5, 0.9, 5, 2, 5), set()
    for seed in range(4):
        rows, above, linked, records = random_records(seed, 1300)
        expected = plain_rules.informative_rules(rows, kind, limits, above, linked)
        assert as_dict(search.strong_rules(records, kind, limits)) == expected
        sizes |= {len(left) for left, _ in expected}
    assert sizes >= {2, 3}


def records_of(*groups):
    """Each group is a number of records, and their items."""
    rows = [items for count, items in groups for _ in range(count)]
    pairs = [(str(row), item) for row, items in enumerate(rows) for item in items]
    return plain_records(*zip(*pairs, strict=True))[1]


def test_the_papers_worked_line():
    records = records_of(
        (1798, ["Nuclear protein"]),
        (10, ["Nuclear protein", "Bacteria"]),
        (19433, ["Bacteria"]),
        (33822, [""]),
    )
    assert records.matrix.shape[0] == 55063
    table = rule_table(search.strong_rules(records, "negative", Thresholds()), records.items)
    line = table[table["left"] == "Nuclear protein"].round(3).iloc[0]
    columns = "right coverage coverage_count right_coverage right_coverage_count support support_count strength lift"
    assert line[[*columns.split(), "leverage", "leverage_count"]].tolist() == [
        *("not Bacteria", 0.033, 1808, 0.647, 35620, 0.033, 1798, 0.994, 1.537, 0.011, 628.413)
    ]
    assert len(find_broken(records, "negative", Thresholds()).record) == 10


@pytest.mark.parametrize(("records", "count"), [(55063, 100), (6000, 11), (10, 5)])
def test_counts_scale_with_the_records(records, count):
    scaled = Thresholds().scaled(records)
    assert (scaled.negative_support, scaled.negative_leverage, scaled.min_gain) == (count,) * 3
    assert Thresholds(negative_leverage=100).scaled(records).min_gain == 100


def test_the_most_surprising_rule_is_first():
    records = records_of((60, "ab"), (2, "a"), (30, "b"), (200, "cd"), (30, "d"), (900, "e"))
    table = rule_table(search.find_rules(records, "positive", Thresholds()), records.items)
    assert table[["rule", "left", "right"]].to_numpy().tolist() == [["P1", "c", "d"], ["P2", "a", "b"]]


def test_too_many_rules_exceptions_or_items_are_refused_by_the_settings_name(monkeypatch):
    records = records_of((200, "ab"), (6, "a"), (6, "b"), (900, "c"))
    with pytest.raises(InputError, match=r"more than 1 positive rules.*positive_coverage \(now 50\)"):
        find_broken(records, "positive", Thresholds(max_rules=1))
    with pytest.raises(InputError, match="have 12 exceptions, and max_rules allows 10"):
        find_broken(records, "positive", Thresholds(max_rules=2))
    monkeypatch.setattr(search, "MAX_FREQUENT_ITEMS", 2)
    with pytest.raises(InputError, match=r"3 items are frequent.*negative_leverage \(now 5\)"):
        find_broken(records, "negative", Thresholds())
