import random

import pytest

from analysis.arguments.agreement import Annotated, Row, tree_agreement
from analysis.arguments.editing import edited, sides
from analysis.arguments.types import Link, Role, Unit

ROOT, SUBROOT, LEAF, ASIDE = Role
SUPPORT, OPPOSE, RESTATE = Link


def tree(sketch):
    """ "R S0 L1- A": a role, a parent, and - for oppose or = for restate."""
    units = []
    for at, mark in enumerate(sketch.split()):
        role = {"R": ROOT, "S": SUBROOT, "L": LEAF, "A": ASIDE}[mark[0]]
        parent = int(mark[1]) if mark[1:] else None
        link = {"-": OPPOSE, "=": RESTATE}.get(mark[-1], SUPPORT) if mark[1:] else None
        units.append(Unit(at, 0, role, parent, link, 0.5))
    return units


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        pytest.param("R S0 L1", (1, SUBROOT, 0, OPPOSE), "R S0- L1", id="a link alone"),
        pytest.param("R S0 L1 R", (1, SUBROOT, 3, None), "R S3 L1 R", id="a branch moves whole"),
        pytest.param("R S0 L1-", (1, ROOT, None, None), "R R S1-", id="leaves rise with it"),
        pytest.param("R S0 L1 R", (2, SUBROOT, None, None), "R S0 S0 R", id="keeps its root"),
        pytest.param("R S0 L1", (2, SUBROOT, 1, None), "R S0 S0", id="a stale parent"),
        pytest.param("R A A R", (2, SUBROOT, None, None), "R A S3 R", id="the nearest root"),
        pytest.param("R R S1 L2", (1, SUBROOT, 0, RESTATE), "R S0= S0 L2", id="merged roots"),
        pytest.param("R R S1", (1, SUBROOT, 0, OPPOSE), "R S0- S0-", id="sides are kept"),
        pytest.param("R S0 S0 L2", (2, LEAF, None, None), "R S0 L1 L1", id="leaves follow"),
        pytest.param("R S0 L1 L1", (1, ASIDE, None, None), "R A S0 L2", id="a leaf steps up"),
        pytest.param("R S0 R S2", (2, ASIDE, None, None), "R S0 A S0", id="a root set aside"),
        pytest.param("R S0 R S2", (2, LEAF, None, None), "R S0 L1 S0", id="a root made a leaf"),
    ],
)
def test_a_change_moves_only_what_it_must(before, change, after):
    assert edited(tree(before), *change) == tree(after)


@pytest.mark.parametrize(
    ("sketch", "change", "message"),
    [
        ("R S0", (0, SUBROOT, None, None), "no main claim"),
        ("R S0", (0, ASIDE, None, None), "no main claim"),
        ("R S0", (1, LEAF, None, None), "no reason"),
        ("R S0", (1, SUBROOT, 1, None), "itself"),
        ("R S0 L1", (1, LEAF, 2, None), "hangs from this one"),
        ("R S0 R", (0, LEAF, 1, None), "hangs from this one"),
        ("R S0 A", (1, SUBROOT, 2, None), "aside"),
        ("R S0", (1, SUBROOT, -1, None), "not part"),
        ("R S0", (2, ROOT, None, None), "not part"),
    ],
)
def test_an_impossible_change_is_explained(sketch, change, message):
    with pytest.raises(ValueError, match=message):
        edited(tree(sketch), *change)


def test_any_run_of_changes_keeps_three_levels():
    chance = random.Random(0)
    for _ in range(100):
        units = tree("R S0 L1 L1- A R S5= S5- L7")
        for _ in range(40):
            at, role = chance.randrange(9), chance.choice(list(Role))
            parent = chance.choice([None, chance.randrange(9)])
            try:
                units = edited(units, at, role, parent, chance.choice([None, *Link]))
            except ValueError:
                continue
            assert units[at].role is role
            for unit in units:
                above = None if unit.parent is None else units[unit.parent].role
                assert above is {SUBROOT: ROOT, LEAF: SUBROOT}.get(unit.role)
                assert (unit.link is None) == (above is None)


def test_opposing_an_objection_counts_for_the_root():
    found = sides(tree("A R S1- L2 L2-"))
    assert found == [(None, False), (1, False), (1, True), (1, True), (1, False)]


def agreement(first, second, stances=("oppose", "oppose")):
    pair = [
        Annotated(units, {at: stance for at, unit in enumerate(units) if unit.role is ROOT})
        for units, stance in zip((tree(first), tree(second)), stances, strict=True)
    ]
    return tree_agreement([tuple(pair)])


def test_agreement_counts_roles_and_then_types():
    assert agreement("R S0 L1 L1 S0", "R S0- L1 A L1", ("oppose", "support")) == [
        Row(ROOT, 1, 1, 1, 1.0, 0.0),
        Row(SUBROOT, 2, 1, 1, 2 / 3, 0.0),
        Row(LEAF, 2, 2, 1, 0.5, 0.5),
    ]


def test_a_restatement_counts_as_its_parent():
    roots, subroots, _ = agreement("R S0 S0=", "A S2 R")
    assert (roots, subroots) == (Row(ROOT, 1, 1, 1, 1.0, 1.0), Row(SUBROOT, 1, 1, 1, 1.0, 1.0))


def test_a_root_is_matched_only_once():
    assert agreement("R R", "R S0=")[0] == Row(ROOT, 2, 1, 1, 2 / 3, 2 / 3)


def test_reasons_count_only_under_agreed_roots():
    roots, subroots, _ = agreement("R S0 A", "A S2 R")
    assert (roots.f_measure, subroots) == (0.0, Row(SUBROOT, 0, 0, 0, None, None))
