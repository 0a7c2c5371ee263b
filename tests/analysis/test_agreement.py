import json
from itertools import combinations

import numpy as np
import pytest

from analysis.agreement import Figure, Ratings, confusions, masi
from tests.shared_data import FOLDER, needs_shared_data


def ratings(*sentences):
    """A sentence is a string of answers, and each digit is an issue."""
    return Ratings([frozenset(map(int, answer)) for answer in each.split()] for each in sentences)


def published(name):
    examples = json.loads((FOLDER / "agreement" / "examples.json").read_text())
    example = next(each for each in examples if each["name"] == name)
    if table := example.get("confusion"):
        items = [[a, b] for (a, b), count in np.ndenumerate(table) for _ in range(count)]
    elif counts := example.get("counts_item_by_category"):
        items = [np.repeat(range(len(row)), row).tolist() for row in counts]
    else:
        items = example.get("item_by_rater") or zip(*example["rater_by_item"], strict=True)
    items = [[value for value in item if value is not None] for item in items]
    return items, example["expected"]


def by_distance(distance):
    return lambda answers: 1 - np.array([[distance(*a, *b) for b in answers] for a in answers])


@needs_shared_data
@pytest.mark.parametrize(
    "name", ["cohen_sas", "fleiss_wikipedia", "fleiss_1971", "alpha_3x15", "alpha_krippendorff_C"]
)
def test_the_figures_match_published_examples(name):
    items, expected = published(name)
    given = Ratings([frozenset([value]) for value in item] for item in items)
    values = np.array([value for item in items if len(item) > 1 for value in item])

    def midrank(value):
        return (values < value).sum() + (values == value).sum() / 2

    measures = {
        "cohen": given.cohen,
        "cohen_linear": lambda: given.cohen(by_distance(lambda a, b: abs(a - b))),
        "fleiss": given.fleiss,
        "alpha_nominal": given.alpha,
        "alpha_interval": lambda: given.alpha(by_distance(lambda a, b: (a - b) ** 2)),
        "alpha_ratio": lambda: given.alpha(by_distance(lambda a, b: ((a - b) / (a + b)) ** 2)),
        "alpha_ordinal": lambda: given.alpha(
            by_distance(lambda a, b: (midrank(a) - midrank(b)) ** 2)
        ),
    }
    for measure, value in expected.items():
        assert round(measures[measure]().value, len(str(value)) - 2) == value, measure


def test_overlap_is_the_share_of_pairs_with_an_issue_in_common():
    assert ratings("12 23", "1 2", "1 1 3", "4").overlap() == Figure(2 / 5, None, None, 3)


def test_alpha_gives_part_credit_to_sets_that_partly_match():
    sentences = ["1 12", "12 23 12", "3 3", "1 2"]
    units = [[frozenset(answer) for answer in each.split()] for each in sentences]

    def distance(a, b):
        return 1 - len(a & b) / len(a | b) * (1 if a == b else 2 / 3 if a < b or b < a else 1 / 3)

    def within(answers):
        return sum(distance(a, b) for a, b in combinations(answers, 2)) / (len(answers) - 1)

    alpha = 1 - sum(map(within, units)) / within([answer for unit in units for answer in unit])
    assert ratings(*sentences).alpha(masi).value == pytest.approx(alpha)


def test_an_issue_is_scored_as_in_the_2006_tables():
    # Its "Economic" row in Table 3: 36 and 64 sentences, of which 29 match.
    row = ratings(*["1 1"] * 29, *["1 2"] * 7, *["2 1"] * 35, *["2 2"] * 429).by_issue()[1]
    assert row[:3] == (36, 64, 29)
    assert (round(row.kappa.value, 2), round(row.f_measure.value, 2)) == (0.54, 0.58)


def test_no_overlap_is_undefined_and_not_perfect():
    nothing = ratings("1", "2")
    figures = [nothing.overlap(), nothing.cohen(), nothing.fleiss(), nothing.alpha()]
    assert set(figures) == {Figure(None, None, None, 0)}
    assert nothing.by_issue() == {}


def test_agreement_beyond_chance_is_undefined_when_only_one_answer_is_ever_given():
    same = ratings(*["1 1"] * 20)
    assert same.overlap() == Figure(1, None, None, 20)
    figures = {same.cohen(), same.fleiss(), same.alpha(), same.by_issue()[1].kappa}
    assert figures == {Figure(None, None, None, 20)}


def test_an_interval_has_the_binomial_width_whatever_the_order():
    sentences = ["1 1", "2 2", "3 3", "1 2", "3 1"] * 4000
    overlap = ratings(*sentences).overlap()
    assert overlap.low < overlap.value == 0.6 < overlap.high
    assert overlap.high - overlap.low == pytest.approx(2 * 1.96 * (0.24 / 20_000) ** 0.5, rel=0.15)
    assert ratings(*reversed(sentences)).overlap() == overlap


def test_an_added_issue_is_no_confusion():
    assert confusions(map(frozenset, [{1}, {1, 2}])) == set()
    assert confusions(map(frozenset, [{1, 3}, {1, 2}])) == {(2, 3)}
